//! The check that stands between a game's draw list and the renderer.

#![no_main]

use bytemuck::pod_collect_to_vec;
use jamjack_abi::draw::{Batch, FrameHeader, Record};
use jamjack_api::glam::vec2;
use jamjack_render::Frame;

libfuzzer_sys::fuzz_target!(|parts: (u16, &[u8], &[u8], &[u8])| {
    let (count, batches, regions, records) = parts;
    // Repeated, so that a short input can have enough records to be weighed.
    let some: Vec<Record> = pod_collect_to_vec(records);
    let records: Vec<_> = some
        .into_iter()
        .cycle()
        .take(usize::from(count) % 4096)
        .collect();
    let batches: Vec<Batch> = pod_collect_to_vec(batches);
    let header = FrameHeader {
        records: records.len() as u32,
        ..FrameHeader::default()
    };
    let frame = Frame {
        header,
        batches,
        regions: pod_collect_to_vec(regions),
        resolution: 1.0,
    };
    if jamjack_render::check(&frame, |index| records[index], vec2(320.0, 180.0)).is_ok() {
        // The renderer relies on this.
        let last = frame.batches.iter().fold(0, |start, batch| {
            start + records[start..batch.end as usize].len()
        });
        assert_eq!(last, records.len());
    }
});
