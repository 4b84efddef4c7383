//! The checks that stand between a game's draw list and the renderer.

use crate::frame::{Frame, MAX_BATCHES, MAX_RECORDS, MAX_REGIONS};
use crate::overdraw::{self, Canvas};
use jamjack_abi::draw::{FrameHeader, Record};
use jamjack_api::glam::Vec2;

/// How many times over a frame may cover the screen. A game can change its records after this is
/// checked, so the renderer has a limit of its own.
const MAX_OVERDRAW: f32 = 2000.0;

/// Whether the lists that a header claims fit in the room that a game is given.
pub fn check_header(header: &FrameHeader) -> Result<(), String> {
    let fits = header.records as usize <= MAX_RECORDS
        && header.batches as usize <= MAX_BATCHES
        && header.regions as usize <= MAX_REGIONS;
    if fits {
        Ok(())
    } else {
        Err("its draw list claims to hold more than there is room for".into())
    }
}

/// Whether the renderer can be given a frame. `record` gives each of its records, and is seldom asked for many.
pub fn check(frame: &Frame, record: impl Fn(usize) -> Record, screen: Vec2) -> Result<(), String> {
    let ends = frame.batches.iter().map(|batch| batch.end);
    if !ends.clone().is_sorted() || ends.max().unwrap_or(0) != frame.header.records {
        return Err("the batches of its draw list do not match the records".into());
    }
    let count = frame.header.records as usize;
    let canvas = |_: &_| Canvas {
        size: screen,
        weight: 1.0,
        margin: 0.0,
    };
    let share = |index| {
        overdraw::share(
            frame,
            index,
            &|index| (index < count).then(|| record(index)),
            &canvas,
        )
    };
    if count as f32 > MAX_OVERDRAW
        && overdraw::estimate(0..count, &share, 32) > MAX_OVERDRAW
        && (0..count).map(share).sum::<f32>() > MAX_OVERDRAW
    {
        return Err(format!(
            "one frame covers the screen more than {MAX_OVERDRAW} times over"
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use jamjack_abi::draw::{Batch, kind};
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
        super::check(
            &Frame {
                header,
                batches,
                ..Frame::default()
            },
            |index| records[index],
            vec2(100.0, 100.0),
        )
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
