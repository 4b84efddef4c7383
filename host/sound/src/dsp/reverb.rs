//! A room, as a feedback delay network, and an echo that bounces from side to side.

use super::filter::Filter;
use super::{FLOOR, Frame, HZ, decay_factor};

/// Lengths in frames. They are primes, so that their repeats seldom coincide.
const LINES: [usize; 8] = [1427, 1783, 2111, 2539, 2903, 3361, 3793, 4289];
const DIFFUSERS: [[usize; 4]; 2] = [[149, 263, 431, 691], [167, 283, 397, 733]];
const DIFFUSION: f32 = 0.62;
/// The part of the highest frequencies that a wall reflects.
const BRIGHTNESS: f32 = 0.68;

struct Delay {
    samples: Vec<f32>,
    at: usize,
}

impl Delay {
    fn new(frames: usize) -> Self {
        Self {
            samples: vec![0.0; frames.max(1)],
            at: 0,
        }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.at] = sample + FLOOR;
        self.at = if self.at + 1 == self.samples.len() {
            0
        } else {
            self.at + 1
        };
    }

    /// Smears a click in time without colouring it.
    fn diffuse(&mut self, input: f32) -> f32 {
        let delayed = self.oldest();
        let stored = input + DIFFUSION * delayed;
        self.push(stored);
        delayed - DIFFUSION * stored
    }
}

pub struct Reverb {
    /// Bass in a reverb is only mud.
    low_cuts: [Filter; 2],
    diffusers: [[Delay; 4]; 2],
    lines: [Delay; 8],
    losses: [f32; 8],
    damped: [f32; 8],
    gain: f32,
}

impl Reverb {
    /// A room in which sound takes `seconds` to die away.
    pub fn new(seconds: f32) -> Self {
        let mut reverb = Self {
            low_cuts: [Filter::new(140.0), Filter::new(140.0)],
            diffusers: DIFFUSERS.map(|side| side.map(Delay::new)),
            lines: LINES.map(Delay::new),
            losses: [0.0; 8],
            damped: [0.0; 8],
            gain: 0.0,
        };
        reverb.resize(seconds);
        reverb
    }

    pub fn resize(&mut self, seconds: f32) {
        self.losses = LINES.map(|frames| decay_factor(seconds).powi(frames as i32));
        // A long room stores more energy; this keeps it about as loud as a short one.
        self.gain = 0.6 * (1.0 - self.losses[3] * self.losses[3]).sqrt();
    }

    /// The room's answer alone, without the input.
    pub fn process(&mut self, input: Frame) -> Frame {
        let input = [0, 1].map(|side| {
            let cut = self.low_cuts[side].high(input[side]);
            self.diffusers[side]
                .iter_mut()
                .fold(cut, |sample, delay| delay.diffuse(sample))
        });
        let heard: [f32; 8] = std::array::from_fn(|line| self.lines[line].oldest());
        let mut mixed: [f32; 8] = std::array::from_fn(|line| {
            self.damped[line] += (heard[line] - self.damped[line]) * BRIGHTNESS;
            self.damped[line] * self.losses[line] / 8f32.sqrt()
        });
        // Three rounds of sums and differences are a Hadamard matrix: each line feeds all the others.
        for _ in 0..3 {
            let [a, b, c, d, e, f, g, h] = mixed;
            mixed = [a + b, c + d, e + f, g + h, a - b, c - d, e - f, g - h];
        }
        for (index, line) in self.lines.iter_mut().enumerate() {
            line.push(mixed[index] + input[index % 2]);
        }
        let [a, b, c, d, e, f, g, h] = heard;
        [(a - c + f - h) * self.gain, (b - d - e + g) * self.gain]
    }
}

pub struct Echo {
    sides: [Delay; 2],
    feedback: f32,
    damped: f32,
}

impl Echo {
    pub fn new(seconds: f32, feedback: f32) -> Self {
        Self {
            sides: [(); 2].map(|()| Delay::new((seconds * HZ) as usize)),
            feedback,
            damped: 0.0,
        }
    }

    /// The repeats alone, without the input.
    pub fn process(&mut self, input: f32) -> Frame {
        let [left, right] = [self.sides[0].oldest(), self.sides[1].oldest()];
        self.damped += (input + right * self.feedback - self.damped) * 0.45;
        self.sides[0].push(self.damped);
        self.sides[1].push(left * self.feedback);
        [left + 0.3 * right, right + 0.3 * left]
    }
}
