//! A projectile in flight.

use super::machine::Machine;
use crate::rules::catalog::Id;
use crate::rules::projectiles::{Flight, ProjectileKind};
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// What a spell's level and the frog's passives add to a kind.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Charge {
    pub spell: Id,
    pub power: f32,
    pub area: f32,
    pub extra_hits: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Projectile {
    pub kind: Id,
    pub charge: Charge,
    pub at: Vec2,
    /// For one in orbit, the direction in which it is from the frog.
    pub velocity: Vec2,
    pub age: u32,
    pub hits: u32,
    pub target: Handle<Machine>,
}

impl Projectile {
    pub fn new(kind: Id, charge: Charge, at: Vec2, velocity: Vec2) -> Self {
        Self {
            kind,
            charge,
            at,
            velocity,
            age: 0,
            hits: 0,
            target: Handle::default(),
        }
    }

    pub fn radius_at(&self, age: u32, kind: &ProjectileKind) -> f32 {
        let spread = if kind.flight == Flight::Wave {
            age as f32 / kind.life as f32
        } else {
            1.0
        };
        kind.radius * self.charge.area * spread
    }
}
