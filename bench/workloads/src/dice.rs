//! The generator that every peer uses, so that all of them simulate the same thing.

use serde::{Deserialize, Serialize};

const MODULUS: u64 = (1 << 31) - 1;

#[derive(Serialize, Deserialize)]
pub struct Dice(u64);

impl Dice {
    pub const SEEDED: Self = Self(12345);

    /// From 0 up to `limit`.
    pub fn below(&mut self, limit: f64) -> f64 {
        self.0 = self.0 * 48271 % MODULUS;
        self.0 as f64 / MODULUS as f64 * limit
    }

    /// From `-limit` up to `limit`.
    pub fn within(&mut self, limit: f64) -> f64 {
        (self.below(2.0) - 1.0) * limit
    }
}
