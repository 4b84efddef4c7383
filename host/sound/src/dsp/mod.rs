//! The signal-processing parts that effects, instruments and the mixer share.

pub mod filter;
pub mod limiter;
pub mod oscillator;
pub mod resample;
pub mod reverb;

pub use jamjack_assets::song::Noise;

/// Frames processed at a time. A tick is a whole number of blocks.
pub const BLOCK: usize = 80;
/// [`crate::RATE`], for arithmetic.
pub const HZ: f32 = crate::RATE as f32;
/// Added inside feedback loops, so that they never decay into slow subnormal numbers.
pub const FLOOR: f32 = 1e-18;

/// Left and right.
pub type Frame = [f32; 2];
pub type Block = [Frame; BLOCK];
pub const SILENCE: Block = [[0.0; 2]; BLOCK];

/// The frequency ratio of an interval.
pub fn ratio(semitones: f32) -> f32 {
    (semitones / 12.0).exp2()
}

/// The factor, applied once a frame, that takes 60 dB off in `seconds`.
pub fn decay_factor(seconds: f32) -> f32 {
    (-6.908 / (seconds * HZ).max(1.0)).exp()
}

/// The gains that place a mono sound, from -1 to 1, at the same power anywhere. The centre is 1 and 1.
pub fn place(pan: f32) -> Frame {
    let pan = pan.clamp(-1.0, 1.0);
    [(1.0 - pan).sqrt(), (1.0 + pan).sqrt()]
}

/// The largest magnitude among `samples`.
pub fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The nearest 16-bit sample, clipped.
pub fn to_i16(sample: f32) -> i16 {
    // Casts saturate and truncate. `round` would be a library call for each sample.
    (sample * 32768.0 + 0.5f32.copysign(sample)) as i16
}
