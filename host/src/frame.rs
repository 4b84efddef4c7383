//! The draw list in shared memory, and the checked copy of its headers that the renderer works from.

use crate::linux::{Handle, SharedMemory};
use crate::overdraw;
use jamjack_abi::draw::{Batch, DrawTarget, FrameHeader, Record, Region};
use jamjack_api::glam::Vec2;
use std::io;

pub const MAX_RECORDS: usize = 1 << 21;
pub const MAX_BATCHES: usize = 1 << 15;
pub const MAX_REGIONS: usize = 1 << 16;
/// How many times over a frame may cover the screen. A game can change its records after this is
/// checked, so the renderer has a limit of its own.
const MAX_OVERDRAW: f32 = 2000.0;

const BATCHES_AT: usize = 4096;
const REGIONS_AT: usize = BATCHES_AT + MAX_BATCHES * size_of::<Batch>();
const RECORDS_AT: usize = REGIONS_AT + MAX_REGIONS * size_of::<Region>();

/// Where a game draws.
pub struct DrawMemory(pub SharedMemory);

impl DrawMemory {
    pub fn new() -> io::Result<Self> {
        SharedMemory::new(RECORDS_AT + MAX_RECORDS * size_of::<Record>()).map(Self)
    }

    /// The runner's side of memory that the host made.
    pub fn open(handle: Handle) -> io::Result<Self> {
        SharedMemory::open(handle).map(Self)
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

    /// Copies out and checks what a game of this logical size has drawn at this resolution.
    pub fn read(&self, screen: Vec2, resolution: f32) -> Result<Frame, String> {
        let header: FrameHeader = self.0.slice(0, 1)[0];
        let [records, batches, regions] =
            [header.records, header.batches, header.regions].map(|count| count as usize);
        if records > MAX_RECORDS || batches > MAX_BATCHES || regions > MAX_REGIONS {
            return Err("its draw list claims to hold more than there is room for".into());
        }
        let (batches, regions) = (
            self.0.slice(BATCHES_AT, batches).to_vec(),
            self.0.slice(REGIONS_AT, regions).to_vec(),
        );
        let frame = Frame {
            header,
            batches,
            regions,
            resolution,
        };
        frame.check(self.records(&frame), screen)?;
        Ok(frame)
    }

    /// The records of the frame that was read last. They are only ever uploaded, never trusted.
    pub fn records(&self, frame: &Frame) -> &[Record] {
        self.0.slice(RECORDS_AT, frame.header.records as usize)
    }
}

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
    /// Whether the renderer can be given it, with these records.
    pub fn check(&self, records: &[Record], screen: Vec2) -> Result<(), String> {
        let ends = self.batches.iter().map(|batch| batch.end);
        if !ends.clone().is_sorted() || ends.max().unwrap_or(0) != self.header.records {
            return Err("the batches of its draw list do not match the records".into());
        }
        if records.len() as f32 > MAX_OVERDRAW
            && overdraw::estimate(self, 0, records, screen, 32) > MAX_OVERDRAW
            && overdraw::each(self, 0, records, screen).sum::<f32>() > MAX_OVERDRAW
        {
            return Err(format!(
                "one frame covers the screen more than {MAX_OVERDRAW} times over"
            ));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use jamjack_abi::draw::kind;
    use jamjack_api::glam::{Affine2, vec2};

    fn check(ends: &[u32], records: &[Record]) -> Result<(), String> {
        let transform = Affine2::IDENTITY.to_cols_array();
        let batches = ends
            .iter()
            .map(|&end| Batch {
                end,
                transform,
                kind: kind::MIXED,
                ..Batch::default()
            })
            .collect();
        let header = FrameHeader {
            records: records.len() as u32,
            ..FrameHeader::default()
        };
        Frame {
            header,
            batches,
            ..Frame::default()
        }
        .check(records, vec2(100.0, 100.0))
    }

    #[test]
    fn batches_must_tile_the_records() {
        let records = [Record::default(); 4];
        assert_eq!(check(&[1, 1, 4], &records), Ok(()));
        for ends in [&[][..], &[3], &[5], &[4, 2], &[3, 2, 4]] {
            assert!(check(ends, &records).is_err(), "{ends:?}");
        }
    }

    #[test]
    fn only_a_flood_of_huge_quads_is_refused() {
        let square = |half: f32| Record {
            b: [half; 2],
            tag: kind::BOX,
            ..Record::default()
        };
        let mut records = vec![square(1.0); 100_000];
        records[..1000].fill(square(1e9));
        assert_eq!(check(&[100_000], &records), Ok(()));
        assert!(
            check(&[100_000], &vec![square(50.0); 100_000])
                .unwrap_err()
                .contains("times over")
        );
    }
}
