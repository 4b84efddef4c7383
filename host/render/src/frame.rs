//! A frame's draw list, as the renderer takes it.

use jamjack_abi::draw::{Batch, FrameHeader, Region};
use std::ops::Range;

pub const MAX_RECORDS: usize = 1 << 21;
pub const MAX_BATCHES: usize = 1 << 15;
pub const MAX_REGIONS: usize = 1 << 16;

/// All of a frame but its records.
#[derive(Clone, Default)]
pub struct Frame {
    pub header: FrameHeader,
    /// Their ends rise, and the last is the count of records.
    pub batches: Vec<Batch>,
    pub regions: Vec<Region>,
    /// The pixels to a logical one that its glyphs were chosen for.
    pub resolution: f32,
}

impl Frame {
    /// Each batch, with the indices of its records.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (&Batch, Range<usize>)> {
        let mut start = 0;
        self.batches.iter().map(move |batch| {
            (
                batch,
                std::mem::replace(&mut start, batch.end as usize)..batch.end as usize,
            )
        })
    }

    /// The index of each batch that has any of `records`, with those that it has.
    pub(crate) fn runs_within(
        &self,
        records: Range<usize>,
    ) -> impl Iterator<Item = (usize, Range<usize>)> {
        let earlier = self
            .batches
            .partition_point(|batch| batch.end as usize <= records.start);
        let mut start = records.start;
        self.batches[earlier..]
            .iter()
            .zip(earlier..)
            .map_while(move |(batch, index)| {
                let end = records.end.min(batch.end as usize);
                (start < records.end).then(|| (index, std::mem::replace(&mut start, end)..end))
            })
    }
}
