//! The swarm: thousands of moths, drawn into ribbons that ripple round the world as they hunt.

use crate::dream::nightmares::Nightmare;
use crate::rules::arena::Swarm;
use crate::rules::bestiary::Kind;
use crate::torus::{Spot, Torus};
use jamjack_api::prelude::*;
use std::f32::consts::TAU;

/// A ribbon's height is worked out at this many places across the world, and not for each moth.
const COLUMNS: usize = 128;

impl Swarm {
    /// How far below the arena's corner a ribbon is, at a share of the way across.
    fn height(&self, ribbon: u8, across: f32, ticks: u32, torus: Torus) -> f32 {
        let angle = across * TAU;
        let time = ticks as f32 * 0.006 * (1.0 - 2.0 * f32::from(ribbon));
        let wave = sin(angle + time + f32::from(ribbon)) + 0.4 * sin(angle * 2.0 - time * 1.7);
        torus.size().y * (0.4 + 0.5 * f32::from(ribbon)) + wave * self.swell
    }

    /// Bends each moth's flight toward its ribbon, and replaces the fallen, far from the dreamer.
    pub fn update(
        &self,
        moths: &mut Pool<Nightmare>,
        torus: Torus,
        corner: Spot,
        dreamer: Spot,
        ticks: u32,
        rng: &mut Random,
    ) {
        let width = torus.size().x;
        let ribbons: [[Spot; COLUMNS]; 2] = [0, 1].map(|ribbon| {
            let height = |column| self.height(ribbon, column as f32 / COLUMNS as f32, ticks, torus);
            std::array::from_fn(|column| torus.wrap(corner.moved(Vec2::Y * height(column))))
        });
        let ribbon_of = |moth: &Nightmare| {
            let across = torus.between(corner, moth.at).x / width + 1.0;
            ribbons[usize::from(moth.quirk % 2)][(across * COLUMNS as f32) as usize % COLUMNS]
        };
        for moth in moths.iter_mut() {
            // Each keeps a lane of its own. Most are near the middle, so the edges fray.
            let lane = f32::from(moth.quirk) / 128.0 - 1.0;
            let gap = torus.between(moth.at, ribbon_of(moth)).y + lane * lane.abs() * self.breadth;
            moth.velocity.y += (gap / self.breadth).clamp(-1.0, 1.0) * self.pull;
            moth.velocity.x += if moth.quirk.is_multiple_of(2) {
                self.flow
            } else {
                -self.flow
            };
        }
        let scatter = if moths.is_empty() { 0.44 } else { 0.25 };
        for _ in moths.len()..self.moths {
            let column = torus.wrap(dreamer.moved(Vec2::X * width * (0.5 + rng.spread(scatter))));
            let mut moth = Nightmare::new(Kind::Moth, column, rng);
            moth.at = torus.wrap(Spot(column.0, ribbon_of(&moth).1).moved(rng.in_circle(70.0)));
            moths.spawn(moth);
        }
    }
}
