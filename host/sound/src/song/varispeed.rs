//! A song at any speed. As with a tape, its tempo and pitch change together.

use super::score::Score;
use super::sequencer::Sequencer;
use crate::RATE;
use crate::dsp::resample::{Kernel, MAX_TAPS};
use crate::dsp::{BLOCK, Block, SILENCE};

/// Synthesis costs in proportion to speed.
const MAX_SPEED: f32 = 2.0;
/// The samples kept from before the one being read.
const HISTORY: usize = MAX_TAPS / 2;

pub struct Varispeed {
    sequencer: Sequencer,
    looped: bool,
    /// What has been synthesised and not yet left behind, for each side.
    sides: [Vec<f32>; 2],
    fraction: f64,
    /// Where in the score the listener is.
    frame: f64,
    ended: bool,
}

impl Varispeed {
    /// If `looped`, a song that repeats does so.
    pub fn new(score: &Score, looped: bool, seconds: f64) -> Self {
        let frame = score.wrap((seconds * f64::from(RATE)).round());
        let side = |()| {
            let mut samples = Vec::with_capacity(2 * MAX_TAPS + 4 * BLOCK);
            samples.resize(HISTORY, 0.0);
            samples
        };
        let sequencer = Sequencer::new(score, looped, frame as u32);
        Self {
            sequencer,
            looped,
            sides: [(); 2].map(side),
            fraction: 0.0,
            frame,
            ended: false,
        }
    }

    pub fn seconds(&self) -> f64 {
        self.frame / f64::from(RATE)
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    pub fn read(&mut self, score: &Score, speed: f32) -> Block {
        let step = f64::from(speed.min(MAX_SPEED));
        let kernel = Kernel::for_step(step);
        let end = self.fraction + step * BLOCK as f64;
        while self.sides[0].len() < HISTORY + end as usize + kernel.taps() - kernel.lead() {
            let block = self.sequencer.read(score);
            for (side, samples) in self.sides.iter_mut().enumerate() {
                samples.extend(block.map(|frame| frame[side]));
            }
        }
        let mut block = SILENCE;
        for (side, samples) in self.sides.iter_mut().enumerate() {
            let out = block.iter_mut().map(|frame| &mut frame[side]);
            kernel.resample(
                &samples[HISTORY - kernel.lead()..],
                self.fraction,
                step,
                out,
            );
            samples.drain(..end as usize);
        }
        self.fraction = end.fract();
        self.frame += end.trunc();
        if self.looped {
            self.frame = score.wrap(self.frame);
        }
        self.ended = self.sequencer.has_ended(score);
        block
    }
}

/// Once through, interleaved: to the loop point, or until it has rung out if it does not repeat.
pub fn render(score: &Score) -> Vec<f32> {
    let samples = if score.loop_start.is_some() {
        2 * score.frames as usize
    } else {
        usize::MAX
    };
    let mut sequencer = Sequencer::new(score, false, 0);
    let mut stereo = Vec::with_capacity(2 * (score.frames as usize + BLOCK));
    while stereo.len() < samples && (score.loop_start.is_some() || !sequencer.has_ended(score)) {
        stereo.extend(sequencer.read(score).as_flattened());
    }
    stereo.truncate(samples);
    stereo
}
