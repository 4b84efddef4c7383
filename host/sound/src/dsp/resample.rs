//! Reading between samples, with a windowed sinc that also removes what would alias.

use std::f32::consts::PI;
use std::sync::LazyLock;

/// The widest that a kernel gets.
pub const MAX_TAPS: usize = 128;
const MIN_TAPS: usize = 32;
const PHASES: usize = 64;
const LANES: usize = 8;
const KERNELS_PER_OCTAVE: f32 = 4.0;

static KERNELS: LazyLock<Vec<Kernel>> = LazyLock::new(|| {
    (0..=16)
        .map(|index| Kernel::new((index as f32 / KERNELS_PER_OCTAVE).exp2()))
        .collect()
});

pub struct Kernel {
    taps: usize,
    /// A row of weights for each of `PHASES + 1` positions between two samples.
    rows: Vec<f32>,
}

impl Kernel {
    /// The kernel for a reader that advances `step` samples a frame.
    pub fn for_step(step: f64) -> &'static Self {
        let index = ((step as f32).log2() * KERNELS_PER_OCTAVE - 0.25).ceil() as usize;
        &KERNELS[index.min(KERNELS.len() - 1)]
    }

    fn new(stretch: f32) -> Self {
        let taps = ((MIN_TAPS as f32 * stretch) as usize)
            .next_multiple_of(LANES)
            .min(MAX_TAPS);
        let half = (taps / 2) as f32;
        let mut rows = Vec::with_capacity(taps * (PHASES + 1));
        for phase in 0..=PHASES {
            rows.extend((0..taps).map(|tap| {
                let angle = PI * (tap as f32 + 1.0 - half - phase as f32 / PHASES as f32);
                let blackman =
                    0.42 + 0.5 * (angle / half).cos() + 0.08 * (2.0 * angle / half).cos();
                if angle == 0.0 {
                    1.0 / stretch
                } else {
                    blackman * (angle / stretch).sin() / angle
                }
            }));
            let row = &mut rows[phase * taps..];
            let sum: f32 = row.iter().sum();
            row.iter_mut().for_each(|weight| *weight /= sum);
        }
        Self { taps, rows }
    }

    /// How many samples one frame is made from.
    pub fn taps(&self) -> usize {
        self.taps
    }

    /// How many samples of the window come before the one being read.
    pub fn lead(&self) -> usize {
        self.taps / 2 - 1
    }

    /// Fills `out` from `window`, starting `start` samples after `window[self.lead()]`, `step` apart.
    pub fn resample<'a>(
        &self,
        window: &[f32],
        start: f64,
        step: f64,
        out: impl Iterator<Item = &'a mut f32>,
    ) {
        if step == 1.0 && start == 0.0 {
            return out
                .zip(&window[self.lead()..])
                .for_each(|(out, sample)| *out = *sample);
        }
        for (out, frame) in out.zip(0..) {
            let position = start + step * f64::from(frame);
            let whole = position as u32;
            *out = self.read(
                &window[whole as usize..][..self.taps],
                (position - f64::from(whole)) as f32,
            );
        }
    }

    fn read(&self, window: &[f32], fraction: f32) -> f32 {
        let phase = ((fraction * PHASES as f32) as usize).min(PHASES - 1);
        let between = fraction * PHASES as f32 - phase as f32;
        let (early, late) = self.rows[phase * self.taps..][..2 * self.taps].split_at(self.taps);
        let weights = early
            .as_chunks::<LANES>()
            .0
            .iter()
            .zip(late.as_chunks::<LANES>().0);
        let mut sums = [0.0; LANES];
        for (samples, (early, late)) in window.as_chunks::<LANES>().0.iter().zip(weights) {
            for lane in 0..LANES {
                sums[lane] += samples[lane] * (early[lane] + (late[lane] - early[lane]) * between);
            }
        }
        sums.iter().sum()
    }
}
