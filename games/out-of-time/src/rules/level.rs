//! A level's file, and the checks that it has to pass.

use super::tile::Legend;
use super::{COLUMNS, Cell, Ground, MAX_ENTITIES, ROWS, Tile};
use jamjack_api::prelude::*;
use serde::Deserialize;
use std::rc::Rc;

const HERO: char = '@';
const LEGEND: &str = "tiles";

/// What a level's author claims that it cannot be solved without. The tests prove each claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Need {
    Bullets,
    Blocks,
    /// Either one will do.
    BulletsOrBlocks,
    /// No bullet can reach one of its keys.
    Sprint,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Level", default, deny_unknown_fields)]
pub struct Sheet {
    pub title: String,
    /// Beats in one loop. With 0, time just goes on.
    pub loop_time: u16,
    /// Seconds to beat for a star.
    pub par: u32,
    pub text: String,
    pub hint: String,
    /// These two replace the chapter's.
    pub theme: Option<String>,
    pub music: Option<String>,
    /// Whether its clocks are drawn running backward.
    pub backward: bool,
    /// Whether the dark closes in round the hero.
    pub dark: bool,
    pub needs: Vec<Need>,
    tiles: Legend,
    map: Vec<String>,
}

pub struct Level {
    pub sheet: Sheet,
    pub start: Cell,
    /// Where each entity begins, in reading order.
    pub origins: Vec<Cell>,
    /// The first is the void around the map.
    tiles: Vec<Tile>,
    cells: [[usize; COLUMNS]; ROWS],
}

impl Level {
    pub fn load(assets: &Assets, name: &str) -> Rc<Self> {
        assets.checked_data(name, |sheet, text| {
            Self::build(sheet, &assets.data::<Legend>(LEGEND), text)
        })
    }

    /// Whether a file that this level is made from has just been saved.
    pub fn changed(tick: &mut Tick, name: &str) -> bool {
        tick.data_changed(name) | tick.data_changed(LEGEND)
    }

    pub fn tile(&self, cell: Cell) -> &Tile {
        &self.tiles[if cell.in_room() {
            self.cells[cell.y as usize][cell.x as usize]
        } else {
            0
        }]
    }

    pub fn ground(&self, cell: Cell) -> Ground {
        self.tile(cell).ground
    }

    fn build(sheet: Sheet, legend: &Legend, text: &str) -> Result<Self, String> {
        let fault = |row, column, cause: String| {
            format!("{}: {cause}", place(&sheet.map, text, row, column))
        };
        let width =
            measure(&sheet.map).map_err(|(row, column, cause)| fault(row, column, cause))?;
        let (left, top) = ((COLUMNS - width) / 2, (ROWS - sheet.map.len()) / 2);
        let mut tiles = vec![Tile::default()];
        let mut letters = vec![None];
        let mut cells = [[0; COLUMNS]; ROWS];
        let mut origins = Vec::new();
        let mut start = None;
        for (row, line) in sheet.map.iter().enumerate() {
            for (column, letter) in line.chars().enumerate() {
                let fault = |cause| fault(row, column, cause);
                let index = letters
                    .iter()
                    .position(|&seen| seen == Some(letter))
                    .unwrap_or(tiles.len());
                if index == tiles.len() {
                    tiles.push(resolve(letter, legend, &sheet).map_err(fault)?);
                    letters.push(Some(letter));
                }
                cells[top + row][left + column] = index;
                let cell = Cell {
                    x: (left + column) as i8,
                    y: (top + row) as i8,
                };
                if letter == HERO && start.replace(cell).is_some() {
                    return Err(fault(format!(
                        "a second {HERO:?}; the hero starts in one place"
                    )));
                }
                if !tiles[index].is_scenery() {
                    origins.push(cell);
                }
                if origins.len() > MAX_ENTITIES {
                    return Err(fault(format!(
                        "a level may have {MAX_ENTITIES} entities; remove some"
                    )));
                }
            }
        }
        let missing = || {
            fault(
                0,
                0,
                format!("the map has no {HERO:?}; put one where the hero starts"),
            )
        };
        Ok(Self {
            start: start.ok_or_else(missing)?,
            sheet,
            origins,
            tiles,
            cells,
        })
    }
}

/// The map's width, or the row and column at which its shape goes wrong.
fn measure(map: &[String]) -> Result<usize, (usize, usize, String)> {
    let width = map.first().map_or(0, |row| row.chars().count());
    if width > COLUMNS {
        return Err((
            0,
            COLUMNS,
            format!("a map may be {COLUMNS} tiles wide, and this is {width}"),
        ));
    }
    if map.len() > ROWS {
        return Err((
            ROWS,
            0,
            format!("a map may have {ROWS} rows, and this has {}", map.len()),
        ));
    }
    match map
        .iter()
        .map(|row| row.chars().count())
        .enumerate()
        .find(|&(_, length)| length != width)
    {
        Some((row, length)) => Err((
            row,
            length.min(width),
            format!("this row has {length} tiles, but row 1 has {width}"),
        )),
        None => Ok(width),
    }
}

/// Applies a level's override of `letter` to its defaults.
fn resolve(letter: char, legend: &Legend, sheet: &Sheet) -> Result<Tile, String> {
    let own = sheet.tiles.get(&letter);
    let like = own.and_then(|own| own.like);
    let defaults = legend.get(&like.unwrap_or(letter));
    match (defaults, own, like) {
        (None, None, _) => {
            return Err(format!(
                "{letter:?} is not a tile; add it to `tiles` or to tiles.ron"
            ));
        }
        (None, _, Some(like)) => {
            return Err(format!(
                "{letter:?} is like {like:?}, which is not in tiles.ron"
            ));
        }
        _ => {}
    }
    let tile = Tile::layered(defaults.into_iter().chain(own));
    let last_order = tile.pattern.steps().last().map_or(0, |step| step.0);
    if tile.pace == 0 {
        Err(format!("{letter:?} has a pace of 0; the fastest is 1"))
    } else if !tile.is_scenery() && tile.sprite.is_empty() {
        Err(format!(
            "{letter:?} has tags but no sprite; give it one, or a `like`"
        ))
    } else if sheet.loop_time > 0 && last_order >= sheet.loop_time.into() {
        Err(format!(
            "{letter:?} has an order on beat {last_order}, after the loop has ended; move it earlier"
        ))
    } else {
        Ok(tile)
    }
}

/// A tile's place in the map, and the line of the file if the rows are written plainly.
fn place(map: &[String], text: &str, row: usize, column: usize) -> String {
    let end = text.rfind("map:").and_then(|start| {
        let quoted = map.iter().take(row + 1).map(|row| format!("\"{row}\""));
        quoted.into_iter().try_fold(start, |from, row| {
            Some(from + text[from..].find(&row)? + row.len())
        })
    });
    let line = end
        .map(|end| format!(" (line {})", text[..end].lines().count()))
        .unwrap_or_default();
    format!("row {}, column {}{line}", row + 1, column + 1)
}
