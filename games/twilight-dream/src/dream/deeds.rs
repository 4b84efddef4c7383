//! How far a run has come toward its arena's wishes.

use crate::rules::bestiary::Kind;
use serde::{Deserialize, Serialize};

/// Which of an arena's wishes have come true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Granted(u8);

impl Granted {
    pub fn has(self, wish: usize) -> bool {
        self.0 >> wish & 1 == 1
    }

    pub fn add(&mut self, wish: usize) {
        self.0 |= 1 << wish;
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

/// What feats are judged by, besides the score.
#[derive(Default, Serialize, Deserialize)]
pub struct Deeds {
    pub broken: [u32; Kind::COUNT],
    pub hoops: u32,
    pub bitten_at: u32,
    pub longest_unbitten: u32,
    pub this_flight: u32,
    pub best_flight: u32,
}
