//! A look-ahead limiter: it turns the gain down before a peak arrives, so nothing is ever clipped.

use super::{BLOCK, Block, SILENCE, peak};

/// -1 dB, which leaves room for the peaks between samples.
const CEILING: f32 = 0.89;
/// Blocks before the gain may rise again. Longer than a bass note's period, which would else be distorted.
const HOLD: u32 = 18;
/// The part of the missing gain that returns each block.
const RECOVERY: f32 = 0.012;

pub struct Limiter {
    delayed: Block,
    /// The most gain that `delayed` can take.
    allowed: f32,
    gain: f32,
    hold: u32,
}

impl Limiter {
    pub fn new() -> Self {
        Self {
            delayed: SILENCE,
            allowed: 1.0,
            gain: 1.0,
            hold: 0,
        }
    }

    /// Takes in `block`, and puts the one before it in its place.
    pub fn process(&mut self, block: &mut Block) {
        let allowed = CEILING / peak(block.as_flattened()).max(CEILING);
        self.hold = if allowed < (self.gain * 1.02).min(1.0) {
            HOLD
        } else {
            self.hold.saturating_sub(1)
        };
        let recovered = if self.hold > 0 {
            self.gain
        } else {
            self.gain + (1.001 - self.gain) * RECOVERY
        };
        let target = recovered.min(allowed).min(self.allowed);
        std::mem::swap(block, &mut self.delayed);
        let slope = (target - self.gain) / BLOCK as f32;
        for (index, frame) in block.iter_mut().enumerate() {
            *frame = frame.map(|sample| sample * (self.gain + slope * index as f32));
        }
        self.gain = target;
        self.allowed = allowed;
    }
}
