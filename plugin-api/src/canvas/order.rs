//! Drawing in another order than that of the calls.

use super::Canvas;
use super::list::{DrawState, Place};
use crate::Rect;
use glam::{Affine2, Vec2, vec2};
use jamjack_abi::compose::{self, Key};
use jamjack_abi::draw::{Batch, KIND_MASK, ORIGIN_STEPS, PAYLOAD, Record, Region, kind};
use std::ops::Range;

/// Records of one batch that stay together.
struct Item {
    depth: f32,
    records: Range<usize>,
    batch: usize,
    key: Key,
}

/// Scratch space.
#[derive(Default)]
pub(super) struct Sorter {
    items: Vec<Item>,
    batches: Vec<Batch>,
    records: Vec<Record>,
}

impl Canvas<'_> {
    /// Puts what is drawn next in front of all that has a lower depth, whenever that is drawn. It is 0
    /// otherwise, and equal depths keep the order of their calls.
    pub fn depth(&mut self, depth: f32) {
        self.kept.composition.begin();
        self.list.set_state(DrawState {
            depth: Some(depth),
            ..self.list.state
        });
    }

    /// Runs `draw`, and puts what it draws in order from the top down, as things stand on a floor.
    ///
    /// A sprite, a rectangle or a circle goes by its bottom edge, and anything else stays with the one before
    /// it. To keep several together, give them a [`depth`](Self::depth), which here is their y.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn draw(canvas: &mut Canvas, trees: &[Vec2], frog: Vec2) {
    /// canvas.sort_by_y(|canvas| {
    ///     trees.iter().for_each(|&at| _ = canvas.sprite("tree", at));
    ///     canvas.sprite("frog", frog);
    /// });
    /// # }
    /// ```
    pub fn sort_by_y<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.list.state;
        let start = self.begin_group(outer);
        let result = draw(self);
        self.end_group(start, Some(outer.transform), outer);
        result
    }

    /// Starts on records that are put in order among themselves.
    pub(super) fn begin_group(&mut self, state: DrawState) -> Place {
        // The depth outside holds for the group as a whole, so the list is not told that it changes.
        self.list.state.depth = None;
        self.list.set_state(DrawState {
            depth: None,
            ..state
        });
        self.list.place()
    }

    pub(super) fn end_group(&mut self, start: Place, by_y: Option<Affine2>, outer: DrawState) {
        self.arrange(start, by_y);
        self.list.state.depth = None;
        self.list.set_state(DrawState {
            depth: None,
            ..outer
        });
        self.list.state.depth = outer.depth;
    }

    /// Sorts the records from `start` on, and gives each styled one its batch. `by_y` is the transform in whose
    /// coordinates they are sorted by their bottom edges, if they are.
    pub(super) fn arrange(&mut self, start: Place, by_y: Option<Affine2>) {
        let first_depth = start.depth;
        let first_style = self
            .kept
            .composition
            .styles
            .partition_point(|style| style.record < start.record);
        if by_y.is_none()
            && first_depth == self.list.depths.len()
            && first_style == self.kept.composition.styles.len()
        {
            return;
        }
        let mut sorter = std::mem::take(&mut self.kept.composition.sorter);
        let end = self.list.mark();
        self.list.cut(start, &mut sorter.batches);
        self.gather(&mut sorter, start.record, [first_depth, first_style], by_y);
        self.list.depths.truncate(first_depth);
        let composition = &mut self.kept.composition;
        if let Some(first) = composition.styles.get(first_style) {
            composition.values.truncate(first.first_value);
        }
        composition.styles.truncate(first_style);

        let Sorter {
            items,
            batches,
            records,
        } = &mut sorter;
        let order = |a: &Item, b: &Item| {
            a.depth
                .total_cmp(&b.depth)
                .then(a.records.start.cmp(&b.records.start))
        };
        records.clear();
        if !items.is_sorted_by(|a, b| order(a, b).is_le()) {
            items.sort_unstable_by(order);
            records.extend(&self.list.records()[start.record..end]);
        }
        let outer = self.list.state;
        let mut last = None;
        for item in items.drain(..) {
            if last.replace((item.batch, item.key)) != Some((item.batch, item.key)) {
                let Batch {
                    transform,
                    clip: [left, top, right, bottom],
                    ..
                } = batches[item.batch];
                self.list.set_state(DrawState {
                    transform: Affine2::from_cols_array(&transform),
                    clip: Rect {
                        min: vec2(left, top),
                        max: vec2(right, bottom),
                    },
                    key: Key {
                        kind: 0,
                        ..item.key
                    }
                    .pack(),
                    ..outer
                });
            }
            let moved =
                records.get(item.records.start - start.record..item.records.end - start.record);
            self.list.extend(item.key.kind, item.records.len(), |room| {
                moved
                    .into_iter()
                    .for_each(|moved| room.copy_from_slice(moved));
                room.len()
            });
        }
        self.list.set_state(outer);
        self.kept.composition.sorter = sorter;
    }

    /// Cuts the batches into items. `next` is the first change of depth and the first style that are in them.
    fn gather(
        &mut self,
        sorter: &mut Sorter,
        mut at: usize,
        next: [usize; 2],
        by_y: Option<Affine2>,
    ) {
        let [mut next_depth, mut next_style] = next;
        let target = Key::unpack(self.list.state.key).target;
        let mut depth = None;
        let mut last_y = f32::NEG_INFINITY;
        for (index, batch) in sorter.batches.iter().enumerate() {
            let to_group =
                by_y.map(|group| group.inverse() * Affine2::from_cols_array(&batch.transform));
            while at < batch.end as usize {
                let mut key = Key::unpack(batch.kind);
                while let Some(&(_, changed)) = self
                    .list
                    .depths
                    .get(next_depth)
                    .filter(|(from, _)| *from <= at)
                {
                    depth = changed;
                    next_depth += 1;
                }
                let mut end = self
                    .list
                    .depths
                    .get(next_depth)
                    .map_or(usize::MAX, |(from, _)| *from)
                    .min(batch.end as usize);
                let composition = &mut self.kept.composition;
                match composition.styles.get(next_style).copied() {
                    Some(style) if style.record == at => {
                        if key.kind != compose::kind::DATA {
                            key.kind = kind::SPRITE;
                            key.blend = style.blend.unwrap_or(key.blend);
                            key.style = composition.number(next_style, self.assets.link());
                        }
                        next_style += 1;
                        end = at + 1;
                    }
                    Some(style) => end = end.min(style.record),
                    None => {}
                }
                let depth = match (depth, to_group) {
                    // A layer is in order already, and is drawn by itself.
                    _ if key.target != target => f32::NEG_INFINITY,
                    (Some(depth), _) => depth,
                    (None, None) => 0.0,
                    (None, Some(to_group)) => {
                        if matches!(key.kind, kind::SPRITE | kind::BOX | kind::ARC | kind::MIXED) {
                            let foot =
                                foot(&self.list.records()[at], self.kept.region_cache.regions());
                            last_y = foot.map_or(last_y, |foot| to_group.transform_point2(foot).y);
                            end = at + 1;
                        }
                        last_y
                    }
                };
                // Adding zero makes -0 into 0.
                sorter.items.push(Item {
                    depth: depth + 0.0,
                    records: at..end,
                    batch: index,
                    key,
                });
                at = end;
            }
        }
    }
}

/// Where a record stands, if it is of a kind that does.
fn foot(record: &Record, regions: &[Region]) -> Option<Vec2> {
    let below = match record.tag & KIND_MASK {
        kind::SPRITE => {
            let height = regions
                .get(usize::from((record.tag >> PAYLOAD) as u16))?
                .rect[3];
            let origin = f32::from((record.d >> 16) as i16) / ORIGIN_STEPS;
            let scale = record.b[1] * f32::from(height);
            (-origin * scale).max((1.0 - origin) * scale)
        }
        kind::BOX => record.b[1].abs(),
        kind::ARC => record.b[0],
        _ => return None,
    };
    Some(Vec2::from(record.a) + vec2(0.0, below))
}
