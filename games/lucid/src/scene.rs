//! Which screen is showing, and its state.

use crate::journal::Results;
use crate::run::Run;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

pub const SEED_DIGITS: usize = 6;

#[derive(Serialize, Deserialize)]
pub enum Scene {
    Title(Menu),
    Seed(SeedEntry),
    Journal(Menu),
    Dreaming(Box<Run>),
    Results(Results),
    /// The rooms could not make a dungeon, for this reason.
    Broken(String),
}

/// A row of digits, to be typed or dialled.
#[derive(Serialize, Deserialize)]
pub struct SeedEntry {
    pub seed: u32,
    pub menu: Menu,
}

impl SeedEntry {
    pub fn unit(place: usize) -> u32 {
        10_u32.pow((SEED_DIGITS - 1 - place) as u32)
    }

    pub fn digit(&self, place: usize) -> u32 {
        self.seed / Self::unit(place) % 10
    }
}
