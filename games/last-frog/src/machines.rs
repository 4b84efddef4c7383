//! The machines: what a kind is made of, and how they all move.

use crate::attacks::Move;
use crate::catalog::{Catalog, Id};
use crate::loot::Prize;
use crate::rules::{Rules, one};
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// The share of a knock that is left after a tick.
const KNOCK_KEPT: f32 = 0.84;
/// The share of its speed that a tangled machine keeps.
const TANGLED_SPEED: f32 = 0.45;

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

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stance {
    Advance,
    Halt,
    /// Standing still with its heading fixed, showing that it will go this far.
    Aim(f32),
    /// Following its heading at this speed.
    Charge(f32),
}

#[derive(Serialize, Deserialize)]
pub struct Machine {
    pub kind: Id,
    pub at: Vec2,
    /// Where it was a tick ago, which tells a projectile that has just met it from one passing through.
    pub before: Vec2,
    pub heading: Vec2,
    pub knock: Vec2,
    pub health: f32,
    pub full_health: f32,
    pub stance: Stance,
    pub attack_clock: u32,
    pub enraged: bool,
    /// Sets it out of step with the others of its kind.
    pub quirk: u8,
    pub flash: u8,
    pub tangled: u8,
}

impl Machine {
    pub fn new(kind: Id, at: Vec2, health: f32, rng: &mut Random) -> Self {
        Self {
            kind,
            at,
            before: at,
            heading: Vec2::X,
            knock: Vec2::ZERO,
            health,
            full_health: health,
            stance: Stance::Advance,
            attack_clock: 0,
            enraged: false,
            quirk: rng.random(),
            flash: 0,
            tangled: 0,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }
}

/// Moves every machine one step. One left further behind than `leash` comes back in ahead of the frog.
pub fn advance(machines: &mut [Machine], frog: Vec2, leash: f32, clock: u32, rules: &Rules) {
    for machine in machines {
        let kind = &rules.machines[machine.kind];
        let offset = frog - machine.at;
        let distance = offset.length().max(0.01);
        let toward = offset * (1.0 / distance);
        if distance > leash {
            machine.at = frog + toward * leash * 0.85;
        }
        if matches!(machine.stance, Stance::Advance | Stance::Halt) {
            machine.heading = toward;
        }
        let step = match (machine.stance, kind.gait) {
            (Stance::Halt | Stance::Aim(_), _) => Vec2::ZERO,
            (Stance::Charge(speed), _) => machine.heading * speed,
            (_, Gait::Weave(width)) => {
                let swing = (clock.wrapping_add(machine.quirk.into()) % 128) as f32 / 32.0 - 2.0;
                (toward + toward.perp() * (swing.abs() - 1.0) * width) * kind.speed
            }
            (_, Gait::Circle(range)) if distance < range => {
                toward.perp() * kind.speed * if machine.quirk < 128 { 0.6 } else { -0.6 }
            }
            _ => toward * kind.speed,
        };
        machine.before = machine.at;
        machine.at +=
            step * if machine.tangled > 0 {
                TANGLED_SPEED
            } else {
                1.0
            } + machine.knock;
        // Left to dwindle, a knock would become a denormal number, which is slow to multiply.
        machine.knock = if machine.knock.length_squared() > 1e-4 {
            machine.knock * KNOCK_KEPT
        } else {
            Vec2::ZERO
        };
        machine.flash = machine.flash.saturating_sub(1);
        machine.tangled = machine.tangled.saturating_sub(1);
    }
}
