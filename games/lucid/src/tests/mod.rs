//! The game's tests, and the empty stage that most of them are set on.

mod bot;
mod dungeons;
mod enemies;
mod moving;
mod nights;
mod realities;
mod rooms;
mod weapons;

use crate::content::Content;
use crate::enemies::Mind;
use crate::layouts::RoomKind;
use crate::name::Name;
use crate::room::{Cell, Room};
use crate::run::Run;
use crate::{Lucid, Scene};
use jamjack_api::prelude::*;
use jamjack_harness::{CountingAllocator, Harness};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

type Play = Harness<Lucid>;

/// The middle of [`stage`]'s room, where the dreamer starts.
const MIDDLE: Vec2 = vec2(184.0, 104.0);

fn content(play: &Play) -> Content {
    Content::read(&play.tick().assets)
}

fn run(play: &Play) -> &Run {
    let Scene::Dreaming(run) = &play.game().scene else {
        panic!("no run is under way")
    };
    run
}

fn edit<T>(play: &mut Play, change: impl FnOnce(&mut Run, &mut Tick, &Content) -> T) -> T {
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
fn asleep(seed: u64) -> Play {
    let mut play = Play::new(seed);
    play.step(1).tap("confirm").step(1);
    play
}

/// A run in a bare room with no doors, and with the clock stopped.
fn stage() -> Play {
    let mut play = asleep(1);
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
