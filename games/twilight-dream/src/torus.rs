//! The box that wraps on both axes, and exact positions in it.
//!
//! Rules never read a position, only the way from one to another. Those ways are differences of
//! integers, so they come out the same to the last bit wherever the seam happens to lie.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// Fixed-point steps in one unit of the world.
pub const STEPS: f32 = 256.0;
/// The share of the way to the far side of the world at which a thing starts to turn into a ghost.
const GHOSTS_BEGIN: f32 = 0.72;

/// A fixed-point position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot(pub i32, pub i32);

impl Spot {
    pub fn moved(self, by: Vec2) -> Self {
        Self(
            self.0 + (by.x * STEPS) as i32,
            self.1 + (by.y * STEPS) as i32,
        )
    }

    /// The straight way to `other`, as if the world did not wrap.
    pub fn to(self, other: Self) -> Vec2 {
        Vec2 {
            x: (other.0 - self.0) as f32 / STEPS,
            y: (other.1 - self.1) as f32 / STEPS,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Torus(u16, u16);

impl Torus {
    pub fn size(self) -> Vec2 {
        Vec2 {
            x: self.0 as f32,
            y: self.1 as f32,
        }
    }

    fn steps(self) -> (i32, i32) {
        (self.0 as i32 * STEPS as i32, self.1 as i32 * STEPS as i32)
    }

    /// The same place, inside the box.
    pub fn wrap(self, spot: Spot) -> Spot {
        let (width, height) = self.steps();
        Spot(spot.0.rem_euclid(width), spot.1.rem_euclid(height))
    }

    /// The way from one spot in the box to the nearest image of another.
    pub fn between(self, from: Spot, to: Spot) -> Vec2 {
        let (width, height) = self.steps();
        Vec2 {
            x: shortest(to.0 - from.0, width),
            y: shortest(to.1 - from.1, height),
        }
    }

    /// How real the image at this offset from the dreamer looks: 1 nearby, and 0 for a ghost.
    ///
    /// It reaches 0 just where another image becomes the nearest, so neither changes as they trade places.
    pub fn presence(self, offset: Vec2) -> f32 {
        let far = (offset.x.abs() / self.0 as f32).max(offset.y.abs() / self.1 as f32) * 2.0;
        ((1.0 - far) / (1.0 - GHOSTS_BEGIN)).clamp(0.0, 1.0)
    }
}

fn shortest(gap: i32, side: i32) -> f32 {
    let laps = i32::from(gap >= side / 2) - i32::from(gap < -side / 2);
    (gap - laps * side) as f32 / STEPS
}

/// Visits each copy of `point` that lies in `view`, when the plane repeats every `period`.
pub fn each_image(point: Vec2, period: Vec2, view: Rect, mut visit: impl FnMut(Vec2)) {
    let first = |at: f32, period: f32, edge: f32| {
        let at = at - ((at - edge) / period) as i32 as f32 * period;
        if at < edge { at + period } else { at }
    };
    let left = first(point.x, period.x, view.min.x);
    let mut y = first(point.y, period.y, view.min.y);
    while y < view.max.y {
        let mut x = left;
        while x < view.max.x {
            visit(Vec2 { x, y });
            x += period.x;
        }
        y += period.y;
    }
}
