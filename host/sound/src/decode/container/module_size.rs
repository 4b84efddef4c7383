//! How much a tracker module says that it holds. Its importer makes room for all that before reading any.

use crate::decode::bytes::{u16_le, u32_le};

/// Four times what trackers allow.
const MAX_INSTRUMENTS: u64 = 1024;
const MAX_CELLS: u64 = 1 << 21;
/// An empty cell takes no room in a file, so even a tiny one may have this many.
const FREE_CELLS: u64 = 1 << 18;
/// For cells, and for samples, which IT compresses to as little as a bit.
const MAX_PER_BYTE: u64 = 8;
/// A file that was cut short has fewer samples than it says.
const FREE_SAMPLES: u64 = 1 << 20;
/// What a pattern has unless it says otherwise.
const USUAL_ROWS: u64 = 64;

#[derive(Default)]
pub struct Claim {
    /// Rows times channels, over all patterns.
    cells: u64,
    samples: u64,
    instruments: u64,
}

impl Claim {
    pub fn is_in_proportion(&self, file: &[u8]) -> bool {
        let earned = MAX_PER_BYTE * file.len() as u64;
        self.instruments <= MAX_INSTRUMENTS
            && self.cells <= MAX_CELLS.min(FREE_CELLS + earned)
            && self.samples <= FREE_SAMPLES + earned
    }

    /// An XM's samples follow each other, so they come to no more than the file.
    pub fn of_xm(file: &[u8]) -> Self {
        let orders = short(file, 64);
        let channels = short(file, 68);
        let patterns = short(file, 70);
        let mut rows = USUAL_ROWS * orders.saturating_sub(patterns);
        let mut at = 60 + long(file, 60);
        for _ in 0..patterns {
            rows += short(file, at + 5).max(USUAL_ROWS);
            at += long(file, at) + short(file, at + 7);
        }
        Self {
            cells: rows * channels,
            samples: 0,
            instruments: short(file, 72),
        }
    }

    pub fn of_s3m(file: &[u8]) -> Self {
        const CHANNELS: u64 = 32;
        const PCM: u64 = 1;
        let table = 96 + short(file, 32);
        let instruments = (0..short(file, 34)).map(|number| 16 * short(file, table + 2 * number));
        let sampled = instruments.filter(|&at| short(file, at) & 0xff == PCM);
        Self {
            cells: short(file, 36) * USUAL_ROWS * CHANNELS,
            samples: sampled.map(|at| long(file, at + 16)).sum(),
            instruments: short(file, 34),
        }
    }

    pub fn of_it(file: &[u8]) -> Self {
        const CHANNELS: u64 = 64;
        const HAS_DATA: u64 = 1;
        let offsets = |table, count| (0..count).map(move |number| long(file, table + 4 * number));
        let sample_table = 192 + short(file, 32) + 4 * short(file, 34);
        let sample_count = short(file, 36);
        let samples = offsets(sample_table, sample_count);
        let samples = samples.filter(|&at| short(file, at + 18) & HAS_DATA != 0);
        let patterns = offsets(sample_table + 4 * sample_count, short(file, 38));
        let rows = patterns.map(|at| match at {
            0 => USUAL_ROWS,
            _ => short(file, at + 2),
        });
        Self {
            cells: rows.sum::<u64>() * CHANNELS,
            samples: samples.map(|at| long(file, at + 48)).sum(),
            instruments: short(file, 34),
        }
    }
}

/// 0 past the end of the file, as is [`long`].
fn short(file: &[u8], at: u64) -> u64 {
    let value = at.try_into().ok().and_then(|at| u16_le(file, at));
    value.unwrap_or(0).into()
}

fn long(file: &[u8], at: u64) -> u64 {
    let value = at.try_into().ok().and_then(|at| u32_le(file, at));
    value.unwrap_or(0).into()
}
