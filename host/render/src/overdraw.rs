//! Roughly how much of the screen records cover, which is what they cost a renderer.

use crate::Frame;
use jamjack_abi::compose::{self, Key};
use jamjack_abi::draw::{Batch, KIND_MASK, LENGTH_STEPS, PAYLOAD, Record, Region, kind};
use jamjack_api::glam::{Affine2, Vec2, vec2};
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

/// What a batch is drawn on, and how.
pub struct Canvas {
    pub size: Vec2,
    /// What covering all of it costs, in screens.
    pub weight: f32,
    /// How many of its pixels a sprite is drawn past each edge.
    pub margin: f32,
}

/// How many screens some records cover together. Measuring all would cost as much as drawing them, so this
/// goes by samples that a game cannot predict.
pub fn estimate(records: Range<usize>, share: &dyn Fn(usize) -> f32, samples: usize) -> f32 {
    let dice = RandomState::new();
    let picks =
        (0..samples).filter_map(|pick| (dice.hash_one(pick) as usize).checked_rem(records.len()));
    let sum: f32 = picks.map(|index| share(records.start + index)).sum();
    sum / samples as f32 * records.len() as f32
}

/// How many screens one record covers, in a frame whose batches tile its records. `record` need not have
/// its neighbours.
pub fn share(
    frame: &Frame,
    index: usize,
    record: &dyn Fn(usize) -> Option<Record>,
    canvas: &dyn Fn(&Batch) -> Canvas,
) -> f32 {
    let earlier = frame
        .batches
        .partition_point(|batch| batch.end as usize <= index);
    let batch = &frame.batches[earlier];
    let Canvas {
        size: screen,
        weight,
        margin,
    } = canvas(batch);
    let Record {
        a, b, c, d, tag, ..
    } = record(index).unwrap_or_default();
    let axes = Affine2::from_cols_array(&batch.transform).matrix2;
    let a = Vec2::from(a);
    let b = Vec2::from(b);
    let zoom = axes.determinant().abs();
    let length = |packed: u32| f32::from(packed as u16) / LENGTH_STEPS;
    let span = |offset: Vec2| (axes * offset).length().min(screen.length());
    let region = || {
        let found = frame.regions.get(usize::from((tag >> PAYLOAD) as u16));
        found.map_or(0.0, |Region { rect, .. }| {
            (f32::from(rect[2]) + 2.0 * margin) * (f32::from(rect[3]) + 2.0 * margin)
        })
    };
    let triangle = |a: Vec2, b: Vec2, c: Vec2| {
        zoom * (b - a).perp_dot(c - a).abs() + span(b - a) + span(c - a)
    };
    // The renderer believes the batch about the kind, so this has to.
    let kind = match Key::unpack(batch.kind) {
        Key { style: 1.., .. } => kind::SPRITE,
        Key {
            kind: kind::MIXED, ..
        } => tag & KIND_MASK,
        key => key.kind,
    };
    let area = match kind {
        kind::SPRITE => zoom * b.element_product().abs() * region(),
        kind::GLYPH => region(),
        kind::LINE => {
            let breadth = (c.abs() + 2.0 * length(d)) * zoom.sqrt() + 1.0;
            (span(b - a) + breadth) * breadth
        }
        kind::BOX => 4.0 * zoom * (b.abs() + length(tag >> PAYLOAD)).element_product(),
        kind::GRADIENT => 4.0 * zoom * b.element_product().abs(),
        kind::ARC => 4.0 * zoom * (b.x.abs() + length(tag >> PAYLOAD)).powi(2),
        kind::TRIANGLE => triangle(a, b, vec2(c, f32::from_bits(d))),
        compose::kind::MESH => {
            let start = frame.batches[..earlier]
                .last()
                .map_or(0, |before| before.end as usize);
            let first = index - (index - start) % 3;
            let corner =
                |corner| record(first + corner).map_or(Vec2::NAN, |record| record.a.into());
            triangle(corner(0), corner(1), corner(2)) / 3.0
        }
        compose::kind::LIGHT => 4.0 * zoom * b.x.powi(2),
        _ => 0.0,
    };
    // A NaN counts as a whole screen.
    (area / screen.element_product()).min(1.0) * weight
}
