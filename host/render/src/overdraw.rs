//! Roughly how much of the screen records cover, which is what they cost a renderer.
//!
//! Each function takes a frame whose batches tile its records, and some of those from the index `first` on.

use crate::Frame;
use jamjack_abi::draw::{KIND_MASK, LENGTH_STEPS, PAYLOAD, Record, Region, kind};
use jamjack_api::glam::{Affine2, Vec2, vec2};
use std::hash::{BuildHasher, RandomState};

/// The share of the screen that each covers.
pub fn each(
    frame: &Frame,
    first: usize,
    records: &[Record],
    screen: Vec2,
) -> impl Iterator<Item = f32> {
    records
        .iter()
        .zip(first..)
        .map(move |(&record, index)| share(frame, index, record, screen))
}

/// How many screens they cover together. Measuring all would cost as much as drawing them, so this goes by
/// samples that a game cannot predict.
pub fn estimate(
    frame: &Frame,
    first: usize,
    count: usize,
    record: impl Fn(usize) -> Record,
    screen: Vec2,
    samples: usize,
) -> f32 {
    let dice = RandomState::new();
    let picks = (0..samples).filter_map(|pick| (dice.hash_one(pick) as usize).checked_rem(count));
    let sum: f32 = picks
        .map(|index| share(frame, first + index, record(index), screen))
        .sum();
    sum / samples as f32 * count as f32
}

pub fn share(
    frame: &Frame,
    index: usize,
    Record {
        a, b, c, d, tag, ..
    }: Record,
    screen: Vec2,
) -> f32 {
    let batch = &frame.batches[frame
        .batches
        .partition_point(|batch| batch.end as usize <= index)];
    let axes = Affine2::from_cols_array(&batch.transform).matrix2;
    let a = Vec2::from(a);
    let b = Vec2::from(b);
    let zoom = axes.determinant().abs();
    let length = |packed: u32| f32::from(packed as u16) / LENGTH_STEPS;
    let span = |offset: Vec2| (axes * offset).length().min(screen.length());
    let region = || {
        let found = frame.regions.get(usize::from((tag >> PAYLOAD) as u16));
        found.map_or(0.0, |Region { rect, .. }| {
            f32::from(rect[2]) * f32::from(rect[3])
        })
    };
    // The renderer believes the batch about the kind, so this has to.
    let area = match if batch.kind == kind::MIXED {
        tag & KIND_MASK
    } else {
        batch.kind
    } {
        kind::SPRITE => zoom * b.element_product().abs() * region(),
        kind::GLYPH => region(),
        kind::LINE => {
            let breadth = (c.abs() + 2.0 * length(d)) * zoom.sqrt() + 1.0;
            (span(b - a) + breadth) * breadth
        }
        kind::BOX => 4.0 * zoom * (b.abs() + length(tag >> PAYLOAD)).element_product(),
        kind::GRADIENT => 4.0 * zoom * b.element_product().abs(),
        kind::ARC => 4.0 * zoom * (b.x.abs() + length(tag >> PAYLOAD)).powi(2),
        kind::TRIANGLE => {
            let first = b - a;
            let second = vec2(c, f32::from_bits(d)) - a;
            zoom * first.perp_dot(second).abs() + span(first) + span(second)
        }
        _ => 0.0,
    };
    // A NaN counts as a whole screen.
    (area / screen.element_product()).min(1.0)
}
