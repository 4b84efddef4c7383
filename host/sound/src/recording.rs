//! Sampled sound, kept at its own rate and read at any speed.

use crate::dsp::resample::{Kernel, MAX_TAPS};
use crate::dsp::{BLOCK, Block, SILENCE};
use crate::{MAX_MINUTES, RATE};

const MAX_RATE: u32 = 768_000;
/// Over all channels: 15 minutes of stereo at 48 kHz.
const MAX_SAMPLES: usize = 86_400_000;
/// The most samples that a frame may advance.
const MAX_STEP: f64 = 16.0;

pub struct Recording {
    pub rate: u32,
    /// One or two, of the same length.
    pub channels: Vec<Vec<i16>>,
}

impl Recording {
    /// Refuses a size that is past the limits.
    pub fn check_size(rate: u32, channels: usize, frames: u64) -> Result<(), String> {
        if !(1..=MAX_RATE).contains(&rate) {
            Err(format!(
                "the sample rate is {rate} Hz; it must be from 1 to {MAX_RATE}"
            ))
        } else if !(1..=2).contains(&channels) {
            Err(format!(
                "there are {channels} channels; save it as mono or stereo"
            ))
        } else if frames > u64::from(rate * 60 * MAX_MINUTES) {
            Err(format!(
                "a sound may last at most {MAX_MINUTES} minutes; shorten it"
            ))
        } else if frames > (MAX_SAMPLES / channels) as u64 {
            Err(format!(
                "a sound may hold at most {MAX_SAMPLES} samples; shorten it or save it at 48 kHz"
            ))
        } else {
            Ok(())
        }
    }

    pub fn frames(&self) -> usize {
        self.channels[0].len()
    }

    /// Once through at [`RATE`], interleaved.
    pub fn render(&self) -> Vec<f32> {
        let frames =
            (self.frames() as f64 * f64::from(RATE) / f64::from(self.rate)).round() as usize;
        let mut stereo = Vec::with_capacity(2 * (frames + BLOCK));
        let mut position = 0.0;
        while stereo.len() < 2 * frames {
            stereo.extend(self.read(&mut position, 1.0, false).as_flattened());
        }
        stereo.truncate(2 * frames);
        stereo
    }

    /// The block at `position`, which is in samples and moves on.
    pub fn read(&self, position: &mut f64, pitch: f32, looped: bool) -> Block {
        let step = (f64::from(pitch) * f64::from(self.rate) / f64::from(RATE)).min(MAX_STEP);
        let kernel = Kernel::for_step(step);
        let first = *position as isize - kernel.lead() as isize;
        let fraction = position.fract();
        let mut window = [0.0; BLOCK * MAX_STEP as usize + MAX_TAPS + 1];
        let window = &mut window[..(fraction + step * BLOCK as f64) as usize + kernel.taps()];
        let mut block = SILENCE;
        for (side, samples) in self.channels.iter().enumerate() {
            copy_window(samples, first, looped, window);
            kernel.resample(
                window,
                fraction,
                step,
                block.iter_mut().map(|frame| &mut frame[side]),
            );
        }
        if self.channels.len() == 1 {
            block.iter_mut().for_each(|frame| frame[1] = frame[0]);
        }
        *position += step * BLOCK as f64;
        if looped {
            *position %= self.frames().max(1) as f64;
        }
        block
    }
}

/// Fills `window` from sample `first` on. Beyond its ends a loop goes round, and anything else is silent.
fn copy_window(samples: &[i16], first: isize, looped: bool, window: &mut [f32]) {
    let convert = |sample: i16| f32::from(sample) / 32768.0;
    if let Some(inside) = usize::try_from(first)
        .ok()
        .and_then(|at| samples.get(at..at + window.len()))
    {
        window
            .iter_mut()
            .zip(inside)
            .for_each(|(out, &sample)| *out = convert(sample));
        return;
    }
    for (out, at) in window.iter_mut().zip(first..) {
        let at = if looped {
            at.rem_euclid(samples.len().max(1) as isize)
        } else {
            at
        };
        *out = usize::try_from(at)
            .ok()
            .and_then(|at| samples.get(at))
            .map_or(0.0, |&sample| convert(sample));
    }
}
