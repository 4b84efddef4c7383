//! A bot that plays a written route through real input, with delays and hesitations.

use super::setup::{Run, play, world};
use crate::rules::{Dir, Fate};
use jamjack_api::prelude::*;
use jamjack_api::rand::SeedableRng;
use std::collections::BTreeMap;

/// The most ticks by which it is late for a cue: a quarter of a second.
const LATE: u64 = 15;
/// The most ticks that it loses at each corner, and before each shot.
const FUMBLE: u64 = 8;
/// Ticks from one tap to the next, when it taps out its steps.
const TAPPING: std::ops::RangeInclusive<u64> = 10..=13;

/// A route from solutions.ron.
pub fn route(name: &str) -> String {
    let routes: BTreeMap<String, String> = jamjack_harness::read_ron("solutions.ron");
    routes
        .get(name)
        .unwrap_or_else(|| panic!("solutions.ron has no route for {name}"))
        .clone()
}

pub struct Bot {
    rng: Random,
    /// 0 is a perfect player, and 1 has all the delays above.
    sloppiness: u64,
    taps: bool,
}

impl Bot {
    pub fn perfect() -> Self {
        Self {
            sloppiness: 0,
            ..Self::sloppy(0)
        }
    }

    /// Odd seeds tap a key for each step, and even ones hold it down.
    pub fn sloppy(seed: u64) -> Self {
        Self {
            rng: Random::seed_from_u64(seed),
            sloppiness: 1,
            taps: seed % 2 == 1,
        }
    }

    /// Stops at the first move that does not work, and says which.
    pub fn follow(&mut self, run: &mut Run, route: &str) -> Result<(), String> {
        for (index, word) in route.split_whitespace().enumerate() {
            let letter = &word[..1];
            let count = word[1..].parse().unwrap_or(0);
            let worked = match "UDLR".find(letter) {
                Some(dir) => self.walk(run, Dir::ALL[dir], count),
                None if letter == "F" => self.fire(run),
                None => self.wait_for(run, count),
            };
            let world = world(run);
            if !worked || matches!(world.fate, Fate::Hurt | Fate::Fell) {
                let hero = world.hero;
                let beat = world.beat;
                let fate = world.fate;
                return Err(format!(
                    "move {} ({word}): {fate:?} at {hero:?} on beat {beat}",
                    index + 1
                ));
            }
        }
        Ok(())
    }

    fn delay(&mut self, run: &mut Run, most: u64) {
        run.step(self.rng.random_range(0..=most) * self.sloppiness);
    }

    fn get_ready(&mut self, run: &mut Run) {
        until(run, |run| !play(run).busy.is_running());
        // After a wait the hands are already in place, and the lateness has been counted.
        if play(run).stage.hero.sliding || play(run).stage.hero.stir.is_running() {
            self.delay(run, FUMBLE);
        }
    }

    fn walk(&mut self, run: &mut Run, dir: Dir, steps: u16) -> bool {
        self.get_ready(run);
        let walked = (1..=steps).all(|step| {
            let from = world(run).hero;
            run.hold(dir.action());
            let moved = until(run, |run| world(run).hero != from);
            if self.taps && step < steps {
                run.release_all().step(self.rng.random_range(TAPPING) - 1);
            }
            moved
        });
        run.release_all();
        walked
    }

    fn fire(&mut self, run: &mut Run) -> bool {
        self.get_ready(run);
        run.tap("fire");
        until(run, |run| {
            play(run).busy.is_running() && play(run).bullet.is_none()
        })
    }

    fn wait_for(&mut self, run: &mut Run, beat: u16) -> bool {
        let came =
            until(run, |run| world(run).beat != beat) && until(run, |run| world(run).beat == beat);
        self.delay(run, LATE);
        came
    }
}

/// Gives up when the run ends, or after longer than any loop.
fn until(run: &mut Run, done: impl Fn(&Run) -> bool) -> bool {
    for _ in 0..900 {
        if done(run) || world(run).fate != Fate::Playing {
            break;
        }
        run.step(1);
    }
    done(run)
}

pub fn solve(run: &mut Run, bot: &mut Bot, route: &str) -> Result<u32, String> {
    bot.follow(run, route)?;
    let escaped = world(run).fate == Fate::Escaped;
    escaped
        .then_some(play(run).elapsed)
        .ok_or_else(|| format!("the route ends at {:?}", world(run).hero))
}
