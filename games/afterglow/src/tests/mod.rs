//! The tests, and the way in that they share.

mod journey;
mod movement;
mod route;
mod rules;
mod scenes;
mod setup;

use crate::journey::Place;
use crate::records::Tally;
use crate::scene::Scene;
use crate::screen::Screen;
use setup::Play;

/// A game that has just arrived at a place.
fn enter(place: Place) -> Play {
    let mut play = Play::new(1);
    let (game, tick) = play.edit();
    game.screen = Screen::Play(Some(Tally::default()));
    game.scene = Scene::new(place, tick);
    play
}
