//! Things that are struck and ring, as a bank of decaying sine waves. The pluck and the bell are here.

use super::frequency;
use crate::dsp::{Frame, HZ, place};
use std::f32::consts::{PI, TAU};

const LANES: usize = 4;
pub const MAX_MODES: usize = 112;
const HIGHEST: f32 = 16_000.0;
/// A mode this weak is dropped, which also keeps its numbers from going subnormal.
const SPENT: f32 = 1e-4;
/// Where each lane sits around the note's own place. Neighbouring modes fall in different lanes, so the
/// beating between them moves across the stereo image.
const SPREAD: [f32; LANES] = [-1.0, 0.4, 1.0, -0.4];

/// Four complex numbers, each multiplied by its own `turn` every frame. They are laid out for SIMD.
#[derive(Clone, Copy, Default)]
struct ModeGroup {
    real: [f32; LANES],
    imaginary: [f32; LANES],
    turn_real: [f32; LANES],
    turn_imaginary: [f32; LANES],
}

pub struct Modes {
    groups: [ModeGroup; MAX_MODES / LANES],
    count: usize,
    /// For each side, the gain of each lane.
    gains: [[f32; LANES]; 2],
}

impl Modes {
    pub fn new(pan: f32, width: f32) -> Self {
        let gains = [0, 1].map(|side| SPREAD.map(|spread| place(pan + spread * width)[side]));
        Self {
            groups: [ModeGroup::default(); MAX_MODES / LANES],
            count: 0,
            gains,
        }
    }

    /// Adds a mode that falls by a factor of e `loss` times a second, if it can be heard and there is room.
    pub fn add(&mut self, frequency: f32, amplitude: f32, loss: f32, phase: f32) {
        if frequency > HIGHEST || amplitude.abs() < 5.0 * SPENT || self.count == MAX_MODES {
            return;
        }
        let group = &mut self.groups[self.count / LANES];
        let lane = self.count % LANES;
        let polar = |length: f32, angle: f32| (length * angle.cos(), length * angle.sin());
        (group.real[lane], group.imaginary[lane]) = polar(amplitude, phase);
        (group.turn_real[lane], group.turn_imaginary[lane]) =
            polar((-loss / HZ).exp(), TAU * frequency / HZ);
        self.count += 1;
    }

    pub fn fill(&mut self, out: &mut [Frame]) {
        let groups = &mut self.groups[..self.count.div_ceil(LANES)];
        for frame in out {
            let mut sums = [0.0; LANES];
            for group in groups.iter_mut() {
                let ModeGroup {
                    real,
                    imaginary,
                    turn_real,
                    turn_imaginary,
                } = *group;
                group.real = std::array::from_fn(|at| {
                    real[at] * turn_real[at] - imaginary[at] * turn_imaginary[at]
                });
                group.imaginary = std::array::from_fn(|at| {
                    real[at] * turn_imaginary[at] + imaginary[at] * turn_real[at]
                });
                sums = std::array::from_fn(|at| sums[at] + imaginary[at]);
            }
            *frame = self.gains.map(|gains| {
                (gains[0] * sums[0] + gains[2] * sums[2])
                    + (gains[1] * sums[1] + gains[3] * sums[3])
            });
        }
        self.drop_spent();
    }

    fn drop_spent(&mut self) {
        let mut live = self.count.div_ceil(LANES);
        for index in (0..live).rev() {
            let group = &mut self.groups[index];
            for (real, imaginary) in group.real.iter_mut().zip(&mut group.imaginary) {
                let keep = f32::from(real.abs() + imaginary.abs() > SPENT);
                (*real, *imaginary) = (*real * keep, *imaginary * keep);
            }
            if group.real == [0.0; LANES] && group.imaginary == [0.0; LANES] {
                live -= 1;
                self.groups.swap(index, live);
            }
        }
        self.count = live * LANES;
    }

    /// A string pulled aside near one end, as on a harp or a guitar.
    pub fn pluck(key: f32, force: f32) -> Self {
        let mut modes = Self::new(0.0, 0.2);
        let pitch = frequency(key);
        for number in (1..=32).map(|number| number as f32) {
            let partial = pitch * number * (1.0 + 2e-5 * number * number);
            let softness = 1.0 + (partial / (pitch + 5000.0 * force)).powi(2);
            let amplitude = 1.7 * (PI * number * 0.17).sin() / number.powf(1.3) / softness;
            modes.add(
                partial,
                amplitude,
                1.8 + partial / 260.0 + (partial / 1800.0).powi(2),
                0.0,
            );
        }
        modes
    }

    /// Tuned metal, between a celesta and a small bell. Each mode is a close pair, which shimmers.
    pub fn bell(key: f32, force: f32) -> Self {
        /// Frequency ratio, amplitude and loss.
        const PARTIALS: [(f32, f32, f32); 6] = [
            (1.0, 1.0, 1.3),
            (2.0, 0.3, 2.0),
            (3.01, 0.22, 3.2),
            (4.18, 0.3, 4.5),
            (5.43, 0.16, 8.0),
            (8.21, 0.14, 16.0),
        ];
        let mut modes = Self::new(0.0, 0.3);
        let pitch = frequency(key);
        for (ratio, amplitude, loss) in PARTIALS {
            let amplitude = amplitude * (force / 0.7).min(2.0).powf(0.5 * ratio.log2());
            let loss = loss * (pitch / 523.0).sqrt();
            modes.add(pitch * ratio, 0.75 * amplitude, loss, 0.0);
            modes.add(pitch * ratio + 0.9 * ratio, 0.25 * amplitude, loss, 0.0);
        }
        modes
    }
}
