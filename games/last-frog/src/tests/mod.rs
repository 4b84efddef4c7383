//! The game's tests, and the scenes that they start from.

mod balance;
mod bot;
mod growth;
mod machines;
mod setup;
mod spells;
mod waves;
mod whole;

use crate::rules::Rules;
use crate::run::build::learn;
use crate::run::machine::Machine;
use jamjack_api::prelude::*;
use jamjack_harness::CountingAllocator;
use setup::*;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// A run with no waves and no lucky hits, in which the frog has only these spells at these levels.
fn arena(spells: &[(&str, usize)]) -> Play {
    let mut play = started(1);
    edit_data(&mut play, "waves", "period: ", "period: 9999");
    edit_data(&mut play, "tuning", "luck: 0.05", "luck: 0");
    edit_run(&mut play, |run, rules, _| {
        run.clock = 1;
        run.build.spells.clear();
        for &(name, level) in spells {
            (0..level).for_each(|_| learn(&mut run.build.spells, rules.spells.find(name).unwrap()));
        }
    });
    play
}

fn place(play: &mut Play, kind: &str, at: Vec2) -> Handle<Machine> {
    edit_run(play, |run, rules, tick| {
        run.spawn_machine(rules.machines.find(kind).unwrap(), at, rules, &mut tick.rng)
    })
}

/// A machine that stands still and takes a great deal of damage.
fn dummy(play: &mut Play, at: Vec2) -> Handle<Machine> {
    let handle = place(play, "mite", at);
    edit_run(play, |run, _, _| {
        let machine = run.machines.get_mut(handle).unwrap();
        machine.stance = crate::run::machine::Stance::Halt;
        machine.health = 1e4;
        machine.full_health = 1e4;
    });
    handle
}

fn damage_to(play: &Play, machine: Handle<Machine>) -> f32 {
    let machine = run(play).machines.get(machine).unwrap();
    machine.full_health - machine.health
}
