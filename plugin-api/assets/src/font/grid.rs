//! A font that is drawn in the cells of one image.

use super::bitmap::{BitmapFont, BitmapGlyph, load_page};
use crate::{Folder, Pixels};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Grid {
    image: String,
    cell: (u16, u16),
    /// Row by row. A line feed passes over the rest of a row.
    characters: String,
    baseline: Option<u16>,
    #[serde(default)]
    proportional: bool,
}

impl Grid {
    pub fn cut(&self, folder: &Folder) -> Result<BitmapFont, String> {
        let page = load_page(folder, &self.image).map_err(|error| error.to_string())?;
        let (width, height) = self.cell;
        let baseline = self.baseline.unwrap_or(height);
        let columns = page.size[0].checked_div(width.into()).unwrap_or(0).max(1) as usize;
        let lines: Vec<Vec<char>> = self
            .characters
            .lines()
            .map(|line| line.chars().collect())
            .collect();
        let rows = lines
            .iter()
            .flat_map(|line| line.chunks(columns))
            .enumerate();
        let cells = rows.flat_map(|(row, line)| {
            line.iter()
                .enumerate()
                .map(move |(column, &character)| (character, column, row))
        });
        let cut = |(character, column, row): (char, usize, usize)| {
            let edge = |index: usize, side: u16| u16::try_from(index * usize::from(side)).ok();
            let corner = edge(column, width).zip(edge(row, height));
            let pixels = corner.and_then(|(left, top)| page.cut([left, top, width, height])).ok_or_else(|| {
                let [across, down] = page.size;
                format!("the {across}x{down} image has no cell of {width}x{height} for {character:?}; check `cell` and `characters`")
            })?;
            let (left, advance) = self.extent(&pixels);
            Ok((
                character,
                BitmapGlyph {
                    advance,
                    offset: [-left, -i32::from(baseline)],
                    pixels,
                },
            ))
        };
        let blank = Pixels {
            size: [0; 2],
            rgba: Vec::new(),
        };
        let space = BitmapGlyph {
            advance: self.extent(&blank).1,
            offset: [0; 2],
            pixels: blank,
        };
        BitmapFont::new(
            [height, baseline, height],
            cells.map(cut).chain([Ok((' ', space))]),
            Vec::new(),
        )
    }

    /// The clear columns that are left out before a glyph, and its advance.
    fn extent(&self, glyph: &Pixels) -> (i32, i32) {
        let width = i32::from(self.cell.0);
        if !self.proportional {
            return (0, width);
        }
        let inked = glyph
            .rgba
            .chunks_exact(4)
            .enumerate()
            .filter(|(_, pixel)| pixel[3] > 0)
            .map(|(at, _)| at as i32 % width);
        match inked.clone().min().zip(inked.max()) {
            Some((first, last)) => (first, last - first + 2),
            None => (0, (width + 1) / 2),
        }
    }
}
