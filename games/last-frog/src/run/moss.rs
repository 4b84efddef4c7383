//! The green that grows back wherever a machine falls.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

pub const CELL: f32 = 16.0;
/// Cells before the moss repeats, as the city does.
const SIDE: i32 = 256;
const WORDS: usize = (SIDE * SIDE / 64) as usize;

/// A bit for each cell.
#[derive(Serialize, Deserialize)]
pub struct Moss(Vec<u64>);

impl Moss {
    pub fn new() -> Self {
        Self(vec![0; WORDS])
    }

    fn place(x: i32, y: i32) -> (usize, u64) {
        let bit = ((y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) as usize;
        (bit / 64, 1 << (bit % 64))
    }

    /// The cell whose centre is nearest.
    pub fn cell(at: Vec2) -> IVec2 {
        (at / CELL + 0.5).floor().as_ivec2()
    }

    pub fn has(&self, x: i32, y: i32) -> bool {
        let (word, bit) = Self::place(x, y);
        self.0[word] & bit != 0
    }

    pub fn covers(&self, at: Vec2) -> bool {
        let cell = Self::cell(at);
        self.has(cell.x, cell.y)
    }

    /// Greens the cell at `center`, and a ragged patch within `radius`.
    pub fn grow(&mut self, center: Vec2, radius: f32) {
        let middle = Self::cell(center);
        let reach = (radius / CELL) as i32 + 1;
        for y in middle.y - reach..=middle.y + reach {
            for x in middle.x - reach..=middle.x + reach {
                let distance = (ivec2(x, y).as_vec2() * CELL).distance(center);
                if ivec2(x, y) == middle
                    || distance + hash01((x, y)) * CELL * 0.8 < radius + CELL * 0.3
                {
                    let (word, bit) = Self::place(x, y);
                    self.0[word] |= bit;
                }
            }
        }
    }

    /// How many cells are green.
    pub fn area(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}
