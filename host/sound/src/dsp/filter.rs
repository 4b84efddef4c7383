//! A two-pole state-variable filter, which stays stable while its cutoff moves.

use super::{FLOOR, HZ};
use std::f32::consts::{PI, SQRT_2};

#[derive(Clone, Default)]
pub struct Filter {
    damping: f32,
    gains: [f32; 3],
    state: [f32; 2],
}

impl Filter {
    pub fn new(cutoff: f32) -> Self {
        let mut filter = Self::default();
        filter.tune(cutoff, 0.0);
        filter
    }

    /// `resonance` is from 0, a flat response, to 1.
    pub fn tune(&mut self, cutoff: f32, resonance: f32) {
        let slope = (PI * cutoff.clamp(5.0, 22_000.0) / HZ).tan();
        self.damping = SQRT_2 * (1.0 - 0.92 * resonance);
        let first = 1.0 / (1.0 + slope * (slope + self.damping));
        self.gains = [first, first * slope, first * slope * slope];
    }

    /// Makes it as if it had long been given `input`, so that it can be switched in with no click.
    pub fn settle(&mut self, input: f32) {
        self.state = [0.0, input];
    }

    pub fn low(&mut self, input: f32) -> f32 {
        self.step(input).1
    }

    pub fn high(&mut self, input: f32) -> f32 {
        let (band, low) = self.step(input);
        input - self.damping * band - low
    }

    fn step(&mut self, input: f32) -> (f32, f32) {
        let rest = input + FLOOR - self.state[1];
        let band = self.gains[0] * self.state[0] + self.gains[1] * rest;
        let low = self.state[1] + self.gains[1] * self.state[0] + self.gains[2] * rest;
        self.state = [
            2.0 * band - self.state[0] + FLOOR,
            2.0 * low - self.state[1],
        ];
        (band, low)
    }
}
