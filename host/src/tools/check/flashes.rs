//! Watches frames for flashing that can cause seizures: more than three flashes in a second, over more than
//! a quarter of the screen. A flash is a rise and a fall in luminance, or in saturated red.

use jamjack_api::TICKS_PER_SECOND;
use jamjack_assets::Pixels;
use std::sync::LazyLock;

/// The size that frames are given at.
pub const SIZE: [u32; 2] = [128, 72];
/// The screen is judged in squares of this many pixels a side, so that small things do not count.
const CELL: usize = 8;
const COLUMNS: usize = SIZE[0] as usize / CELL;
const CELLS: usize = COLUMNS * (SIZE[1] as usize / CELL);
const MAX_SWINGS: u32 = 6;
const LAST_SECOND: u64 = (1 << TICKS_PER_SECOND) - 1;
/// The least change in luminance, and in redness, that counts.
const STEPS: [f32; 2] = [0.1, 20.0 / 320.0];
/// Changes above this luminance do not count.
const GLARE: f32 = 0.9;

static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    })
});

/// One measure of one cell over time.
#[derive(Clone, Copy, Default)]
struct Signal {
    /// The furthest that it has gone since it last turned.
    extreme: Option<f32>,
    rising: Option<bool>,
    /// A bit for each recent tick, set if it turned then.
    swings: u64,
}

impl Signal {
    /// Returns whether it is flashing.
    fn add(&mut self, level: f32, step: f32) -> bool {
        let change = level - *self.extreme.get_or_insert(level);
        let onward = self.rising == Some(change > 0.0);
        let turned = !onward && change.abs() >= step;
        if onward || turned {
            self.extreme = Some(level);
            self.rising = Some(change > 0.0);
        }
        self.swings = (self.swings << 1 | u64::from(turned)) & LAST_SECOND;
        self.swings.count_ones() > MAX_SWINGS
    }
}

pub struct Flashes([[Signal; 2]; CELLS]);

impl Flashes {
    pub fn new() -> Self {
        Self([[Signal::default(); 2]; CELLS])
    }

    /// Takes the next tick's frame. If that makes it unsafe, returns the share of the screen that flashes.
    pub fn add(&mut self, frame: &Pixels) -> Option<f32> {
        let mut sums = [[0.0; 3]; CELLS];
        let linear = &*LINEAR;
        for (index, [r, g, b, _]) in frame.rgba.as_chunks().0.iter().enumerate() {
            let (x, y) = (index % SIZE[0] as usize, index / SIZE[0] as usize);
            let sum = &mut sums[y / CELL * COLUMNS + x / CELL];
            *sum = [
                sum[0] + linear[*r as usize],
                sum[1] + linear[*g as usize],
                sum[2] + linear[*b as usize],
            ];
        }
        let mut flashing = 0;
        for ([light, red], sum) in self.0.iter_mut().zip(sums) {
            let [r, g, b] = sum.map(|sum| sum / (CELL * CELL) as f32);
            let luminance = (0.2126 * r + 0.7152 * g + 0.0722 * b).min(GLARE);
            let redness = if r >= 0.8 * (r + g + b) {
                r - g - b
            } else {
                0.0
            };
            flashing += usize::from(light.add(luminance, STEPS[0]) | red.add(redness, STEPS[1]));
        }
        (flashing * 4 > CELLS).then_some(flashing as f32 / CELLS as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether it is unsafe for `rows` of a black screen to be `color` for half of each `period`.
    fn is_unsafe(color: [u8; 4], period: u32, rows: usize) -> bool {
        let mut flashes = Flashes::new();
        (0..200).any(|tick| {
            let mut rgba = if tick % period < period / 2 {
                color.repeat(rows * SIZE[0] as usize)
            } else {
                Vec::new()
            };
            rgba.resize((SIZE[0] * SIZE[1] * 4) as usize, 0);
            flashes.add(&Pixels { size: SIZE, rgba }).is_some()
        })
    }

    #[test]
    fn only_fast_large_and_strong_flashes_are_unsafe() {
        let white = [255; 4];
        let dim = [70, 70, 70, 255];
        let red = [120, 0, 0, 255];
        assert!(is_unsafe(white, 2, 72) && is_unsafe(white, 16, 24) && is_unsafe(red, 10, 72));
        assert!(!is_unsafe(white, 20, 72), "three a second is allowed");
        assert!(!is_unsafe(white, 4, 16) && !is_unsafe(dim, 4, 72));
    }
}
