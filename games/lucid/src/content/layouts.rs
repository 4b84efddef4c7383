//! The premade rooms of rooms.ron, and the checks that make each one safe to build with.

use crate::name::{Catalog, Name};
use crate::room::{Cell, Room, RoomKind, Side};
use jamjack_api::prelude::*;
use serde::Deserialize;

/// A room as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sketch {
    pub kind: RoomKind,
    pub connections: Vec<Side>,
    pub rows: Vec<String>,
}

pub struct Layout {
    pub kind: RoomKind,
    pub connections: Vec<Side>,
    /// The tiles, with a border of sky that the doors stand in.
    pub room: Room,
}

/// Turns the file into layouts.
pub fn check(sketches: Catalog<Sketch>) -> Result<Catalog<Layout>, String> {
    let named = |(name, sketch): (Name, Sketch)| match Layout::new(sketch) {
        Ok(layout) => Ok((name, layout)),
        Err(cause) => Err(format!("room \"{name}\": {cause}")),
    };
    sketches.into_iter().map(named).collect()
}

impl Layout {
    pub fn new(
        Sketch {
            kind,
            connections,
            rows,
        }: Sketch,
    ) -> Result<Self, String> {
        let layout = Self {
            kind,
            connections,
            room: parse(&rows)?,
        };
        layout.check_paths()?;
        let room = &layout.room;
        if room.tile_centers(Cell::Focus).next().is_none()
            && !matches!(kind, RoomKind::Fight | RoomKind::Treasure)
        {
            return Err(format!("a {kind:?} room needs an X, for what stands in it"));
        }
        Ok(layout)
    }

    pub fn connects(&self, side: Side) -> bool {
        self.connections.contains(&side)
    }

    fn check_paths(&self) -> Result<(), String> {
        let room = &self.room;
        let place = |cell: IVec2| format!("row {}, column {}", cell.y, cell.x);
        let first = *self
            .connections
            .first()
            .ok_or("it has no connections; list at least one")?;
        for &side in &self.connections {
            if !room.cell(room.doorstep(side)).is_safe() {
                let place = place(room.doorstep(side));
                return Err(format!("it connects {side:?}, so {place} must be floor"));
            }
        }
        // Thorns count as walls here, so that no nightmare forces a wound.
        let mut paths = FlowField::new();
        paths.build(room.size, [room.doorstep(first)], |cell| {
            !room.cell(cell).is_safe()
        });
        match room
            .cells()
            .find(|&cell| room.cell(cell).is_safe() && paths.distance(cell).is_none())
        {
            Some(cell) => Err(format!(
                "{} cannot be walked to; clear a path of floor to it",
                place(cell)
            )),
            None => Ok(()),
        }
    }
}

fn parse(rows: &[String]) -> Result<Room, String> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    if width.is_multiple_of(2) || rows.len().is_multiple_of(2) {
        return Err(format!(
            "it is {width} by {}; make both odd, so that doors have a middle",
            rows.len()
        ));
    }
    let mut room = Room::sky(ivec2(width as i32 + 2, rows.len() as i32 + 2));
    for (y, row) in (1..).zip(rows) {
        if row.chars().count() != width {
            return Err(format!(
                "row {y} has {} tiles; make it {width}, like row 1",
                row.chars().count()
            ));
        }
        for (x, letter) in (1..).zip(row.chars()) {
            let cell = match letter {
                ' ' => Cell::Sky,
                '.' => Cell::Floor,
                '#' => Cell::Block,
                'o' => Cell::Crate,
                '^' => Cell::Thorns,
                'P' => Cell::Pedestal,
                'X' => Cell::Focus,
                _ => {
                    return Err(format!(
                        "row {y}, column {x}: {letter:?} is no tile; use one of \" .#o^PX\""
                    ));
                }
            };
            room.set(ivec2(x, y), cell);
        }
    }
    Ok(room)
}
