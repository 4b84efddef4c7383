//! The game's tests, and the scenes that they start from.

mod balance;
mod bot;

use crate::LastFrog;
use crate::rules::Rules;
use crate::run::Run;
use jamjack_harness::{CountingAllocator, Harness};
use std::rc::Rc;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

type Play = Harness<LastFrog>;

const MINUTE: u32 = 3600;

/// A run that has just been started from the title.
fn started(seed: u64) -> Play {
    let mut play = Play::new(seed);
    play.tap("confirm");
    play
}

fn run(play: &Play) -> &Run {
    play.game().run.as_ref().expect("a run has started")
}

fn rules(play: &Play) -> Rc<Rules> {
    Rules::read(&play.tick().assets)
}

/// Changes the run, to set a scene.
fn stage<T>(play: &mut Play, change: impl FnOnce(&mut Run, &Rules, &mut jamjack_api::Tick) -> T) -> T {
    let rules = rules(play);
    let (game, tick) = play.edit();
    change(game.run.as_mut().expect("a run has started"), &rules, tick)
}

/// Acts as if a data file had been saved with one piece of its text replaced.
fn edit_data(play: &mut Play, file: &str, old: &str, new: &str) {
    let text = play.tick().assets.checked_data(file, |_: serde::de::IgnoredAny, text| Ok(text.to_owned()));
    assert!(text.contains(old), "{file}.ron no longer says {old}");
    play.save_data(file, &text.replace(old, new));
}
