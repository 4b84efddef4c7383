//! Filling polygons, by cutting them into triangles.

use super::Canvas;
use super::list::paint_methods;
use glam::Vec2;
use jamjack_abi::draw::{Record, kind};

impl Canvas<'_> {
    /// Fills a triangle.
    pub fn triangle(&mut self, a: Vec2, b: Vec2, c: Vec2) -> Paint<'_> {
        self.polygon([a, b, c])
    }

    /// Fills a polygon, which may be concave but must not cross itself.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>) -> Paint<'_> {
        self.kept.points.clear();
        self.kept.points.extend(corners);
        self.fill_points()
    }

    fn fill_points(&mut self) -> Paint<'_> {
        let mark = self.list.mark();
        triangulate(&mut self.kept.points, |corners, rim| {
            let [a, b, c] = corners;
            let tag = rim << jamjack_abi::draw::PAYLOAD;
            let record = Record {
                a: a.into(),
                b: b.into(),
                c: c.x,
                color: [255; 4],
                d: c.y.to_bits(),
                tag,
            };
            self.list.push(kind::TRIANGLE, record);
        });
        Paint(self.list.since(mark))
    }
}

/// Options for a polygon that has just been drawn.
pub struct Paint<'a>(pub(super) &'a mut [Record]);

impl Paint<'_> {
    paint_methods!();

    #[inline]
    fn records(&mut self) -> &mut [Record] {
        self.0
    }
}

/// A corner that is still part of the polygon.
#[derive(Clone, Copy)]
struct Corner {
    before: usize,
    after: usize,
}

thread_local! {
    /// Scratch space, so that a steady frame allocates nothing.
    static RING: std::cell::RefCell<(Vec<Corner>, Vec<usize>)> = const { std::cell::RefCell::new((Vec::new(), Vec::new())) };
}

/// Clips ears. `emit` also gets a bit for each of a triangle's edges (ab, bc, ca) that is on the rim.
fn triangulate(points: &mut Vec<Vec2>, mut emit: impl FnMut([Vec2; 3], u32)) {
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    let count = points.len();
    if count < 3 {
        return;
    }
    let area: f32 = (1..count - 1)
        .map(|at| (points[at] - points[0]).perp_dot(points[at + 1] - points[0]))
        .sum();
    if area < 0.0 {
        points.reverse();
    }
    let turn =
        |a: usize, b: usize, c: usize| (points[b] - points[a]).perp_dot(points[c] - points[a]);
    let on_rim = |from: usize, to: usize| u32::from((from + 1) % count == to);
    RING.with_borrow_mut(|(ring, dents)| {
        ring.clear();
        ring.extend((0..count).map(|at| Corner {
            before: (at + count - 1) % count,
            after: (at + 1) % count,
        }));
        // Only a corner that points inward can lie inside an ear, so a convex polygon takes linear time.
        dents.clear();
        dents.extend((0..count).filter(|&at| turn(ring[at].before, at, ring[at].after) < 0.0));
        let mut b = 0;
        let mut left = count;
        let mut refused = 0;
        while left >= 3 {
            let Corner {
                before: a,
                after: c,
            } = ring[b];
            let inside = |&p: &usize| {
                ![a, b, c].iter().any(|&corner| points[corner] == points[p])
                    && turn(a, b, p).min(turn(b, c, p)).min(turn(c, a, p)) >= 0.0
            };
            // A polygon that crosses itself may have no ear; clip one anyway, so that this ends.
            if refused < left && (turn(a, b, c) < 0.0 || dents.iter().any(inside)) {
                b = c;
                refused += 1;
                continue;
            }
            emit(
                [a, b, c].map(|corner| points[corner]),
                on_rim(a, b) | on_rim(b, c) << 1 | on_rim(c, a) << 2,
            );
            ring[a].after = c;
            ring[c].before = a;
            dents.retain(|&at| at != b && turn(ring[at].before, at, ring[at].after) < 0.0);
            b = ring[c].after;
            left -= 1;
            refused = 0;
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn triangles_cover_a_jagged_polygon_exactly_in_either_winding() {
        let mut rng = crate::Random::seed_from_u64(1);
        for count in 3..60 {
            let step = std::f32::consts::TAU / count as f32;
            let mut points: Vec<Vec2> = (0..count)
                .map(|n| Vec2::from_angle(n as f32 * step) * rng.random_range(1.0..9.0))
                .collect();
            let area: f32 = (0..count)
                .map(|n| points[n].perp_dot(points[(n + 1) % count]) / 2.0)
                .sum();
            if count % 2 == 0 {
                points.reverse();
            }
            let mut covered = 0.0;
            let mut rim_edges = 0;
            triangulate(&mut points, |[a, b, c], rim| {
                covered += (b - a).perp_dot(c - a).abs() / 2.0;
                rim_edges += rim.count_ones() as usize;
            });
            assert!(
                (covered - area).abs() < 0.01,
                "{count} corners: {covered} against {area}"
            );
            assert_eq!(rim_edges, count);
        }
    }
}
