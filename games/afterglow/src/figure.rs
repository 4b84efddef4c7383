//! The player as seen: a body, a head that chases it, and the light that it leaves behind.

use crate::player::Player;
use crate::solids::RADIUS;
use crate::tuning::Look;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// From the feet to where the head wants to be.
pub const NECK: Vec2 = vec2(0.0, -18.0);
/// Pixels run from one footfall to the next.
pub const PACE: f32 = 26.0;

#[derive(Serialize, Deserialize)]
pub struct Figure {
    /// The point of the disc's edge that touches the line. Every depth is scaled about it, so that the
    /// line is drawn just where it is felt.
    pub anchor: Vec2,
    down: Vec2,
    /// The scale of the depth last touched: the figure shrinks into the distance with it.
    pub scale: f32,
    pub head: Vec2,
    pub squash: Squash,
    pub lean: f32,
    /// Paces run.
    pub stride: f32,
    /// From 0, a body, to 1, a spark.
    pub heat: f32,
    /// Where it has been, newest first.
    pub trail: [Vec2; 20],
}

impl Figure {
    pub fn new(player: &Player) -> Self {
        let anchor = player.feet();
        Self {
            anchor,
            down: Vec2::Y,
            scale: 1.0,
            head: anchor + NECK,
            squash: Squash::default(),
            lean: 0.0,
            stride: 0.0,
            heat: 0.0,
            trail: [player.at; 20],
        }
    }

    /// True as a foot comes down.
    pub fn update(&mut self, player: &Player, look: &Look) -> bool {
        let down = player.blaze.ride.map_or(Vec2::Y, |ride| -ride.normal);
        self.down = follow(
            self.down,
            down,
            if player.blaze.ride.is_some() {
                0.4
            } else {
                0.12
            },
        );
        self.anchor = player.at + self.down * RADIUS;
        self.scale = follow(self.scale, look.layer(player.touched).scale, 0.25);
        self.heat = approach(self.heat, f32::from(player.blaze.is_burning()), 0.2);
        self.lean = follow(self.lean, player.velocity.x * 0.07, 0.2);
        self.squash.tick(0.18);

        let crouch =
            vec2(player.facing * 1.0 + player.velocity.x * 1.6, 0.0) + NECK * self.squash.scale();
        self.head = follow(self.head, self.anchor + crouch * self.scale, look.head_rate);
        self.trail.rotate_right(1);
        self.trail[0] = self.middle();

        let before = self.stride.floor();
        if player.floor.is_some() {
            self.stride += player.velocity.x.abs() / PACE;
        }
        let stepped = self.stride.floor() > before;
        self.stride %= 2.0;
        stepped
    }

    /// The middle of the body, which sinks on to the line as it turns into a spark.
    pub fn middle(&self) -> Vec2 {
        self.anchor - self.down * RADIUS * self.scale * lerp(1.2, 0.45, self.heat)
    }

    /// Where a point of the world is drawn, at a depth of this scale.
    #[inline]
    pub fn project(&self, point: Vec2, scale: f32) -> Vec2 {
        self.anchor + (point - self.anchor) * scale
    }
}
