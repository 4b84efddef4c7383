//! Walking and dashing, for the dreamer and for enemies alike.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// Speeds are pixels a tick, and their changes are per tick.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gait {
    pub top_speed: f32,
    pub acceleration: f32,
    pub deceleration: f32,
}

/// A dash speeds up for `ticks`, brakes to walking pace, then hands the steering back over `smoothing`.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dash {
    pub speed: f32,
    pub acceleration: f32,
    pub ticks: u32,
    pub deceleration: f32,
    pub smoothing: u32,
    #[serde(default)]
    pub cooldown: u32,
}

impl Dash {
    /// About how far it goes, for drawing a warning.
    pub fn length(&self) -> f32 {
        self.speed * self.ticks as f32
            + self.speed * self.speed / (2.0 * self.deceleration.max(0.01))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Stride {
    #[default]
    Walking,
    Dashing,
    Braking,
    Smoothing,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Motor {
    pub velocity: Vec2,
    pub stride: Stride,
    heading: Vec2,
    /// Ticks in this stride.
    age: u32,
}

impl Motor {
    pub fn dash(&mut self, direction: Vec2) {
        self.heading = direction;
        self.velocity = direction * self.velocity.length();
        self.begin(Stride::Dashing);
    }

    pub fn is_dashing(&self) -> bool {
        matches!(self.stride, Stride::Dashing | Stride::Braking)
    }

    /// Advances by a tick. `wish` is where the stick points, and `dash` the dash under way, if any.
    pub fn tick(&mut self, wish: Vec2, gait: &Gait, dash: Option<&Dash>) {
        let wanted = wish * gait.top_speed;
        let rate = if wish == Vec2::ZERO {
            gait.deceleration
        } else {
            gait.acceleration
        };
        let walked = approach(self.velocity, wanted, rate);
        self.age = self.age.saturating_add(1);
        let (velocity, next) = match (self.stride, dash) {
            (Stride::Dashing, Some(dash)) => (
                approach(self.velocity, self.heading * dash.speed, dash.acceleration),
                (self.age >= dash.ticks).then_some(Stride::Braking),
            ),
            (Stride::Braking, Some(dash)) => {
                let pace = self.heading * gait.top_speed;
                let slowed = approach(self.velocity, pace, dash.deceleration.max(0.01));
                (slowed, (slowed == pace).then_some(Stride::Smoothing))
            }
            (Stride::Smoothing, Some(dash)) => (
                lerp(
                    self.velocity,
                    walked,
                    self.age as f32 / dash.smoothing.max(1) as f32,
                ),
                (self.age >= dash.smoothing).then_some(Stride::Walking),
            ),
            _ => (walked, Some(Stride::Walking)),
        };
        self.velocity = velocity;
        if let Some(stride) = next {
            self.begin(stride);
        }
    }

    fn begin(&mut self, stride: Stride) {
        self.stride = stride;
        self.age = 0;
    }
}
