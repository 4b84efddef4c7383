//! A frame's draw list, as the renderer takes it.

use jamjack_abi::draw::{Batch, FrameHeader, Region};
use jamjack_assets::Pixels;
use std::collections::BTreeMap;

pub const MAX_RECORDS: usize = 1 << 21;
pub const MAX_BATCHES: usize = 1 << 15;
pub const MAX_REGIONS: usize = 1 << 16;

/// Pixels for the atlas, by image number.
pub type Pictures = BTreeMap<u32, Pixels>;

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
