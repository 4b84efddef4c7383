//! The memory that a wasm game draws into.

use super::offset_of;
use crate::embed::Surface;
use bytemuck::Pod;
use jamjack_abi::draw::{Batch, FrameHeader, Record, Region};
use jamjack_abi::wasm::{Frame, MAX_BATCHES, MAX_RECORDS, MAX_REGIONS};

const PAGE_SIZE: usize = 1 << 16;

pub struct DrawList {
    records: &'static mut [Record],
    batches: &'static mut [Batch],
    regions: &'static mut [Region],
    frame: Frame,
}

impl DrawList {
    pub fn new() -> Self {
        Self {
            records: fresh_pages(MAX_RECORDS),
            batches: fresh_pages(MAX_BATCHES),
            regions: fresh_pages(MAX_REGIONS),
            frame: Frame::default(),
        }
    }

    pub fn surface(&mut self) -> Surface<'_> {
        Surface {
            records: self.records,
            batches: self.batches,
            regions: self.regions,
        }
    }

    /// Describes what was drawn, for the host.
    pub fn finish(&mut self, header: FrameHeader) -> &Frame {
        self.frame = Frame {
            records: offset_of(self.records),
            batches: offset_of(self.batches),
            regions: offset_of(self.regions),
            header,
        };
        &self.frame
    }
}

/// Room for `count` values. The allocator would write zeros over all of it. New pages are zero
/// already, and take no physical memory until they are drawn into.
fn fresh_pages<T: Pod>(count: usize) -> &'static mut [T] {
    let pages = (count * size_of::<T>()).div_ceil(PAGE_SIZE);
    let first_page = std::arch::wasm32::memory_grow::<0>(pages);
    assert!(
        first_page != usize::MAX,
        "there is no memory left for the draw list"
    );
    let start = std::ptr::with_exposed_provenance_mut(first_page * PAGE_SIZE);
    // SAFETY: nothing else knows of these pages, memory never shrinks, and zeros are a valid `T`.
    unsafe { std::slice::from_raw_parts_mut(start, count) }
}
