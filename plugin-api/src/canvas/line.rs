//! Drawing lines, each one quad however it glows.

use super::Canvas;
use super::list::{packed, paint_methods, put};
use crate::color::to_byte;
use glam::Vec2;
use jamjack_abi::draw::{PAYLOAD, Record, kind};
use std::f32::consts::PI;

/// The strength of a glow until one is given.
pub(super) const GLOW_STRENGTH: u32 = 128;
/// The packed joint between two segments in a straight line.
const STRAIGHT: f32 = 8192.0;

#[inline(always)]
fn segment(from: Vec2, to: Vec2, tag: u32) -> Record {
    Record {
        a: from.into(),
        b: to.into(),
        c: 1.0,
        color: [255; 4],
        d: GLOW_STRENGTH << 16,
        tag,
    }
}

impl Canvas<'_> {
    /// Draws a line with round ends, 1 wide.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn line(&mut self, from: Vec2, to: Vec2) -> Line<'_> {
        Line(std::slice::from_mut(
            self.list.push(kind::LINE, segment(from, to, 0)),
        ))
    }

    /// Draws lines from each point to the next, with joints that do not overlap. If the last point is
    /// the first, the loop closes.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = Vec2>) -> Line<'_> {
        self.kept.points.clear();
        self.kept.points.extend(points);
        self.join_points()
    }

    fn join_points(&mut self) -> Line<'_> {
        let points = &mut self.kept.points;
        points.dedup();
        let closing = match points[..] {
            [first, second, .., before, last] if first == last => {
                joint(last - before, second - first)
            }
            _ => None,
        };
        // The turn is measured from each segment's own direction, so the two sides differ in sign.
        let code =
            |turn: Option<f32>, sign: f32| turn.map_or(0, |turn| (STRAIGHT + sign * turn) as u32);
        let mark = self.list.mark();
        let mut start = closing;
        for (index, &[from, to]) in points.array_windows().enumerate() {
            let end = points
                .get(index + 2)
                .map_or(closing, |&next| joint(to - from, next - to));
            let tag = (code(start, -1.0) | code(end, 1.0) << 14) << PAYLOAD;
            self.list.push(kind::LINE, segment(from, to, tag));
            start = end;
        }
        Line(self.list.since(mark))
    }
}

/// Half the turn from one direction to the next, in packed steps. `None` if the line doubles back.
fn joint(before: Vec2, after: Vec2) -> Option<f32> {
    let steps =
        libm::roundf(libm::atan2f(before.perp_dot(after), before.dot(after)) * STRAIGHT / PI);
    (steps.abs() < STRAIGHT * 0.98).then_some(steps)
}

/// Options for a line that has just been drawn.
pub struct Line<'a>(&'a mut [Record]);

impl Line<'_> {
    paint_methods!();

    #[inline]
    fn records(&mut self) -> &mut [Record] {
        self.0
    }

    /// Its width. At 0 only the glow shows.
    #[inline]
    pub fn width(self, width: f32) -> Self {
        self.0.iter_mut().for_each(|record| record.c = width);
        self
    }

    /// Surrounds it with light of its colour, which fades out `radius` from its edge.
    #[inline]
    pub fn glow(self, radius: f32) -> Self {
        self.option(0, 16, packed(radius))
    }

    /// How bright the glow is at the line's edge, from 0 to 1. The default is a half.
    #[inline]
    pub fn glow_strength(self, strength: f32) -> Self {
        self.option(16, 8, to_byte(strength).into())
    }

    /// Whitens the line but not its glow, from 0 to 1, as in a neon tube.
    #[inline]
    pub fn hot(self, whiteness: f32) -> Self {
        self.option(24, 8, to_byte(whiteness).into())
    }

    #[inline(always)]
    fn option(self, shift: u32, bits: u32, value: u32) -> Self {
        self.0
            .iter_mut()
            .for_each(|record| put(&mut record.d, shift, bits, value));
        self
    }
}
