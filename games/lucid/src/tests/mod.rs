//! The game's tests, and the empty room that most of them are set on.

mod bot;
mod dungeons;
mod enemies;
mod moving;
mod nights;
mod realities;
mod rooms;
mod setup;
mod weapons;

use crate::name::Name;
use crate::room::{Cell, Room, RoomKind};
use crate::run::Run;
use crate::run::enemy::Mind;
use crate::scene::Scene;
use jamjack_api::prelude::*;
use jamjack_harness::CountingAllocator;
use setup::*;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// The middle of [`empty_room`]'s room, where the dreamer starts.
const MIDDLE: Vec2 = vec2(184.0, 104.0);

/// A run in a bare room with no doors, and with the clock stopped.
fn empty_room() -> Play {
    let mut play = started(1);
    edit(&mut play, |run, _, _| {
        run.dungeon.places[0].doors = [None; 4];
        run.room = Room::sky(ivec2(23, 13));
        (1..12).for_each(|y| (1..22).for_each(|x| run.room.set(ivec2(x, y), Cell::Floor)));
        run.dreamer.at = MIDDLE;
        run.clock.timer.pause();
    });
    play
}

/// Adds an enemy that has already arrived.
fn add(play: &mut Play, species: &str, offset: Vec2) {
    edit(play, |run, _, content| {
        let enemy = run.spawn(Name::new(species), MIDDLE + offset);
        enemy.mind = Mind::Roaming;
        enemy.radius = content.species[&enemy.species].radius;
    });
}

/// Adds an enemy that neither moves nor attacks.
fn add_dummy(play: &mut Play, offset: Vec2) {
    add(play, "flower", offset);
    edit(play, |run, _, _| {
        run.enemies.last_mut().unwrap().rest.start(u32::MAX)
    });
}

fn make_safe(play: &mut Play) {
    edit(play, |run, _, _| run.dreamer.dodging.start(u32::MAX));
}

/// Steps straight into the first room of a kind.
fn visit(play: &mut Play, kind: RoomKind) {
    edit(play, |run, tick, content| {
        let place = run
            .dungeon
            .places
            .iter()
            .position(|place| place.kind == kind && !place.visited)
            .unwrap();
        let side = run.dungeon.places[place]
            .exits()
            .next()
            .map(|(side, _)| side);
        run.enter(place, side, tick, content);
    });
}
