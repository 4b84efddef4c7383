//! The last ten seconds of a game, as draw lists. Keeping one costs a copy, and never waits for the GPU.

use super::paintings::Paintings;
use jamjack_abi::draw::Record;
use jamjack_api::TICKS_PER_SECOND;
use jamjack_render::{Frame, Uploads};
use std::collections::VecDeque;
use std::sync::Arc;

const KEPT_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;
/// Twenty frames a second, which a GIF's hundredths of a second can time exactly.
const SPACING: u64 = 3;
/// Heavy frames are kept further apart, so that ten seconds always fit in this.
const MAX_BYTES: u64 = 48 << 20;

pub struct ClipFrame {
    pub frame: Frame,
    pub records: Vec<Record>,
    pub paintings: Paintings,
    /// How long it stands for.
    pub ticks: u64,
}

#[derive(Default)]
pub struct Clip {
    frames: VecDeque<Arc<ClipFrame>>,
    ticks: u64,
    last_tick: Option<u64>,
    paintings: Paintings,
}

impl Clip {
    /// Call it with every update, before the frame.
    pub fn follow(&mut self, uploads: &Uploads) {
        self.paintings.follow(uploads);
    }

    /// Keeps the frame that was drawn on `tick`, if another is due.
    pub fn offer(&mut self, tick: u64, frame: &Frame, records: &[Record]) {
        let bytes = size_of_val(records)
            + size_of_val(&frame.batches[..])
            + size_of_val(&frame.regions[..])
            + self.paintings.unshared_bytes();
        let spacing = (bytes as u64 * KEPT_TICKS).div_ceil(MAX_BYTES).max(SPACING);
        let passed = self.last_tick.map_or(spacing, |last| tick.abs_diff(last));
        if passed < spacing || spacing > KEPT_TICKS {
            return;
        }
        // A jump, as in a restart or a rewind, is a cut and not a long wait.
        let ticks = if passed > 2 * spacing {
            spacing
        } else {
            passed
        };
        self.frames.push_back(Arc::new(ClipFrame {
            frame: frame.clone(),
            records: records.into(),
            paintings: self.paintings.clone(),
            ticks,
        }));
        self.last_tick = Some(tick);
        self.ticks += ticks;
        while self.ticks > KEPT_TICKS
            && let Some(oldest) = self.frames.pop_front()
        {
            self.ticks -= oldest.ticks;
        }
    }

    /// Oldest first.
    pub fn frames(&self) -> VecDeque<Arc<ClipFrame>> {
        self.frames.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_ten_seconds_of_light_or_heavy_frames_within_its_memory() {
        for (count, frames) in [(10, 200), (100_000, 15)] {
            let mut clip = Clip::default();
            let records = vec![Record::default(); count];
            (0..2000).for_each(|tick| clip.offer(tick, &Frame::default(), &records));
            assert_eq!(clip.frames().len(), frames);
            assert!(clip.ticks > KEPT_TICKS * 9 / 10);
            assert!((frames * size_of_val(&records[..])) as u64 <= MAX_BYTES);
        }
    }
}
