//! A machine in play.

use crate::rules::catalog::Id;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// Ticks from one flash of a machine to the earliest next. It shows for the first few of them.
pub const FLASH_TICKS: u8 = 20;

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
