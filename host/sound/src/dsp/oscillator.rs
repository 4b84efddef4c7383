//! The chip waves, read from tables that hold no harmonic high enough to alias.

use super::{HZ, Noise};
use serde::Deserialize;
use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

const SIZE: usize = 2048;
/// The harmonics in each table, about half an octave apart.
const HARMONICS: [usize; 18] = [
    1, 2, 3, 4, 6, 8, 11, 16, 23, 32, 45, 64, 90, 128, 181, 256, 362, 512,
];
/// A harmonic up to here folds back above 22 kHz, where nobody hears it.
const HIGHEST: f32 = 26_000.0;
/// Noise takes this many new values in a period.
const NOISE_STEPS: f32 = 16.0;

/// One period, and its first sample again.
type Table = [f32; SIZE + 1];

/// A saw and a triangle for each count of harmonics.
static TABLES: LazyLock<Vec<[Table; 2]>> = LazyLock::new(|| {
    let sine: [f32; SIZE] = std::array::from_fn(|index| (TAU * index as f32 / SIZE as f32).sin());
    let mut saw = [0.0; SIZE + 1];
    let mut triangle = [0.0; SIZE + 1];
    let mut tables = Vec::new();
    for harmonic in 1..=HARMONICS[HARMONICS.len() - 1] {
        let angle = PI * harmonic as f32;
        let in_saw = 2.0 / angle;
        let in_triangle = [0.0, 8.0, 0.0, -8.0][harmonic % 4] / (angle * angle);
        for index in 0..=SIZE {
            saw[index] += in_saw * sine[index * harmonic % SIZE];
            triangle[index] += in_triangle * sine[index * harmonic % SIZE];
        }
        if HARMONICS.contains(&harmonic) {
            tables.push([saw, triangle]);
        }
    }
    tables
});

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Wave {
    Square,
    Triangle,
    Saw,
    Sine,
    Noise,
}

#[derive(Clone)]
pub struct Oscillator {
    wave: Wave,
    table: &'static Table,
    /// A period is the whole range of a `u32`.
    phase: u32,
    step: u32,
    duty: u32,
    scale: f32,
    noise: Noise,
    held: f32,
}

impl Oscillator {
    /// Silent until it is tuned. `phase` is in periods.
    pub fn new(wave: Wave, phase: f32, seed: u32) -> Self {
        let noise = Noise::new(seed);
        Self {
            wave,
            table: &TABLES[0][0],
            phase: turns(phase),
            step: 0,
            duty: 0,
            scale: 0.0,
            noise,
            held: 0.0,
        }
    }

    /// `duty` is the part of a period for which a square wave is high.
    pub fn tune(&mut self, frequency: f32, duty: f32) {
        let fitting = HARMONICS.partition_point(|&count| count as f32 * frequency <= HIGHEST);
        let level = if self.wave == Wave::Sine {
            0
        } else {
            fitting.saturating_sub(1)
        };
        self.table = &TABLES[level][usize::from(self.wave == Wave::Triangle)];
        self.step = turns(
            frequency / HZ
                * if self.wave == Wave::Noise {
                    NOISE_STEPS
                } else {
                    1.0
                },
        );
        self.duty = turns(duty);
        self.scale = match self.wave {
            _ if fitting == 0 => 0.0,
            Wave::Sine => PI / 2.0,
            _ => 1.0,
        };
    }

    #[inline]
    pub fn next(&mut self) -> f32 {
        let (phase, wrapped) = self.phase.overflowing_add(self.step);
        self.phase = phase;
        match self.wave {
            Wave::Noise => {
                if wrapped {
                    self.held = self.noise.sample();
                }
                self.held
            }
            // The difference of two saws is a pulse with no constant offset.
            Wave::Square => {
                (self.read(phase) - self.read(phase.wrapping_sub(self.duty))) * self.scale
            }
            _ => self.read(phase) * self.scale,
        }
    }

    fn read(&self, phase: u32) -> f32 {
        const SHIFT: u32 = 32 - SIZE.ilog2();
        let index = (phase >> SHIFT) as usize;
        let between = (phase % (1 << SHIFT)) as f32 / (1 << SHIFT) as f32;
        self.table[index] + (self.table[index + 1] - self.table[index]) * between
    }
}

fn turns(periods: f32) -> u32 {
    (periods * u32::MAX as f32) as u32
}
