//! Starting a run in the harness, and looking into it.

use crate::LastFrog;
use crate::rules::Rules;
use crate::run::Run;
use jamjack_api::prelude::*;
use jamjack_harness::Harness;
use std::rc::Rc;

pub const MINUTE: u32 = 3600;

pub type Play = Harness<LastFrog>;

/// A run that has just been started from the title.
pub fn started(seed: u64) -> Play {
    let mut play = Play::new(seed);
    play.tap("confirm");
    play
}

pub fn run(play: &Play) -> &Run {
    play.game().run.as_ref().expect("a run has started")
}

pub fn rules(play: &Play) -> Rc<Rules> {
    Rules::read(&play.tick().assets)
}

/// Changes the run, to set a scene.
pub fn edit_run<T>(play: &mut Play, change: impl FnOnce(&mut Run, &Rules, &mut Tick) -> T) -> T {
    let rules = rules(play);
    let (game, tick) = play.edit();
    change(game.run.as_mut().expect("a run has started"), &rules, tick)
}

/// Acts as if a data file had been saved with one piece of its text replaced.
pub fn edit_data(play: &mut Play, file: &str, old: &str, new: &str) {
    let text = play
        .tick()
        .assets
        .checked_data(file, |_: serde::de::IgnoredAny, text| Ok(text.to_owned()));
    assert!(text.contains(old), "{file}.ron no longer says {old}");
    play.save_data(file, &text.replace(old, new));
}

pub fn won(play: &Play) -> bool {
    run(play).ending.as_ref().is_some_and(|ending| ending.won)
}
