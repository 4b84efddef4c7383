//! Starting a level in the harness, and looking into it.

use crate::campaign::Campaign;
use crate::play::Play;
use crate::rules::{Level, World};
use crate::{OutOfTime, Screen};
use jamjack_harness::Harness;
use std::rc::Rc;

pub type Run = Harness<OutOfTime>;

pub fn campaign(run: &Run) -> Rc<Campaign> {
    Campaign::load(&run.tick().assets)
}

/// The name of every level that has a door.
pub fn puzzles() -> Vec<String> {
    let campaign = campaign(&Run::new(0));
    (0..campaign.ending())
        .map(|level| campaign.name(level).into())
        .collect()
}

pub fn level(run: &Run, name: &str) -> Rc<Level> {
    Level::load(&run.tick().assets, name)
}

pub fn enter(run: &mut Run, name: &str) {
    let campaign = campaign(run);
    let number = (0..campaign.count())
        .find(|&level| campaign.name(level) == name)
        .expect("a level of that name");
    let (game, tick) = run.edit();
    game.screen = Screen::Play(Box::new(Play::new(tick, number)));
}

pub fn start(name: &str) -> Run {
    let mut run = Run::new(0);
    enter(&mut run, name);
    run
}

pub fn play(run: &Run) -> &Play {
    match &run.game().screen {
        Screen::Play(play) => play,
        _ => panic!("no level is being played"),
    }
}

pub fn world(run: &Run) -> &World {
    &play(run).world
}
