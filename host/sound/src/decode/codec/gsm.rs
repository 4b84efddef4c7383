//! GSM 06.10 as a WAV file holds it. The arithmetic is that of the standard's section 4.3.

use super::{Decoder, Planes};
use symphonia::core::io::{BitReaderRtl, ReadBitsRtl};

/// A block is two of the standard's frames.
pub const BLOCK_BYTES: usize = 65;
pub const BLOCK_FRAMES: usize = 2 * FRAME;
const FRAME: usize = 160;
const SUBFRAME: usize = 40;
const MAX_LAG: usize = 120;

/// For each log-area ratio: its width in bits, and the standard's `B` and `INVA`.
const RATIO_CODING: [(u32, i16, i16); 8] = [
    (6, 0, 13107),
    (6, 0, 13107),
    (5, 2048, 13107),
    (5, -2560, 13107),
    (4, 94, 19223),
    (4, -1792, 17476),
    (3, -341, 31454),
    (3, -1144, 29708),
];
const PITCH_GAINS: [i16; 4] = [3277, 11469, 21299, 32767];
const DE_EMPHASIS: i16 = 28180;

pub struct Gsm {
    /// The last frame's log-area ratios.
    ratios: [i16; 8],
    lag: usize,
    /// The latest excitation, and then the frame that is being made.
    excitation: [i16; MAX_LAG + FRAME],
    lattice: [i16; 9],
    last_sample: i16,
}

impl Decoder for Gsm {
    fn decode(&mut self, packet: &[u8], planes: &mut Planes) -> Option<()> {
        let mut reader = BitReaderRtl::new(packet);
        let mut bits = |count| reader.read_bits_leq32(count).unwrap_or(0) as i16;
        let mut samples = Vec::with_capacity(BLOCK_FRAMES);
        for _ in 0..2 {
            let ratios = RATIO_CODING.map(|(width, offset, scale)| {
                let code = (bits(width) - (1 << (width - 1))) << 10;
                let half = multiply(scale, code.saturating_sub(2 * offset));
                half.saturating_add(half)
            });
            self.excitation.copy_within(FRAME.., 0);
            for start in (MAX_LAG..MAX_LAG + FRAME).step_by(SUBFRAME) {
                self.excite(start, &mut bits);
            }
            self.synthesise(ratios, &mut samples);
        }
        *planes = vec![samples];
        Some(())
    }
}

impl Gsm {
    pub fn new() -> Self {
        Self {
            ratios: [0; 8],
            lag: SUBFRAME,
            excitation: [0; MAX_LAG + FRAME],
            lattice: [0; 9],
            last_sample: 0,
        }
    }

    /// Makes one subframe of excitation: an echo of what came before, with 13 pulses added.
    fn excite(&mut self, start: usize, bits: &mut impl FnMut(u32) -> i16) {
        let lag = bits(7) as usize;
        if (SUBFRAME..=MAX_LAG).contains(&lag) {
            self.lag = lag;
        }
        let gain = PITCH_GAINS[bits(2) as usize];
        for at in start..start + SUBFRAME {
            self.excitation[at] = multiply(gain, self.excitation[at - self.lag]);
        }
        let grid = bits(2) as usize;
        let (scale, shift) = pulse_scale(bits(6));
        for at in (start + grid..).step_by(3).take(13) {
            let pulse = multiply(scale, (2 * bits(3) - 7) << 12);
            let pulse = pulse.saturating_add((1 << shift) >> 1) >> shift;
            self.excitation[at] = self.excitation[at].saturating_add(pulse);
        }
    }

    /// Filters the frame's excitation, moving from the last frame's ratios to these in four steps.
    fn synthesise(&mut self, ratios: [i16; 8], samples: &mut Vec<f32>) {
        for (step, span) in [0..13, 13..27, 27..40, 40..FRAME].into_iter().enumerate() {
            let reflections: [i16; 8] = std::array::from_fn(|stage| {
                let old = self.ratios[stage];
                let new = ratios[stage];
                reflection(match step {
                    0 => (old >> 2) + (new >> 2) + (old >> 1),
                    1 => (old >> 1) + (new >> 1),
                    2 => (old >> 2) + (new >> 2) + (new >> 1),
                    _ => new,
                })
            });
            for at in span {
                let mut sample = self.excitation[MAX_LAG + at];
                for (stage, &reflection) in reflections.iter().enumerate().rev() {
                    let held = self.lattice[stage];
                    sample = sample.saturating_sub(multiply(reflection, held));
                    self.lattice[stage + 1] = held.saturating_add(multiply(reflection, sample));
                }
                self.lattice[0] = sample;
                self.last_sample = sample.saturating_add(multiply(self.last_sample, DE_EMPHASIS));
                samples.push(f32::from(self.last_sample.saturating_mul(2) & !7) / 32768.0);
            }
        }
        self.ratios = ratios;
    }
}

/// The factor and the right shift that a subframe's coded peak stands for.
fn pulse_scale(peak: i16) -> (i16, i16) {
    let mut exponent = ((peak >> 3) - 1).max(0);
    let mut mantissa = peak - (exponent << 3);
    while mantissa < 8 {
        mantissa = 2 * mantissa + 1;
        exponent -= 1;
    }
    (mantissa * 2048 + 2047, 6 - exponent)
}

fn reflection(ratio: i16) -> i16 {
    let size = match ratio.saturating_abs() {
        size @ ..11059 => size << 1,
        size @ ..20070 => size + 11059,
        size => (size >> 2).saturating_add(26112),
    };
    size * ratio.signum()
}

/// Of two fractions in 15 bits, rounded.
fn multiply(a: i16, b: i16) -> i16 {
    ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15).min(i16::MAX.into()) as i16
}
