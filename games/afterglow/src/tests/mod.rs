//! The tests, and the two ways in that they share.

mod journey;
mod movement;
mod retime;
mod route;
mod rules;
mod scenes;

use crate::Afterglow;
use crate::journey::{Journey, Place};
use crate::level::Level;
use crate::records::Tally;
use crate::scene::Scene;
use crate::screen::Screen;
use crate::stage::Stage;
use crate::tuning::Tuning;
use route::Course;

type Play = jamjack_harness::Harness<Afterglow>;

/// Visits each section with its map's name, and its stage as the player arrives.
fn each_section(play: &Play, mut visit: impl FnMut(&str, &Course, Stage)) {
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

/// A game that has just arrived at a place.
fn enter(place: Place) -> Play {
    let mut play = Play::new(1);
    let (game, tick) = play.edit();
    game.screen = Screen::Play(Some(Tally::default()));
    game.scene = Scene::new(place, tick);
    play
}
