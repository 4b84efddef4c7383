//! Finding what is near, among thousands of points in a world of any size.

use crate::Rect;
use glam::{UVec2, Vec2, Vec4, Vec4Swizzles, uvec2, vec2};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// How many points are pushed at once.
const LANES: usize = 4;
const LANE_NUMBERS: Vec4 = Vec4::new(0.0, 1.0, 2.0, 3.0);
/// The most points of one row of cells that push on a point, so that a heap costs linear time.
const MAX_PUSHERS: usize = 96;
/// An offset for each place between two points in the sorted lists: too small to matter, except that
/// it parts points in the very same spot. A power of two, so that a point's offset from itself is zero.
const TIE_BREAK: f32 = 1.0 / (1 << 30) as f32;
/// Stands in for coordinates that are larger or not numbers, which would spoil their neighbours' sums.
const FAR: f32 = 1e18;
/// The last cell on each axis holds everything beyond it.
const LAST_CELL: f32 = (1 << 30) as f32;

/// Memory for finding neighbours. Keep one in the game's state and [`build`](Self::build) it on each tick.
///
/// Only what `build` returns can be asked questions, and that cannot outlive the tick. So a grid adds
/// nothing to a snapshot, and a restored game cannot tell the difference.
///
/// ```
/// # use jamjack_api::prelude::*;
/// let mut crowd: Pool<Vec2> = [vec2(0.0, 0.0), vec2(6.0, 0.0), vec2(900.0, 0.0)].into_iter().collect();
/// let mut grid = Grid::new();
///
/// let near = grid.build(8.0, crowd.iter().copied());
/// assert_eq!(near.within(vec2(1.0, 0.0), 10.0).count(), 2);
/// assert_eq!(near.nearest(vec2(700.0, 0.0), 500.0), Some(2));
/// near.separate(8.0, |index, push| crowd[index] += push * 0.5);
/// assert!(crowd[0].distance(crowd[1]) > 7.9);
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Grid {
    #[serde(skip)]
    built: Neighbors,
}

impl Grid {
    /// A grid that has no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sorts `points` into cells. Answers are indices into `points`, so despawn only after the last
    /// question. The best `cell_size` is the commonest radius asked about.
    pub fn build(&mut self, cell_size: f32, points: impl IntoIterator<Item = Vec2>) -> &Neighbors {
        self.built.points.clear();
        self.built.points.extend(points);
        self.built.sort(cell_size);
        &self.built
    }
}

/// Grids hold no state, so all are equal.
impl PartialEq for Grid {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The points of a [`Grid`], where they were when it was built. No question allocates.
#[derive(Clone, Debug, Default)]
pub struct Neighbors {
    points: Vec<Vec2>,
    bounds: Rect,
    cells_per_unit: f32,
    /// The table's size, in powers of two. A world with more cells wraps round it, so that one far
    /// point costs nothing, and cells that are side by side stay so in memory.
    table: UVec2,
    buckets: Vec<u32>,
    /// Where each bucket starts in the three sorted lists.
    starts: Vec<u32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    indices: Vec<u32>,
}

impl Neighbors {
    #[inline]
    fn cell(&self, point: Vec2) -> UVec2 {
        let cell = (point - self.bounds.min) * self.cells_per_unit;
        uvec2(
            cell.x.clamp(0.0, LAST_CELL) as u32,
            cell.y.clamp(0.0, LAST_CELL) as u32,
        )
    }

    fn sort(&mut self, cell_size: f32) {
        let count = self.points.len();
        let nothing = Rect {
            min: Vec2::MAX,
            max: Vec2::MIN,
        };
        let finite = self.points.iter().filter(|point| point.is_finite());
        self.bounds = finite.fold(nothing, |all, &point| Rect {
            min: all.min.min(point),
            max: all.max.max(point),
        });
        self.cells_per_unit = 1.0 / cell_size.max(1e-6);
        self.table = (self.cell(self.bounds.max) + 1).map(u32::next_power_of_two);
        while u64::from(self.table.x) * u64::from(self.table.y) > (count as u64 * 4).max(256) {
            let longer = usize::from(self.table.y > self.table.x);
            self.table[longer] /= 2;
        }

        let mut buckets = std::mem::take(&mut self.buckets);
        buckets.clear();
        buckets.extend(self.points.iter().map(|&point| {
            let cell = self.cell(point) & (self.table - 1);
            cell.y * self.table.x + cell.x
        }));
        self.starts.clear();
        self.starts
            .resize(self.table.element_product() as usize + 1, 0);
        buckets
            .iter()
            .for_each(|&bucket| self.starts[bucket as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }

        let tame = |coordinate: f32| {
            if coordinate.abs() < FAR {
                coordinate
            } else {
                FAR
            }
        };
        self.indices.resize(count, 0);
        for list in [&mut self.xs, &mut self.ys] {
            // Nothing of an earlier build may be left in the padding, or a restored game would differ.
            list.resize(count, 0.0);
            list.extend([-FAR; LANES]);
        }
        for (index, (&bucket, point)) in buckets.iter().zip(&self.points).enumerate().rev() {
            let start = &mut self.starts[bucket as usize];
            *start -= 1;
            let place = *start as usize;
            self.xs[place] = tame(point.x);
            self.ys[place] = tame(point.y);
            self.indices[place] = index as u32;
        }
        self.buckets = buckets;
    }

    /// The stretches of the sorted lists that hold everything in `area`, each place at most once.
    #[inline]
    fn runs(&self, area: Rect) -> Runs<'_> {
        let touches =
            area.min.cmple(self.bounds.max).all() && area.max.cmpge(self.bounds.min).all();
        let first = self.cell(area.min);
        let last = self.cell(area.max.min(self.bounds.max));
        let span = (last + 1).saturating_sub(first).min(self.table);
        let left = first.x & (self.table.x - 1);
        let right = (left + span.x).min(self.table.x);
        let rows = first.y..first.y + if touches { span.y } else { 0 };
        Runs {
            grid: self,
            rows: rows.clone(),
            columns: left..right,
            wrapped: (left + span.x - right, rows),
        }
    }

    #[inline]
    fn sorted(&self, place: usize) -> Vec2 {
        vec2(self.xs[place], self.ys[place])
    }

    /// Where a point was when the grid was built.
    #[inline]
    pub fn position(&self, index: usize) -> Vec2 {
        self.points[index]
    }

    /// The points no further than `radius` from `center`. For things with a size, add the largest one's
    /// radius, then test each exactly.
    pub fn within(&self, center: Vec2, radius: f32) -> Near<'_> {
        let square = Rect {
            min: center - radius,
            max: center + radius,
        };
        Near {
            runs: self.runs(square),
            run: 0..0,
            area: Area::Disc(center, radius * radius),
        }
    }

    /// The points in `rect`.
    pub fn in_rect(&self, rect: Rect) -> Near<'_> {
        Near {
            runs: self.runs(rect),
            run: 0..0,
            area: Area::Box(rect),
        }
    }

    /// The point nearest to `center`, if any is within `reach`, which may be infinite.
    pub fn nearest(&self, center: Vec2, reach: f32) -> Option<usize> {
        self.search(center, reach, &mut |_| true)
    }

    /// The nearest point within `reach` that `accept` is true for. It may be asked twice about one.
    pub fn nearest_where(
        &self,
        center: Vec2,
        reach: f32,
        mut accept: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        self.search(center, reach, &mut accept)
    }

    fn search(
        &self,
        center: Vec2,
        reach: f32,
        accept: &mut dyn FnMut(usize) -> bool,
    ) -> Option<usize> {
        let furthest = (center - self.bounds.min)
            .abs()
            .max((center - self.bounds.max).abs())
            .element_sum();
        let mut radius = 1.0 / self.cells_per_unit;
        loop {
            let mut best = (f32::INFINITY, usize::MAX);
            for index in self.within(center, radius.min(reach)) {
                let candidate = (self.points[index].distance_squared(center), index);
                if candidate < best && accept(index) {
                    best = candidate;
                }
            }
            if best.1 != usize::MAX {
                return Some(best.1);
            }
            radius = (radius < reach && radius <= furthest).then_some(radius * 2.0)?;
        }
    }

    /// Calls `visit` once for each two points within `radius` of each other, lower index first.
    pub fn pairs(&self, radius: f32, mut visit: impl FnMut(usize, usize)) {
        self.each_pair(radius, &mut visit);
    }

    fn each_pair(&self, radius: f32, visit: &mut dyn FnMut(usize, usize)) {
        for (place, &a) in self.indices.iter().enumerate() {
            let a = a as usize;
            self.within(self.sorted(place), radius)
                .filter(|&b| a < b)
                .for_each(|b| visit(a, b));
        }
    }

    /// Keeps a crowd `spacing` apart. Calls `apply` for each point with the sum of its overlaps, pointing
    /// away from its neighbours and at most `spacing` long. Move the point by a share of that: 0.5 parts
    /// a pair at once, and about 0.2 keeps a dense crowd calm. Points in the very same place part too.
    pub fn separate(&self, spacing: f32, mut apply: impl FnMut(usize, Vec2)) {
        self.each_push(spacing, &mut apply);
    }

    fn each_push(&self, spacing: f32, apply: &mut dyn FnMut(usize, Vec2)) {
        let spacing = spacing.max(1e-6);
        let mut first = 0;
        while first < self.indices.len() {
            // Points that are side by side share most of their neighbours, so they take a lane each.
            let lanes = |list: &[f32]| Vec4::from_slice(&list[first..]);
            let (xs, ys) = (lanes(&self.xs), lanes(&self.ys));
            let close = (xs - xs.x).abs().cmple(Vec4::splat(spacing * 4.0))
                & (ys - ys.x).abs().cmple(Vec4::splat(spacing));
            let count =
                ((close.bitmask() | 1).trailing_ones() as usize).min(self.indices.len() - first);
            let xs = Vec4::select(close, xs, xs.xxxx());
            let ys = Vec4::select(close, ys, ys.xxxx());
            let min = vec2(xs.min_element(), ys.min_element());
            let max = vec2(xs.max_element(), ys.max_element());

            let (push_x, push_y) =
                self.pushes(first, xs, ys, Rect { min, max }.grown(spacing), spacing);
            let length = (push_x * push_x + push_y * push_y).map(f32::sqrt);
            let limit = spacing / length.max(Vec4::splat(spacing));
            let (push_x, push_y) = ((push_x * limit).to_array(), (push_y * limit).to_array());
            for (lane, &index) in self.indices[first..][..count].iter().enumerate() {
                apply(index as usize, vec2(push_x[lane], push_y[lane]));
            }
            first += count;
        }
    }

    /// The overlaps of four points, sorted from `first` on, with those in `area`.
    #[inline]
    fn pushes(&self, first: usize, xs: Vec4, ys: Vec4, area: Rect, spacing: f32) -> (Vec4, Vec4) {
        let (mut push_x, mut push_y) = (Vec4::ZERO, Vec4::ZERO);
        let slant = Vec4::new(1.0, -0.5, 2.0, -3.0);
        for mut run in self.runs(area) {
            if run.len() > MAX_PUSHERS {
                run.start += first % (run.len() - MAX_PUSHERS + 1);
                run.end = run.start + MAX_PUSHERS;
            }
            let mut tie_break =
                (LANE_NUMBERS + (first as i32 - run.start as i32) as f32) * TIE_BREAK;
            for (&x, &y) in self.xs[run.clone()].iter().zip(&self.ys[run]) {
                let (dx, dy) = (xs - x + tie_break, ys - y + tie_break * slant);
                let distance = (dx * dx + dy * dy + 1e-30).map(f32::sqrt);
                let weight = (spacing / distance - 1.0).max(Vec4::ZERO);
                push_x += dx * weight;
                push_y += dy * weight;
                tie_break -= TIE_BREAK;
            }
        }
        (push_x, push_y)
    }
}

#[derive(Clone, Debug)]
struct Runs<'a> {
    grid: &'a Neighbors,
    rows: Range<u32>,
    columns: Range<u32>,
    /// How many columns wrap round the table's right edge, and the rows to go through again for them.
    wrapped: (u32, Range<u32>),
}

impl Iterator for Runs<'_> {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        if self.rows.is_empty() && self.wrapped.0 > 0 {
            self.columns = 0..std::mem::take(&mut self.wrapped.0);
            self.rows = self.wrapped.1.clone();
        }
        let Neighbors { table, starts, .. } = self.grid;
        let row = (self.rows.next()? & (table.y - 1)) * table.x;
        let start = |column: u32| starts[(row + column) as usize] as usize;
        Some(start(self.columns.start)..start(self.columns.end))
    }
}

#[derive(Clone, Copy, Debug)]
enum Area {
    /// A centre and the square of a radius.
    Disc(Vec2, f32),
    Box(Rect),
}

/// The indices of the points in an area, in an order that is the same on every run.
#[derive(Clone, Debug)]
pub struct Near<'a> {
    runs: Runs<'a>,
    run: Range<usize>,
    area: Area,
}

impl Iterator for Near<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let grid = self.runs.grid;
        loop {
            let found = match self.area {
                Area::Disc(center, limit) => self
                    .run
                    .find(|&at| grid.sorted(at).distance_squared(center) <= limit),
                Area::Box(rect) => self.run.find(|&at| rect.contains(grid.sorted(at))),
            };
            match found {
                Some(place) => return Some(grid.indices[place] as usize),
                None => self.run = self.runs.next()?,
            }
        }
    }
}
