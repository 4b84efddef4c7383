//! The draw list in shared memory, and the checked copy of its headers that the renderer works from.

use crate::linux::{Handle, SharedMemory};
use jamjack_abi::draw::{
    Batch, DrawTarget, FrameHeader, KIND_MASK, LENGTH_STEPS, PAYLOAD, Record, Region, kind,
};
use jamjack_api::glam::{Affine2, Vec2, vec2};
use std::hash::{BuildHasher, RandomState};
use std::io;

pub const MAX_RECORDS: usize = 1 << 21;
pub const MAX_BATCHES: usize = 1 << 15;
pub const MAX_REGIONS: usize = 1 << 16;
/// How many times over a frame may cover the screen. Far past this, a driver would stall for minutes.
const MAX_OVERDRAW: f32 = 2000.0;
const OVERDRAW_SAMPLES: usize = 32;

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

    /// Copies out and checks what a game of this logical size has drawn.
    pub fn read(&self, screen: Vec2) -> Result<Frame, String> {
        let header: FrameHeader = self.0.slice(0, 1)[0];
        let [records, batches, regions] =
            [header.records, header.batches, header.regions].map(|count| count as usize);
        if records > MAX_RECORDS || batches > MAX_BATCHES || regions > MAX_REGIONS {
            return Err("its draw list claims to hold more than there is room for".into());
        }
        let (batches, regions) =
            (self.0.slice(BATCHES_AT, batches).to_vec(), self.0.slice(REGIONS_AT, regions).to_vec());
        let frame = Frame { header, batches, regions };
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
}

impl Frame {
    fn check(&self, records: &[Record], screen: Vec2) -> Result<(), String> {
        let ends = self.batches.iter().map(|batch| batch.end);
        if !ends.clone().is_sorted() || ends.max().unwrap_or(0) != self.header.records {
            return Err("the batches of its draw list do not match the records".into());
        }
        let screens = |index: usize| {
            let batch = &self.batches[self.batches.partition_point(|batch| batch.end as usize <= index)];
            let zoom = Affine2::from_cols_array(&batch.transform).matrix2.determinant().abs();
            // A NaN counts as a whole screen.
            (self.area(records[index], zoom) / screen.element_product()).min(1.0)
        };
        // Measuring every record would cost as much as drawing them, so a sample that the game cannot
        // predict decides whether to.
        if records.len() as f32 > MAX_OVERDRAW {
            let dice = RandomState::new();
            let sample: f32 =
                (0..OVERDRAW_SAMPLES).map(|n| screens(dice.hash_one(n) as usize % records.len())).sum();
            let estimate = sample / OVERDRAW_SAMPLES as f32 * records.len() as f32;
            if estimate > MAX_OVERDRAW && (0..records.len()).map(screens).sum::<f32>() > MAX_OVERDRAW {
                return Err(format!("one frame covers the screen more than {MAX_OVERDRAW} times over"));
            }
        }
        Ok(())
    }

    /// Roughly the area of a record's quad, under a transform that multiplies areas by `zoom`.
    fn area(&self, Record { a, b, c, d, tag, .. }: Record, zoom: f32) -> f32 {
        let (a, b) = (Vec2::from(a), Vec2::from(b));
        let length = |packed: u32| f32::from(packed as u16) / LENGTH_STEPS;
        let region = || {
            let found = self.regions.get(usize::from((tag >> PAYLOAD) as u16));
            found.map_or(0.0, |Region { rect, .. }| f32::from(rect[2]) * f32::from(rect[3]))
        };
        zoom * match tag & KIND_MASK {
            kind::SPRITE => b.element_product().abs() * region(),
            kind::GLYPH => region() / zoom,
            kind::LINE => {
                let breadth = c.abs() + 2.0 * length(d) + 1.0;
                (a.distance(b) + breadth) * breadth
            }
            kind::BOX | kind::GRADIENT => 4.0 * (b.abs() + length(tag >> PAYLOAD)).element_product(),
            kind::ARC => 4.0 * (b.x.abs() + length(tag >> PAYLOAD)).powi(2),
            _ => (b - a).perp_dot(vec2(c, f32::from_bits(d)) - a).abs(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(ends: &[u32], records: &[Record]) -> Result<(), String> {
        let transform = Affine2::IDENTITY.to_cols_array();
        let batches = ends.iter().map(|&end| Batch { end, transform, ..Batch::default() }).collect();
        let header = FrameHeader { records: records.len() as u32, ..FrameHeader::default() };
        Frame { header, batches, regions: Vec::new() }.check(records, vec2(100.0, 100.0))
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
        let square = |half: f32| Record { b: [half; 2], tag: kind::BOX, ..Record::default() };
        let mut records = vec![square(1.0); 100_000];
        records[..1000].fill(square(1e9));
        assert_eq!(check(&[100_000], &records), Ok(()));
        assert!(check(&[100_000], &vec![square(50.0); 100_000]).unwrap_err().contains("times over"));
    }
}
