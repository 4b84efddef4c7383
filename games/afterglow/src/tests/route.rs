//! The way through each section, kept in `route/`, and a bot with imperfect timing that follows it.
//!
//! A leg goes from one footing to the next. The bot steers by eye, changing its mind only ten times a
//! second, and makes each press some ticks after the one before, or after a landmark, a wall or a line.

use crate::level::Level;
use crate::player::Intent;
use crate::stage::Stage;
use crate::tuning::Tuning;
use jamjack_api::prelude::*;
use serde::Deserialize;
use std::path::PathBuf;

/// Every press on the route may come this many ticks early or late: a window of 183 ms.
pub const MARGIN: i32 = 5;
/// Ticks between one look at where the bot is going and the next.
const STEER_PERIOD: u32 = 6;
const TIME_LIMIT: u32 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Verb {
    Jump,
    /// A jump that is timed from meeting a wall, after which the bot steers away from it.
    Kick,
    /// A jump that is timed from gripping a line.
    Leap,
    Shift,
    Blaze,
    /// Steers left (-1) or right (1), and not at the goal, until a kick.
    Head,
    /// These three are no presses but landmarks, from which the next press is timed. Each has a coordinate.
    Past,
    Above,
    Below,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Leg {
    /// A point on the floor to end on, and how far to either side will do.
    pub to: Vec2,
    pub within: f32,
    pub presses: Vec<(Verb, i32)>,
}

pub fn path(map: &str) -> PathBuf {
    PathBuf::from(format!("route/{map}.ron"))
}

pub fn read(map: &str) -> Vec<Leg> {
    jamjack_harness::read_ron(path(map))
}

pub struct Bot<'a> {
    leg: &'a Leg,
    next: usize,
    /// Ticks since the cue for the next press, once it has come.
    waited: Option<i32>,
    ticks: u32,
    steer: f32,
    fixed_way: Option<f32>,
    jump_held: bool,
    wall: f32,
}

impl<'a> Bot<'a> {
    pub fn new(leg: &'a Leg) -> Self {
        Self {
            leg,
            next: 0,
            waited: None,
            ticks: 0,
            steer: 0.0,
            fixed_way: None,
            jump_held: false,
            wall: 0.0,
        }
    }

    pub fn has_arrived(&self, stage: &Stage) -> bool {
        let miss = (stage.player.feet() - self.leg.to).abs();
        let standing = stage.player.floor.is_some() && !stage.player.blaze.is_burning();
        stage.finished
            || standing
                && self.next == self.leg.presses.len()
                && miss.x <= self.leg.within
                && miss.y < 4.0
    }

    pub fn intent(&mut self, stage: &Stage) -> Intent {
        let player = &stage.player;
        let mut intent = Intent::default();
        let mut glance = self.ticks.is_multiple_of(STEER_PERIOD);
        self.ticks += 1;
        self.wall = player.wall.unwrap_or(self.wall);
        while self
            .leg
            .presses
            .get(self.next)
            .is_some_and(|&(verb, place)| match verb {
                Verb::Past => (player.at.x - place as f32) * (self.leg.to.x - place as f32) >= 0.0,
                Verb::Above => player.at.y <= place as f32,
                Verb::Below => player.at.y >= place as f32,
                Verb::Head => {
                    self.fixed_way = Some(place as f32);
                    true
                }
                _ => false,
            })
        {
            self.next += 1;
        }
        if let Some(&(verb, delay)) = self.leg.presses.get(self.next) {
            let cued = match verb {
                Verb::Kick => player.wall.is_some(),
                Verb::Leap => player.blaze.ride.is_some(),
                Verb::Past | Verb::Above | Verb::Below => false,
                _ => true,
            };
            self.waited = self.waited.map(|ticks| ticks + 1).or(cued.then_some(0));
            let jumps = matches!(verb, Verb::Jump | Verb::Kick | Verb::Leap);
            // The button has to come up before it can go down again.
            self.jump_held &= !(jumps && self.waited.is_some_and(|ticks| ticks + 4 >= delay));
            if self.waited.is_some_and(|ticks| ticks >= delay) {
                intent.jump = jumps;
                intent.shift = verb == Verb::Shift;
                intent.blaze = verb == Verb::Blaze;
                self.fixed_way = match verb {
                    Verb::Kick
                        if self.leg.presses[self.next..]
                            .iter()
                            .filter(|press| press.0 == verb)
                            .count()
                            > 1 =>
                    {
                        Some(self.wall)
                    }
                    Verb::Kick => None,
                    _ => self.fixed_way,
                };
                glance |= verb == Verb::Kick;
                self.next += 1;
                self.waited = None;
                self.jump_held = self.jump_held || jumps;
            }
        }
        if glance && player.blaze.ride.is_none() {
            let ahead = self.leg.to.x - player.at.x - player.velocity.x * 7.0;
            self.steer = self.fixed_way.unwrap_or(if ahead.abs() < 8.0 {
                0.0
            } else {
                ahead.signum()
            });
        }
        Intent {
            steer: self.steer,
            jump_held: self.jump_held,
            ..intent
        }
    }
}

/// A level with its rules, to try legs in.
pub struct Course<'a> {
    pub level: &'a Level,
    pub tuning: &'a Tuning,
}

impl Course<'_> {
    /// Plays a leg, with `hands` between the bot and the game. `Err` has how near it came to the goal.
    pub fn try_with(
        &self,
        from: &Stage,
        leg: &Leg,
        mut hands: impl FnMut(&Stage, Intent) -> Intent,
    ) -> Result<Stage, f32> {
        let mut stage = from.clone();
        let mut bot = Bot::new(leg);
        let mut nearest = f32::MAX;
        let mut still = 0;
        for _ in 0..TIME_LIMIT {
            let intent = hands(&stage, bot.intent(&stage));
            let before = stage.player.at;
            let fell = stage.update(intent, self.level, self.tuning).fell;
            still = if stage.player.at.distance(before) < 0.01 {
                still + 1
            } else {
                0
            };
            if fell || still > 50 {
                break;
            }
            if bot.has_arrived(&stage) {
                return Ok(stage);
            }
            nearest = nearest.min(stage.player.feet().distance(leg.to));
        }
        Err(nearest)
    }

    pub fn attempt(&self, from: &Stage, leg: &Leg) -> Result<Stage, f32> {
        self.try_with(from, leg, |_, intent| intent)
    }

    /// How many ticks early and late one press can be, up to `most`, with every tick between working too.
    pub fn window(&self, from: &Stage, leg: &Leg, press: usize, most: i32) -> [i32; 2] {
        [-1, 1].map(|way| {
            let works = |&error: &i32| {
                let leg = leg.mistimed(press, way * error);
                leg.presses[press].1 >= 0 && self.attempt(from, &leg).is_ok()
            };
            (1..=most).take_while(works).count() as i32
        })
    }
}

impl Leg {
    /// The places in `presses` of those that are not landmarks.
    pub fn timed(&self) -> Vec<usize> {
        let is_press = |&index: &usize| {
            !matches!(
                self.presses[index].0,
                Verb::Head | Verb::Past | Verb::Above | Verb::Below
            )
        };
        (0..self.presses.len()).filter(is_press).collect()
    }

    pub fn mistimed(&self, press: usize, error: i32) -> Self {
        let mut leg = self.clone();
        leg.presses[press].1 += error;
        leg
    }

    /// Every press off by up to `most` ticks, all at once.
    pub fn jittered(&self, most: i32, rng: &mut Random) -> Self {
        self.timed().into_iter().fold(self.clone(), |leg, press| {
            leg.mistimed(press, rng.random_range(-most..=most))
        })
    }
}
