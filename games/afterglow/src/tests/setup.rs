//! The game in the harness, and a way to visit each of its sections.

use super::route::Course;
use crate::Afterglow;
use crate::journey::{Journey, Place};
use crate::level::Level;
use crate::stage::Stage;
use crate::tuning::Tuning;

pub type Play = jamjack_harness::Harness<Afterglow>;

/// Visits each section with its map's name, and its stage as the player arrives.
pub fn each_section(play: &Play, mut visit: impl FnMut(&str, &Course, Stage)) {
    let assets = &play.tick().assets;
    for (index, section) in Journey::get(assets).sections.iter().enumerate() {
        let level = Level::get(assets, Place::Section(index));
        visit(
            &section.map,
            &Course {
                level: &level,
                tuning: &Tuning::get(assets),
            },
            Stage::new(&level, section.blaze),
        );
    }
}
