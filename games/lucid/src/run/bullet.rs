//! A bullet in flight, and a strike that is about to fall.

use super::enemy::Enemy;
use crate::content::bullets::{BulletKind, Traits};
use crate::name::Name;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// Drag slows a bullet no further than this, so that it always reaches the end of its range.
const SLOWEST: f32 = 0.6;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Bullet {
    pub kind: Name,
    pub at: Vec2,
    pub velocity: Vec2,
    /// The pixels that it has left to fly.
    pub range: f32,
    pub age: u32,
    pub damage: f32,
    pub size: f32,
    pub traits: Traits,
    pub returning: bool,
    /// The last enemies that it hit, so that passing through one counts once.
    pub struck: [Handle<Enemy>; 4],
}

impl Bullet {
    pub fn new(kind: Name, at: Vec2, velocity: Vec2, range: f32) -> Self {
        Self {
            kind,
            at,
            velocity,
            range,
            size: 1.0,
            ..Self::default()
        }
    }

    pub fn remember(&mut self, enemy: Handle<Enemy>) {
        self.struck.rotate_right(1);
        self.struck[0] = enemy;
    }

    /// Applies a tick of its kind's own way of flying, and of homing on `prey`.
    pub fn steer_and_age(&mut self, kind: &BulletKind, prey: Option<Vec2>) {
        self.age += 1;
        let turn = kind.curve + kind.weave * cos(self.age as f32 * 0.2);
        let speed = (self.velocity.length() + kind.thrust).max(SLOWEST);
        self.velocity = polar(turn.to_radians(), speed).rotate(self.velocity.normalize_or(Vec2::X));
        if let Some(prey) = prey {
            self.velocity = steer(
                self.velocity,
                prey - self.at,
                self.traits.homing.to_radians(),
            );
        }
        self.range -= speed;
    }
}

/// A marked circle of floor that is about to be hit from above.
#[derive(Serialize, Deserialize)]
pub struct Strike {
    pub area: Circle,
    pub fuse: Countdown,
}
