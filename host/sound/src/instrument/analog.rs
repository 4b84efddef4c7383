//! The instruments that are oscillators through a filter: the chip waves, the bass and the pad.

use super::Note;
use super::{Instrument, Track, frequency};
use crate::dsp::filter::Filter;
use crate::dsp::oscillator::{Oscillator, Wave};
use crate::dsp::{Frame, HZ, Noise, ratio};
use std::f32::consts::TAU;

/// Semitones by which the pad's saws are out of tune: two on the left, then two on the right.
const PAD_DETUNE: [f32; 4] = [-0.09, 0.04, -0.03, 0.1];
/// Vibrato grows over this many seconds, as a player's does.
const VIBRATO_ONSET: f32 = 0.25;

pub struct Analog {
    track: Track,
    key: f32,
    from: f32,
    velocity: f32,
    oscillators: [Oscillator; 4],
    filters: [Filter; 2],
    frames: u32,
}

impl Analog {
    pub fn new(track: &Track, note: &Note, seed: u32) -> Self {
        let mut noise = Noise::new(seed);
        let oscillators = std::array::from_fn(|index| match (track.instrument, index) {
            (Instrument::Pad, _) => Oscillator::new(Wave::Saw, noise.sample().abs(), 0),
            (Instrument::Saw, _) | (Instrument::Bass, 0) => Oscillator::new(Wave::Saw, 0.0, 0),
            (Instrument::Square, _) => Oscillator::new(Wave::Square, 0.0, 0),
            (Instrument::Triangle, _) => Oscillator::new(Wave::Triangle, 0.0, 0),
            (Instrument::Noise, _) => Oscillator::new(Wave::Noise, 0.0, seed),
            _ => Oscillator::new(Wave::Sine, 0.0, 0),
        });
        Self {
            track: track.clone(),
            key: note.key.into(),
            from: note.from.into(),
            velocity: f32::from(note.velocity) / 100.0,
            oscillators,
            filters: Default::default(),
            frames: 0,
        }
    }

    pub fn fill(&mut self, out: &mut [Frame]) {
        let track = &self.track;
        let time = self.frames as f32 / HZ;
        self.frames += out.len() as u32;
        let slide = (self.from - self.key) * (1.0 - time / track.glide).max(0.0);
        let vibrato = track.vibrato
            * (time / VIBRATO_ONSET).min(1.0)
            * (TAU * track.vibrato_rate * time).sin();
        let pitch = frequency(self.key + slide + vibrato);
        let [first, second, ..] = &mut self.oscillators;
        let [left, right] = &mut self.filters;
        match track.instrument {
            Instrument::Pad => {
                let cutoff =
                    (900.0 + 2.0 * pitch) * track.brightness * (1.0 + 0.2 * (1.3 * time).sin());
                left.tune(cutoff, track.resonance);
                right.tune(cutoff, track.resonance);
                for (oscillator, detune) in self.oscillators.iter_mut().zip(PAD_DETUNE) {
                    oscillator.tune(pitch * ratio(detune), 0.5);
                }
                for frame in out {
                    let [a, b, c, d] = self.oscillators.each_mut().map(Oscillator::next);
                    *frame = [
                        left.low(a + 0.7 * b + 0.3 * c),
                        right.low(d + 0.7 * c + 0.3 * b),
                    ];
                }
            }
            Instrument::Bass => {
                let bite = 2200.0 * self.velocity * (-(time / 0.09).min(20.0)).exp();
                left.tune(
                    (300.0 + 3.0 * pitch + bite) * track.brightness,
                    0.25 + 0.7 * track.resonance,
                );
                first.tune(pitch, 0.5);
                second.tune(pitch, 0.5);
                out.fill_with(|| [left.low(first.next()) + 0.4 * second.next(); 2]);
            }
            _ => {
                left.tune(
                    9000.0 * track.brightness * track.brightness + pitch,
                    track.resonance,
                );
                first.tune(pitch, track.duty);
                out.fill_with(|| [left.low(first.next()); 2]);
            }
        }
    }
}
