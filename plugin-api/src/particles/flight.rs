//! Where each particle of a burst is, worked out from the burst's age and seed.

use super::{Burst, Group, ParticleStyle};
use crate::Color;
use crate::math::{Blend, lerp, scramble};
use glam::{Vec2, vec2};
use std::f32::consts::TAU;

/// The most particles in one burst, so that a slip in a data file cannot hang the game.
const MAX_COUNT: u32 = 1 << 20;
/// Colours are blended once for each style, at this many points of a life.
const SHADES: usize = 128;

/// One particle at one moment, for games that draw their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// Where it is.
    pub position: Vec2,
    /// Pixels a tick.
    pub velocity: Vec2,
    /// Its width, or a sprite's scale.
    pub size: f32,
    /// How far it has spun.
    pub angle: f32,
    /// The share of its life that has passed, from 0 up to 1.
    pub progress: f32,
    /// Its colour, tinted by its burst's.
    pub color: Color,
}

/// What some ticks of drag and gravity do to any particle.
#[derive(Clone, Copy)]
struct Drift {
    ticks: f32,
    /// The share of its first velocity that is left.
    kept: f32,
    /// Distance for each unit of first velocity, and also velocity for each unit of gravity.
    coasted: f32,
    /// Distance for each unit of gravity.
    fallen: f32,
}

impl Drift {
    /// By repeated doubling, which unlike the closed form stays exact as drag nears zero.
    fn after(ticks: u32, drag: f32) -> Self {
        let mut total = Self {
            ticks: 0.0,
            kept: 1.0,
            coasted: 0.0,
            fallen: 0.0,
        };
        let mut span = Self {
            ticks: 1.0,
            kept: 1.0 - drag.min(1.0),
            coasted: 1.0,
            fallen: 0.0,
        };
        for bit in 0..u32::BITS - ticks.leading_zeros() {
            if ticks >> bit & 1 == 1 {
                total = total.then(span);
            }
            span = span.then(span);
        }
        total
    }

    fn then(self, next: Self) -> Self {
        Self {
            ticks: self.ticks + next.ticks,
            kept: self.kept * next.kept,
            coasted: self.coasted + self.kept * next.coasted,
            fallen: self.fallen + self.coasted * next.coasted + next.fallen,
        }
    }
}

/// A direction from an angle in turns, to about a thousandth and far quicker than a true sine.
#[inline]
fn heading(turns: f32) -> Vec2 {
    // Adding and taking away this much rounds to a whole number.
    const ROUNDER: f32 = 12_582_912.0;
    let turns = vec2(turns + 0.25, turns);
    let turns = turns - ((turns + ROUNDER) - ROUNDER);
    let arch = turns * (8.0 - 16.0 * turns.abs());
    arch * (0.775 + 0.225 * arch.abs())
}

#[inline]
fn over_life<T: Blend>(stops: &[T], t: f32, otherwise: T) -> T {
    match stops {
        [] => otherwise,
        [only] => *only,
        [birth, death] => birth.blend(*death, t),
        _ => {
            let place = t * (stops.len() - 1) as u32 as f32;
            let index = (place as u32).min(stops.len() as u32 - 2);
            stops[index as usize].blend(stops[index as usize + 1], place - index as f32)
        }
    }
}

impl Group {
    /// Visits the particles that are still alive.
    #[inline]
    pub(super) fn each(&self, style: &ParticleStyle, mut visit: impl FnMut(Particle)) {
        let shade = |step| over_life(&style.color, step as f32 / SHADES as f32, Color::WHITE);
        let shades = std::array::from_fn(shade);
        self.bursts
            .iter()
            .for_each(|burst| burst.each(style, &shades, &mut visit));
    }
}

impl Burst {
    #[inline]
    fn each(
        &self,
        style: &ParticleStyle,
        shades: &[Color; SHADES],
        mut visit: impl FnMut(Particle),
    ) {
        let drift = Drift::after(self.age, style.drag);
        let gravity = style.gravity * self.scale;
        let origin = self.position + self.velocity * drift.coasted + gravity * drift.fallen;
        let shared_velocity = self.velocity * drift.kept + gravity * drift.coasted;
        let aim = (self.angle + style.angle) / TAU;
        let spread = style.spread / TAU;
        for index in 0..self.count.unwrap_or(style.count).min(MAX_COUNT) {
            let bits = scramble(u64::from(self.seed) << 32 | u64::from(index));
            let roll = |shift: u32, width: u32| {
                ((bits >> shift) as u32 % (1 << width)) as f32 / (1 << width) as f32
            };
            let life = lerp(style.life.0, style.life.1, roll(0, 8));
            if drift.ticks >= life {
                continue;
            }
            let t = drift.ticks / life;
            let direction = heading(aim + spread * (roll(8, 12) - 0.5)) * self.scale;
            let speed = lerp(style.speed.0, style.speed.1, roll(20, 10));
            let reach = lerp(style.radius.0, style.radius.1, roll(30, 7)) + speed * drift.coasted;
            let scatter = (vec2(roll(37, 9), roll(46, 9)) - 0.5) * style.area * self.scale;
            let spin = lerp(style.spin.0, style.spin.1, roll(55, 5));
            let color = shades[(t * SHADES as f32) as u8 as usize % SHADES];
            visit(Particle {
                position: origin + scatter + direction * reach,
                velocity: shared_velocity + direction * (speed * drift.kept),
                size: over_life(&style.size, t, 1.0)
                    * self.scale
                    * (1.0 - style.size_variation * roll(60, 4)),
                angle: if style.spin == (0.0, 0.0) {
                    0.0
                } else {
                    roll(37, 9) * TAU + spin * drift.ticks
                },
                progress: t,
                color: if self.tint == Color::WHITE {
                    color
                } else {
                    color.tinted(self.tint)
                },
            });
        }
    }
}
