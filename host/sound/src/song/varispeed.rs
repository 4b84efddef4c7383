//! A song at any speed. As with a tape, that changes its tempo and its pitch together.

use super::sequencer::Sequencer;
use crate::RATE;
use crate::dsp::resample::{Kernel, MAX_TAPS};
use crate::dsp::{BLOCK, Block, SILENCE};
use jamjack_assets::song::{MAX_FRAMES, Score};

/// Synthesis costs in proportion to speed.
pub const MAX_SPEED: f32 = 2.0;
/// The samples kept from before the one being read.
const HISTORY: usize = MAX_TAPS / 2;

pub struct Varispeed {
    sequencer: Sequencer,
    looped: bool,
    /// What has been synthesised and not yet left behind, for each side.
    sides: [Vec<f32>; 2],
    fraction: f64,
    /// The frames of silence that are yet to come before the song.
    lead_in: f64,
    /// Where in the score the listener is.
    frame: f64,
    ended: bool,
}

impl Varispeed {
    /// If `looped`, a song that repeats does so. Before 0 `seconds` it is silent.
    pub fn new(score: &Score, looped: bool, seconds: f64, tempo: f32) -> Self {
        let frame = (seconds * f64::from(RATE)).round();
        let frame = if looped { score.wrap(frame) } else { frame };
        let side = |()| {
            let mut samples = Vec::with_capacity(2 * MAX_TAPS + 4 * BLOCK);
            samples.resize(HISTORY, 0.0);
            samples
        };
        let sequencer = Sequencer::new(score, looped, (frame as u32).min(2 * MAX_FRAMES), tempo);
        Self {
            sequencer,
            looped,
            sides: [(); 2].map(side),
            fraction: 0.0,
            lead_in: -frame,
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

    /// `tempo` slows its notes, and keeps their pitch.
    pub fn read(&mut self, score: &Score, speed: f32, tempo: f32) -> Block {
        let step = f64::from(speed.min(MAX_SPEED));
        let kernel = Kernel::for_step(step);
        let end = self.fraction + step * BLOCK as f64;
        while self.sides[0].len() < HISTORY + end as usize + kernel.taps() - kernel.lead() {
            let (block, frames) = match ((self.lead_in / f64::from(tempo)) as usize).min(BLOCK) {
                0 => (self.sequencer.read(score, tempo), BLOCK),
                frames => (SILENCE, frames),
            };
            self.lead_in -= frames as f64 * f64::from(tempo);
            for (side, samples) in self.sides.iter_mut().enumerate() {
                samples.extend(block[..frames].iter().map(|frame| frame[side]));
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
    let mut sequencer = Sequencer::new(score, false, 0, 1.0);
    let mut stereo = Vec::with_capacity(2 * (score.frames as usize + BLOCK));
    while stereo.len() < samples && (score.loop_start.is_some() || !sequencer.has_ended(score)) {
        stereo.extend(sequencer.read(score, 1.0).as_flattened());
    }
    stereo.truncate(samples);
    stereo
}
