//! The machines' shots and blasts.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

const SHOT_TICKS: u32 = 260;

#[derive(Serialize, Deserialize)]
pub struct Shot {
    pub at: Vec2,
    pub velocity: Vec2,
    pub life: Countdown,
    pub damage: f32,
}

impl Shot {
    pub fn new(at: Vec2, velocity: Vec2, damage: f32) -> Self {
        Self {
            at,
            velocity,
            life: Countdown::running(SHOT_TICKS),
            damage,
        }
    }
}

/// A marked circle of ground that is about to explode.
#[derive(Serialize, Deserialize)]
pub struct Blast {
    pub at: Vec2,
    pub radius: f32,
    pub fuse: Countdown,
    pub damage: f32,
}

impl Blast {
    pub fn new(at: Vec2, radius: f32, fuse: u32, damage: f32) -> Self {
        Self {
            at,
            radius,
            fuse: Countdown::running(fuse.max(1)),
            damage,
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Hazards {
    pub shots: Pool<Shot>,
    pub blasts: Pool<Blast>,
}

impl Hazards {
    pub fn new() -> Self {
        Self {
            shots: Pool::with_capacity(512),
            blasts: Pool::with_capacity(128),
        }
    }

    pub fn clear(&mut self) {
        self.shots.clear();
        self.blasts.clear();
    }
}
