//! Proofs, by exhaustive search, that a level cannot be solved without what it claims to need.

use super::setup::{Run, level, puzzles};
use crate::rules::{Dir, Event, Fate, Level, Need, Tag, Turn, World};
use std::collections::{BTreeSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Clone, Copy)]
struct Allowed {
    bullets: bool,
    blocks: bool,
}

struct Survey {
    /// The fewest beats in which the door can be reached.
    beats: Option<u32>,
    states: usize,
}

/// Tries every act on every beat, breadth first. The hero may fire either way without turning, which
/// a player cannot, so what is impossible here is impossible in the game.
fn search(level: &Level, allowed: Allowed) -> Survey {
    let mut seen = BTreeSet::new();
    let mut events = Vec::new();
    let mut queue = VecDeque::from([(World::new(level), 0)]);
    while let Some((before, beats)) = queue.pop_front() {
        let steps = Dir::ALL.map(|dir| (Some(dir), None));
        let shots = [Dir::Left, Dir::Right]
            .map(|dir| (None, Some(dir)))
            .into_iter()
            .filter(|_| allowed.bullets);
        for (step, shot) in steps.into_iter().chain(shots).chain([(None, None)]) {
            let mut world = World::clone(&before);
            world.facing = shot.unwrap_or(Dir::Right);
            events.clear();
            let mut turn = Turn {
                level,
                world: &mut world,
                events: &mut events,
            };
            if step.is_some_and(|dir| !turn.step(dir)) {
                continue;
            }
            if shot.is_some() {
                turn.shoot();
            }
            // A miss is the same as waiting.
            let pointless = |event: &Event| match event {
                Event::Pushed(_) => !allowed.blocks,
                event => matches!(event, Event::Missed(_)),
            };
            if turn.events.iter().any(pointless) {
                continue;
            }
            if turn.world.fate == Fate::Playing {
                turn.beat();
            }
            match world.fate {
                Fate::Escaped => {
                    return Survey {
                        beats: Some(beats + 1),
                        states: seen.len(),
                    };
                }
                Fate::Playing if seen.insert(fingerprint(&world)) => {
                    queue.push_back((world, beats + 1))
                }
                _ => {}
            }
        }
    }
    Survey {
        beats: None,
        states: seen.len(),
    }
}

fn fingerprint(world: &World) -> u64 {
    let mut hasher = DefaultHasher::new();
    (world.hero, world.beat).hash(&mut hasher);
    for it in world.entities() {
        let heading = it.heading.map_or(4, |dir| dir as i8);
        let flags = i8::from(it.on) + 2 * i8::from(it.unstuck);
        hasher.write(
            &[
                it.at.x,
                it.at.y,
                heading,
                it.presence as i8,
                flags,
                it.head,
                it.tail,
            ]
            .map(i8::cast_unsigned),
        );
    }
    hasher.finish()
}

/// A key that never moves, with a wall on each side, is out of every bullet's reach.
fn has_a_sheltered_key(level: &Level) -> bool {
    World::new(level).tagged(level, Tag::MustHold).any(|key| {
        let walled = [Dir::Left, Dir::Right]
            .iter()
            .all(|&dir| level.ground(key.at.toward(dir)).is_solid());
        walled && key.tile(level).pattern.steps().is_empty()
    })
}

#[test]
fn no_level_can_be_solved_without_what_it_needs() {
    let run = Run::new(0);
    let mut broken = Vec::new();
    let mut proofs = 0;
    for name in puzzles() {
        let level = level(&run, &name);
        for &need in &level.sheet.needs {
            let allowed = match need {
                Need::Bullets => Allowed {
                    bullets: false,
                    blocks: true,
                },
                Need::Blocks => Allowed {
                    bullets: true,
                    blocks: false,
                },
                Need::BulletsOrBlocks => Allowed {
                    bullets: false,
                    blocks: false,
                },
                Need::Sprint => {
                    assert!(
                        has_a_sheltered_key(&level),
                        "a bullet can reach the key of {name}"
                    );
                    continue;
                }
            };
            let survey = search(&level, allowed);
            println!("{name:16} without {need:?}: {} states", survey.states);
            broken.extend(
                survey
                    .beats
                    .map(|beats| format!("{name} takes {beats} beats without {need:?}")),
            );
            proofs += 1;
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
    assert!(proofs >= 24);
}

/// A search that never found anything would pass the test above.
#[test]
fn the_search_finds_solutions_that_exist() {
    let run = Run::new(0);
    let beats =
        |name, bullets, blocks| search(&level(&run, name), Allowed { bullets, blocks }).beats;
    assert_eq!(beats("out-of-time", false, false), Some(11));
    assert!(beats("time-bullet", true, false).is_some());
    assert!(beats("shove", false, true).is_some());
    assert!(beats("long-haul", true, true).is_some());
    assert!(beats("bun", false, true).is_some(), "blocks alone save Bun");
    assert!(beats("bun", true, false).is_some(), "so does the secret");
}
