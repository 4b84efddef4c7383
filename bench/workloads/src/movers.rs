//! Things that drift, spin and bounce, drawn as sprites or as lines.

use crate::dice::Dice;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

const SCREEN: [f64; 2] = [1280.0, 720.0];
const HALF_LENGTH: f32 = 50.0;

#[derive(Serialize, Deserialize)]
pub struct Mover {
    at: [f64; 2],
    velocity: [f64; 2],
    angle: f64,
    spin: f64,
    pub tint: Color,
}

impl Mover {
    pub fn at(&self) -> Vec2 {
        vec2(self.at[0] as f32, self.at[1] as f32)
    }

    pub fn angle(&self) -> f32 {
        self.angle as f32
    }

    fn ends(&self) -> (Vec2, Vec2) {
        let arm = polar(self.angle(), HALF_LENGTH);
        (self.at() - arm, self.at() + arm)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Movers(pub Pool<Mover>);

impl Movers {
    pub fn new(count: usize, alpha: u8) -> Self {
        let mut dice = Dice::SEEDED;
        let mut pool = Pool::with_capacity(count);
        for _ in 0..count {
            let at = SCREEN.map(|side| dice.below(side));
            let velocity = [3.0; 2].map(|top| dice.within(top));
            let angle = dice.below(std::f64::consts::TAU);
            let spin = dice.within(0.05);
            let [red, green, blue] = [192.0; 3].map(|range| 64 + dice.below(range) as u8);
            pool.spawn(Mover {
                at,
                velocity,
                angle,
                spin,
                tint: Color::rgba(red, green, blue, alpha),
            });
        }
        Self(pool)
    }

    pub fn update(&mut self) {
        for mover in &mut self.0 {
            mover.angle += mover.spin;
            for ((at, velocity), side) in mover.at.iter_mut().zip(&mut mover.velocity).zip(SCREEN) {
                *at += *velocity;
                if *at < 0.0 || *at > side {
                    *velocity = -*velocity;
                }
            }
        }
    }

    pub fn checksum(&self) -> f64 {
        self.0.iter().map(|mover| mover.at[0] + mover.at[1]).sum()
    }

    pub fn draw_sprites(&self, canvas: &mut Canvas) {
        for mover in &self.0 {
            canvas
                .sprite("dart", mover.at())
                .rotation(mover.angle())
                .tint(mover.tint);
        }
    }

    pub fn draw_glow_sprites(&self, canvas: &mut Canvas) {
        canvas.generate("beam", uvec2(112, 12), |at| {
            let light = (1.0 - at.distance(vec2(at.x.clamp(6.0, 106.0), 6.0)) / 6.0).max(0.0);
            Color::WHITE.alpha(light * light)
        });
        canvas.additive(true);
        for mover in &self.0 {
            canvas
                .sprite("beam", mover.at())
                .rotation(mover.angle())
                .tint(mover.tint);
        }
    }

    /// The same picture as the glow sprites, from the SDK's own glowing line.
    pub fn draw_glowing_lines(&self, canvas: &mut Canvas) {
        for mover in &self.0 {
            let (from, to) = mover.ends();
            canvas
                .line(from, to)
                .color(mover.tint)
                .width(0.0)
                .glow(6.0)
                .glow_strength(1.0);
        }
    }

    pub fn draw_stacked_lines(&self, canvas: &mut Canvas) {
        canvas.additive(true);
        for mover in &self.0 {
            let (from, to) = mover.ends();
            for layer in 1..=8u8 {
                canvas
                    .line(from, to)
                    .color(mover.tint)
                    .width(1.5 * f32::from(layer));
            }
        }
    }
}
