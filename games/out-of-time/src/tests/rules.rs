//! Each rule, in a room made for it.

use super::setup::{Run, level, puzzles};
use crate::rules::{Dir, Entity, Event, Fate, Level, Presence, Tag, Turn, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::BTreeSet;
use std::rc::Rc;

struct Room {
    level: Rc<Level>,
    world: World,
    events: Vec<Event>,
}

/// A room whose loop is 24 beats long.
fn room(tiles: &str, map: &[&str]) -> Room {
    let mut run = Run::new(0);
    run.save_data(
        "room",
        &format!("(loop_time: 24, tiles: {{{tiles}}}, map: {map:?})"),
    );
    Room::new(level(&run, "room"))
}

impl Room {
    fn new(level: Rc<Level>) -> Self {
        Self {
            world: World::new(&level),
            level,
            events: Vec::new(),
        }
    }

    /// `UDLR` step, `F` fires, `.` is a beat and `|` is all the beats to the end of the loop.
    fn act(&mut self, acts: &str) -> &mut Self {
        let mut turn = Turn {
            level: &self.level,
            world: &mut self.world,
            events: &mut self.events,
        };
        for act in acts.chars() {
            match act {
                'F' => turn.shoot(),
                '.' => turn.beat(),
                '|' => (turn.world.beat..turn.level.sheet.loop_time).for_each(|_| turn.beat()),
                _ => _ = turn.step(Dir::ALL["UDLR".find(act).unwrap()]),
            }
        }
        self
    }

    /// An entity by its place in reading order.
    fn get(&self, slot: usize) -> Entity {
        self.world.entities()[slot]
    }

    /// How far right of its origin an entity is.
    fn shift(&self, slot: usize) -> i8 {
        self.get(slot).at.x - self.get(slot).origin.x
    }

    fn walked(&self) -> i8 {
        self.world.hero.x - self.level.start.x
    }
}

const EAST: &str = "pace: 1, pattern: (steps: [(0, Go(Right))])";

#[test]
fn the_loop_takes_back_the_key_but_not_the_hero() {
    let mut room = room("", &["@k.D"]);
    assert!(!room.act("RR").world.locked);
    assert_eq!(room.act("|R").world.fate, Fate::Playing);
    assert_eq!((room.walked(), room.get(0).presence), (2, Presence::Here));
    assert!(room.events.contains(&Event::Reclaimed) && room.events.contains(&Event::Rattled(1)));
    assert_eq!(room.act("LRR").world.fate, Fate::Escaped);
}

#[test]
fn an_unstuck_key_is_kept_and_never_spawns_twice() {
    let mut room = room("", &["@k.D"]);
    room.act("FRR||");
    assert_eq!(
        (room.world.entities().len(), room.get(0).presence),
        (2, Presence::Held)
    );
    assert_eq!(room.act("R").world.fate, Fate::Escaped);
}

#[test]
fn bullets_fly_sideways_over_the_void_and_past_what_is_free() {
    let mut room = room("", &["..k.....", "k.@ kB.k", "........"]);
    let unstuck = |room: &Room| [0, 1, 2, 3, 4].map(|slot| u8::from(room.get(slot).unstuck));
    assert_eq!(unstuck(room.act("DUF")), [0, 0, 1, 0, 0]);
    assert_eq!(
        unstuck(room.act("FF")),
        [0, 0, 1, 1, 0],
        "a frozen crate still stops bullets"
    );
    assert_eq!(unstuck(room.act("LF")), [0, 1, 1, 1, 0]);
    assert!(!self::room("", &["@#k"]).act("F").get(0).unstuck);
}

#[test]
fn a_bullet_can_unstick_every_entity_of_every_puzzle() {
    let run = Run::new(0);
    for name in puzzles() {
        let level = level(&run, &name);
        assert!(
            level
                .origins
                .iter()
                .all(|&cell| level.tile(cell).has(Tag::Suspendable)),
            "{name}"
        );
    }
}

#[test]
fn the_last_puzzle_uses_every_element_and_adds_none() {
    let run = Run::new(0);
    let mut earlier = puzzles();
    let last = earlier.split_off(earlier.len() - 1);
    let elements = |names: &[String]| {
        let mut elements = BTreeSet::new();
        for level in names.iter().map(|name| level(&run, name)) {
            let tiles = level.origins.iter().map(|&cell| level.tile(cell));
            elements.extend(tiles.map(|tile| {
                if tile.has(Tag::MustSave) {
                    "friend".into()
                } else {
                    tile.sprite.clone()
                }
            }));
        }
        elements
    };
    assert_eq!(elements(&earlier), elements(&last));
}

#[test]
fn what_is_hit_stops_its_pattern_and_stays_there() {
    let mut room = room(&format!("'*': ({EAST})"), &["@*........"]);
    assert_eq!(room.act("...").shift(0), 3);
    assert_eq!(room.act("|..F...||").shift(0), 2);
    assert_eq!(
        room.act("RRR").world.fate,
        Fate::Hurt,
        "a frozen wisp still stings"
    );
}

#[test]
fn patterns_loop_and_pins_freeze_up_or_down() {
    let mut room = room(
        "'x': (pattern: (steps: [(0, Off), (2, On)], loop_after: 4))",
        &["@xx"],
    );
    assert_eq!(
        [0; 5].map(|_| room.act(".").get(0).on),
        [false, true, true, false, false]
    );
    assert_eq!(room.act("F.F|R").world.fate, Fate::Playing);
    assert_eq!(room.act("R").world.fate, Fate::Hurt);
}

#[test]
fn a_level_overrides_a_tag() {
    assert_eq!(room("", &["@B."]).act("R").shift(0), 1);
    assert_eq!(
        room("'B': (tags: {pushable: false})", &["@B."])
            .act("R")
            .shift(0),
        0
    );
    assert_eq!(room("", &["@BB."]).act("R").shift(0), 0);
}

#[test]
fn a_crate_bridges_a_gap_until_the_loop_takes_it() {
    assert_eq!(room("", &["@ ."]).act("R").walked(), 0);
    assert_eq!(room("", &["@B ."]).act("RR|").world.fate, Fate::Fell);
    assert_eq!(room("", &["@B ."]).act("FRR|R").walked(), 3);
}

#[test]
fn nothing_returns_to_a_place_that_is_taken() {
    let mut room = room("", &["@B."]);
    assert_eq!(room.act("R|").get(0).presence, Presence::Waiting);
    assert_eq!(
        (room.act("L").get(0).presence, room.shift(0)),
        (Presence::Here, 0)
    );
}

#[test]
fn a_boulder_crushes_until_it_is_frozen_and_then_can_be_pushed() {
    let boulder = format!("'O': ({EAST})");
    assert_eq!(room(&boulder, &["O.@"]).act("..").world.fate, Fate::Hurt);
    assert_eq!(room(&boulder, &["@O."]).act("R").shift(0), 0);
    assert_eq!(room(&boulder, &["@O."]).act("FR").shift(0), 1);
}

#[test]
fn gates_need_every_plate_and_never_shut_on_anyone() {
    assert!(room("", &["@_G_"]).act("R").get(1).on);
    assert_eq!(room("", &["@_G."]).act("RRR").walked(), 3);
    assert_eq!(room("", &["@_.G."]).act("RRR").walked(), 2);
    assert_eq!(room("", &["@_.G."]).act("RFRRR").walked(), 4);
}

#[test]
fn water_grows_is_dammed_and_freezes_into_a_bridge() {
    let map = ["#W#", "@ .", "#B#", "#.#"];
    assert_eq!(room("", &map).act("..........").get(0).head, 1);
    assert_eq!(room("", &map).act("..RR").walked(), 0);
    assert_eq!(room("", &map).act("..F|RR").walked(), 2);
    assert_eq!(room("", &["W#", "@."]).act("..").world.fate, Fate::Hurt);
}

#[test]
fn rafts_carry_and_planks_drop() {
    assert_eq!(
        room(&format!("'r': ({EAST})"), &["@r  ."])
            .act("R..R")
            .walked(),
        4
    );
    assert_eq!(
        room("'=': (pattern: (steps: [(2, Vanish)]))", &["@=."])
            .act("R..")
            .world
            .fate,
        Fate::Fell
    );
}

#[test]
fn a_friend_is_saved_by_living_through_a_loop() {
    let friend = format!("'f': ({EAST})");
    for map in ["@f..^", "@f.. "] {
        let mut room = room(&friend, &[map]);
        assert_eq!(room.act("...").get(0).presence, Presence::Gone);
        assert!(room.act("|").get(0).is_here() && room.world.locked);
        assert_eq!(room.act("F||").get(0).presence, Presence::Saved);
        assert!(!room.world.locked);
    }
}

#[test]
fn the_door_waits_for_every_clock() {
    let mut room = room("", &["@cc"]);
    assert!(room.act("F").world.locked);
    assert!(!room.act("F").world.locked);
}

#[test]
fn food_is_eaten_and_friends_are_kissed() {
    let tiles = "'a': (sprite: \"pie\", tags: {edible: true}), '1': (sprite: \"cat\", body: Solid, tags: {kissable: true})";
    let mut room = room(tiles, &["@a1"]);
    assert_eq!(room.act("RR").walked(), 1);
    assert!(room.events.contains(&Event::Ate(0)) && room.events.contains(&Event::Kissed(1)));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn solid_things_never_overlap_and_the_hero_is_never_in_one(pick: prop::sample::Index, acts in "[UDLRF.]{400}") {
        let mut room = Room::new(level(&Run::new(0), pick.get::<String>(&puzzles())));
        for act in acts.chars().flat_map(|act| [act, '.']) {
            let before = room.world;
            if room.act(&act.to_string()).world.fate != Fate::Playing {
                room.world = before;
            }
            let world = &room.world;
            let level = &room.level;
            prop_assert!(!world.is_blocked(level, world.hero) && world.supports(level, world.hero));
            for (slot, entity) in world.entities().iter().enumerate() {
                if entity.is_here() && entity.body(level) == crate::rules::Body::Solid {
                    prop_assert_eq!(world.solid_at(level, entity.at), Some(slot));
                }
            }
        }
    }
}
