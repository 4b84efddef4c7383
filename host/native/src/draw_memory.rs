//! The draw list, in memory that the host and a runner share.

use crate::os::{Handle, SharedMemory};
use jamjack_abi::draw::{Batch, DrawTarget, FrameHeader, Record, Region};
use jamjack_abi::wasm;
use jamjack_api::glam::Vec2;
use jamjack_render::{Frame, MAX_BATCHES, MAX_RECORDS, MAX_REGIONS};
use std::io;

const BATCHES_AT: usize = 4096;
const REGIONS_AT: usize = BATCHES_AT + MAX_BATCHES * size_of::<Batch>();
const RECORDS_AT: usize = REGIONS_AT + MAX_REGIONS * size_of::<Region>();
const BYTES: usize = RECORDS_AT + MAX_RECORDS * size_of::<Record>();

/// Where a game draws.
pub struct DrawMemory(pub SharedMemory);

impl DrawMemory {
    pub fn new() -> io::Result<Self> {
        SharedMemory::new(BYTES).map(Self)
    }

    /// The runner's side of memory that the host made.
    pub fn open(handle: Handle) -> io::Result<Self> {
        SharedMemory::open(handle, BYTES).map(Self)
    }

    /// What the runner hands to the game.
    pub fn target(&self) -> DrawTarget {
        DrawTarget {
            header: self.0.pointer(0, 1),
            records: self.0.pointer(RECORDS_AT, MAX_RECORDS),
            batches: self.0.pointer(BATCHES_AT, MAX_BATCHES),
            regions: self.0.pointer(REGIONS_AT, MAX_REGIONS),
            record_capacity: MAX_RECORDS as u32,
            batch_capacity: MAX_BATCHES as u32,
            region_capacity: MAX_REGIONS as u32,
        }
    }

    /// Copies in a wasm game's draw list, which lies within its `memory` and within the limits.
    pub fn copy_from(&mut self, list: &wasm::Frame, memory: &[u8]) {
        let header = &list.header;
        let part = |offset: u32, count: u32, size: usize| {
            &memory[offset as usize..][..count as usize * size]
        };
        self.0.write(0, bytemuck::bytes_of(header));
        self.0.write(
            BATCHES_AT,
            part(list.batches, header.batches, size_of::<Batch>()),
        );
        self.0.write(
            REGIONS_AT,
            part(list.regions, header.regions, size_of::<Region>()),
        );
        self.0.write(
            RECORDS_AT,
            part(list.records, header.records, size_of::<Record>()),
        );
    }

    /// Copies out and checks what a game of this logical size has drawn at this resolution.
    pub fn read(&self, screen: Vec2, resolution: f32) -> Result<Frame, String> {
        let header: FrameHeader = self.0.slice(0, 1)[0];
        jamjack_render::check_header(&header)?;
        let frame = Frame {
            header,
            batches: self.0.slice(BATCHES_AT, header.batches as usize).to_vec(),
            regions: self.0.slice(REGIONS_AT, header.regions as usize).to_vec(),
            resolution,
        };
        let records = self.records(&frame);
        jamjack_render::check(&frame, |index| records[index], screen)?;
        Ok(frame)
    }

    /// The records of the frame that was read last. They are only ever uploaded, never trusted.
    pub fn records(&self, frame: &Frame) -> &[Record] {
        self.0.slice(RECORDS_AT, frame.header.records as usize)
    }
}
