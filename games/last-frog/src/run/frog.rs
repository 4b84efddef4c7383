//! The frog: hopping, leaping and getting hurt.

use super::effects::Effects;
use crate::rules::spells::Stats;
use crate::rules::tuning::FrogTuning;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// The ticks that one hop of ordinary movement takes.
pub const STRIDE_TICKS: u32 = 18;

#[derive(Default, Serialize, Deserialize)]
pub struct Frog {
    pub at: Vec2,
    pub velocity: Vec2,
    pub facing: Vec2,
    pub faces_left: bool,
    /// Health is kept as what is missing, so that raising the most also heals.
    pub wounds: f32,
    pub stride: u32,
    pub leap: Countdown,
    pub leap_rest: Countdown,
    pub mercy: Countdown,
    pub squash: Squash,
    /// Hits that the shield will take.
    pub bubbles: u32,
    pub has_moved: bool,
    pub has_leapt: bool,
}

impl Frog {
    pub fn new() -> Self {
        Self {
            facing: Vec2::X,
            ..Self::default()
        }
    }

    pub fn health(&self, stats: &Stats) -> f32 {
        (stats.health - self.wounds).max(0.0)
    }

    pub fn heal(&mut self, amount: f32) {
        self.wounds = (self.wounds - amount).max(0.0);
    }

    pub fn is_safe(&self) -> bool {
        self.leap.is_running() || self.mercy.is_running()
    }

    pub fn update(
        &mut self,
        on_moss: bool,
        tuning: &FrogTuning,
        stats: &Stats,
        fx: &mut Effects,
        tick: &mut Tick,
    ) {
        let wanted = tick.input.movement();
        if let Some(direction) = wanted.try_normalize() {
            self.facing = direction;
            self.has_moved = true;
            if direction.x.abs() > 0.2 {
                self.faces_left = direction.x < 0.0;
            }
        }
        self.mercy.tick();
        self.squash.tick(0.18);
        self.heal(stats.regrowth / 60.0);
        if self.leap_rest.tick() {
            tick.sound.play("leap-ready");
        }
        if self.leap.tick() {
            self.velocity = self.velocity.clamp_length_max(tuning.speed);
            self.squash.set(1.5, 0.6);
            fx.particles.emit("ripple", self.at);
            tick.sound.play("land");
        }
        if !self.leap_rest.is_running() && tick.input.take_press("leap", tuning.leap_buffer) {
            self.leap.start(tuning.leap_ticks);
            self.leap_rest
                .start((tuning.leap_cooldown as f32 / stats.speed) as u32);
            self.velocity = self.facing * tuning.leap_speed;
            self.has_leapt = true;
            self.squash.set(0.7, 1.35);
            fx.particles.emit("dust", self.at).count(10).scale(1.5);
            tick.sound.play("leap");
        }
        if !self.leap.is_running() {
            let speed = tuning.speed * stats.speed * if on_moss { tuning.moss_speed } else { 1.0 };
            self.velocity = approach(self.velocity, wanted * speed, tuning.acceleration);
            self.advance_stride(wanted != Vec2::ZERO, fx, tick);
        }
        self.at += self.velocity;
    }

    /// A hop that has begun is finished, so the frog never stops in mid-air.
    fn advance_stride(&mut self, moving: bool, fx: &mut Effects, tick: &mut Tick) {
        self.stride += u32::from(moving || self.stride > 0);
        if self.stride >= STRIDE_TICKS {
            self.stride = 0;
            self.squash.set(1.2, 0.85);
            fx.particles.emit("dust", self.at + Vec2::Y * 5.0);
            tick.sound.play("hop").pitch(tick.rng.between(0.9, 1.15));
        }
    }
}
