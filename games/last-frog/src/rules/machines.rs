//! What a kind of machine is made of: its numbers, its moves and its drops.

use super::catalog::{Catalog, one};
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MachineKind {
    pub sprite: String,
    pub health: f32,
    pub speed: f32,
    /// What its touch and its attacks take from the frog.
    pub damage: f32,
    pub radius: f32,
    /// Divides knocks and jostling.
    #[serde(default = "one")]
    pub weight: f32,
    pub experience: u32,
    /// What a wave pays for one squad. Waves never pick a kind that has no cost.
    #[serde(default)]
    pub cost: Option<u32>,
    #[serde(default = "one")]
    pub squad: u32,
    #[serde(default)]
    pub gait: Gait,
    /// Whether it passes over ruins.
    #[serde(default)]
    pub flies: bool,
    /// Runs while the frog is within `range`.
    #[serde(default)]
    pub attacks: Option<Timeline<Move>>,
    #[serde(default)]
    pub range: f32,
    /// What comes out of its wreck, and how many.
    #[serde(default)]
    pub cargo: Option<(String, u32)>,
    /// Prizes and their chances.
    #[serde(default)]
    pub drops: Vec<(Prize, f32)>,
    #[serde(default)]
    pub boss: Option<Boss>,
}

impl MachineKind {
    pub fn check(&self, all: &Catalog<Self>) -> Result<(), String> {
        if self.cost == Some(0) || self.weight <= 0.0 {
            return Err("its cost and its weight must be above 0".into());
        }
        let timelines = self
            .attacks
            .iter()
            .chain(self.boss.iter().map(|boss| &boss.enraged));
        for (_, step) in timelines.flat_map(Timeline::steps) {
            if let Move::Summon(name, _) = step {
                all.require(name)?;
            }
        }
        self.cargo
            .iter()
            .try_for_each(|(name, _)| all.require(name))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boss {
    pub title: String,
    /// Replaces its attacks below half health.
    pub enraged: Timeline<Move>,
    /// Whether beating it wins the run.
    #[serde(default)]
    pub last: bool,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub enum Gait {
    #[default]
    Chase,
    /// Swings from side to side, by this share of its speed.
    Weave(f32),
    /// Closes to this distance, then circles.
    Circle(f32),
}

#[derive(Deserialize)]
pub enum Move {
    Advance,
    Halt,
    /// Stops, fixes its heading, and marks this much of the way.
    Aim(f32),
    /// Rushes along its heading at this speed.
    Charge(f32),
    /// Shots along its heading, `gap` radians apart.
    Fan {
        count: u32,
        gap: f32,
        speed: f32,
    },
    /// Shots all round, starting `turn` of the way from one to the next.
    Ring {
        count: u32,
        speed: f32,
        turn: f32,
    },
    /// Marks the ground where the frog is going, and elsewhere within `scatter`, then blasts it.
    Shell {
        count: u32,
        scatter: f32,
        radius: f32,
        fuse: u32,
    },
    Summon(String, u32),
    /// Stands still and blows itself up after `fuse` ticks. The blast comes even if it is scrapped first.
    Detonate {
        radius: f32,
        fuse: u32,
    },
    /// Scraps itself.
    Expire,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Prize {
    /// Experience.
    Gem(u32),
    /// Heals.
    Fly,
    /// Draws in every gem.
    Moon,
    /// A free upgrade.
    Lotus,
}
