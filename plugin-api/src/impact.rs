//! The feel of an impact: hit-stop, and squash and stretch.

use crate::Input;
use crate::math::follow;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// Holds the game still for a few ticks, so that a hit lands.
///
/// ```
/// # use jamjack_api::prelude::*;
/// # fn update(hit_stop: &mut HitStop, tick: &mut Tick, hit: bool) {
/// if hit_stop.tick(&mut tick.input) {
///     return;
/// }
/// if hit {
///     hit_stop.freeze(6);
/// }
/// # }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HitStop {
    remaining: u32,
}

impl HitStop {
    /// Not frozen.
    pub const fn new() -> Self {
        Self { remaining: 0 }
    }

    /// Freezes the next `ticks`. Hits that land together do not add up: the longest wins.
    pub fn freeze(&mut self, ticks: u32) {
        self.remaining = self.remaining.max(ticks);
    }

    /// **Advances** it, and is true if this tick is frozen. Presses made meanwhile wait in the buffer, for
    /// [`take_press`](crate::Player::take_press).
    #[must_use]
    pub fn tick(&mut self, input: &mut Input) -> bool {
        let frozen = self.is_frozen();
        if frozen {
            self.remaining -= 1;
            input.keep_presses();
        }
        frozen
    }

    /// Whether the next tick will be frozen.
    pub fn is_frozen(&self) -> bool {
        self.remaining > 0
    }
}

/// A sprite's scale, knocked out of shape and settling back. Only [`tick`](Self::tick) advances it.
///
/// ```
/// # use jamjack_api::prelude::*;
/// let mut squash = Squash::new();
/// squash.set(1.5, 0.5);
/// squash.tick(0.5);
/// assert_eq!(squash.scale(), vec2(1.25, 0.75));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Squash {
    strain: Vec2,
}

impl Squash {
    /// At its natural size.
    pub const fn new() -> Self {
        Self { strain: Vec2::ZERO }
    }

    /// Knocks it to this scale: 0.6 by 1.4 for a jump, up to 1.6 by 0.4 for a landing.
    pub fn set(&mut self, width: f32, height: f32) {
        self.strain = vec2(width, height) - 1.0;
    }

    /// **Advances** it, undoing this share of the distortion. About 0.2 looks right.
    pub fn tick(&mut self, rate: f32) {
        self.strain = follow(self.strain, Vec2::ZERO, rate);
    }

    /// The scale to draw at.
    pub fn scale(&self) -> Vec2 {
        self.strain + 1.0
    }
}
