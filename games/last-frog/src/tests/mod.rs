//! The game's tests, and the scenes that they start from.

mod balance;
mod bot;
mod growth;
mod machines;
mod spells;
mod waves;
mod whole;

use crate::LastFrog;
use crate::machines::Machine;
use crate::rules::Rules;
use crate::run::Run;
use crate::spells::learn;
use jamjack_api::prelude::*;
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
fn stage<T>(play: &mut Play, change: impl FnOnce(&mut Run, &Rules, &mut Tick) -> T) -> T {
    let rules = rules(play);
    let (game, tick) = play.edit();
    change(game.run.as_mut().expect("a run has started"), &rules, tick)
}

/// Acts as if a data file had been saved with one piece of its text replaced.
fn edit_data(play: &mut Play, file: &str, old: &str, new: &str) {
    let text = play
        .tick()
        .assets
        .checked_data(file, |_: serde::de::IgnoredAny, text| Ok(text.to_owned()));
    assert!(text.contains(old), "{file}.ron no longer says {old}");
    play.save_data(file, &text.replace(old, new));
}

/// A run with no waves and no lucky hits, in which the frog has only these spells at these levels.
fn arena(spells: &[(&str, usize)]) -> Play {
    let mut play = started(1);
    edit_data(&mut play, "waves", "period: ", "period: 9999");
    edit_data(&mut play, "tuning", "luck: 0.05", "luck: 0");
    stage(&mut play, |run, rules, _| {
        run.clock = 1;
        run.build.spells.clear();
        for &(name, level) in spells {
            (0..level).for_each(|_| learn(&mut run.build.spells, rules.spells.find(name).unwrap()));
        }
    });
    play
}

fn place(play: &mut Play, kind: &str, at: Vec2) -> Handle<Machine> {
    stage(play, |run, rules, tick| {
        run.bring(rules.machines.find(kind).unwrap(), at, rules, &mut tick.rng)
    })
}

/// A machine that stands still and takes a great deal of damage.
fn dummy(play: &mut Play, at: Vec2) -> Handle<Machine> {
    let handle = place(play, "mite", at);
    stage(play, |run, _, _| {
        let machine = run.machines.get_mut(handle).unwrap();
        machine.stance = crate::machines::Stance::Halt;
        machine.health = 1e4;
        machine.full_health = 1e4;
    });
    handle
}

fn damage_to(play: &Play, machine: Handle<Machine>) -> f32 {
    let machine = run(play).machines.get(machine).unwrap();
    machine.full_health - machine.health
}
