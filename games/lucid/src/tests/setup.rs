//! Starting a run in the harness, and looking into it.

use crate::Lucid;
use crate::content::Content;
use crate::journal::Results;
use crate::run::Run;
use crate::scene::Scene;
use jamjack_api::prelude::*;
use jamjack_harness::Harness;

pub type Play = Harness<Lucid>;

pub fn content(play: &Play) -> Content {
    Content::read(&play.tick().assets)
}

pub fn run(play: &Play) -> &Run {
    let Scene::Dreaming(run) = &play.game().scene else {
        panic!("no run is under way")
    };
    run
}

pub fn edit<T>(play: &mut Play, change: impl FnOnce(&mut Run, &mut Tick, &Content) -> T) -> T {
    let content = content(play);
    let (
        Lucid {
            scene: Scene::Dreaming(run),
            ..
        },
        tick,
    ) = play.edit()
    else {
        panic!("no run is under way")
    };
    change(run, tick, &content)
}

/// A run, begun from the title.
pub fn started(seed: u64) -> Play {
    let mut play = Play::new(seed);
    play.step(1).tap("confirm").step(1);
    play
}

pub fn results(play: &Play) -> &Results {
    let Scene::Results(results) = &play.game().scene else {
        panic!("the run is not over")
    };
    results
}
