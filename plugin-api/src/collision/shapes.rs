//! Circles, boxes and segments: overlap, push-out, rays and sweeps.

use crate::Rect;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// How many surfaces one move can glance off.
const MAX_DEFLECTIONS: usize = 8;

/// A disc.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Circle {
    /// Its middle.
    pub center: Vec2,
    /// Half its width.
    pub radius: f32,
}

/// A straight line between two points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    /// Where it starts.
    pub a: Vec2,
    /// Where it ends.
    pub b: Vec2,
}

/// Where a ray or a moving circle first meets something.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// The share of the way that was travelled, 0 to 1.
    pub t: f32,
    /// Where the ray ends, or the circle's centre stops.
    pub point: Vec2,
    /// Out of the surface, of length 1.
    pub normal: Vec2,
}

/// What [`Circle`], [`Rect`] and [`Segment`] can all be asked.
///
/// ```
/// # use jamjack_api::prelude::*;
/// let floor = Segment::new(vec2(0.0, 100.0), vec2(200.0, 100.0));
/// let ball = Circle::new(vec2(50.0, 0.0), 4.0);
/// let hit = ball.sweep(vec2(0.0, 192.0), floor).unwrap();
/// assert_eq!((hit.point, hit.normal), (vec2(50.0, 96.0), Vec2::NEG_Y));
/// assert!(floor.raycast(ball.center, vec2(50.0, 99.0)).is_none());
/// ```
pub trait Collider: Copy {
    /// The point of the shape that is nearest to `point`, which is `point` itself if that is inside.
    fn closest_point(self, point: Vec2) -> Vec2;

    /// How far `point` is outside, negative if it is inside, and the direction that leads out.
    fn clearance(self, point: Vec2) -> (f32, Vec2);

    /// Where a circle that starts clear of the shape first touches it. [`Circle::sweep`] also handles
    /// one that does not start clear.
    fn first_touch(self, circle: Circle, motion: Vec2) -> Option<Hit>;

    /// Where the line from `from` to `to` first enters the shape. From inside, it hits at once.
    fn raycast(self, from: Vec2, to: Vec2) -> Option<Hit> {
        match self.clearance(from) {
            (gap, normal) if gap < 0.0 => Some(Hit {
                t: 0.0,
                point: from,
                normal,
            }),
            _ => self.first_touch(Circle::new(from, 0.0), to - from),
        }
    }
}

impl Circle {
    /// From its centre and radius.
    #[inline]
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }

    /// Whether `point` is inside.
    pub fn contains(self, point: Vec2) -> bool {
        self.center.distance_squared(point) < self.radius * self.radius
    }

    /// The smallest box around it.
    pub fn bounds(self) -> Rect {
        Rect::centered(self.center, Vec2::splat(self.radius * 2.0))
    }

    /// Whether it overlaps a circle, box or segment. Touching does not count.
    #[inline]
    pub fn overlaps(self, shape: impl Collider) -> bool {
        shape.clearance(self.center).0 < self.radius
    }

    /// The shortest move that takes it out of `shape`, if they overlap.
    pub fn push_out(self, shape: impl Collider) -> Option<Vec2> {
        let (gap, normal) = shape.clearance(self.center);
        (gap < self.radius).then(|| normal * (self.radius - gap))
    }

    /// Where it first touches `shape` as it moves by `motion`, however fast. If they touch already, moving
    /// further in hits at once, and moving along or away is free.
    pub fn sweep(self, motion: Vec2, shape: impl Collider) -> Option<Hit> {
        let (gap, normal) = shape.clearance(self.center);
        if gap > self.radius + rounding(self.center) {
            return shape.first_touch(self, motion);
        }
        // A slide along a slope points into it by a rounding error, which must not stop it.
        let inward = motion.dot(normal) < -1e-4 * motion.length();
        inward.then_some(Hit {
            t: 0.0,
            point: self.center,
            normal,
        })
    }

    /// Moves by `motion`, sliding along `shapes` at any speed, and returns the new centre. `touched` is
    /// told of each shape that it runs into, with the normal there.
    pub fn move_and_slide<S: Collider>(
        mut self,
        mut motion: Vec2,
        shapes: impl IntoIterator<Item = S, IntoIter: Clone>,
        mut touched: impl FnMut(S, Vec2),
    ) -> Vec2 {
        let shapes = shapes.into_iter();
        let wanted = motion;
        for _ in 0..MAX_DEFLECTIONS {
            let hits = shapes
                .clone()
                .filter_map(|shape| Some((self.sweep(motion, shape)?, shape)));
            let Some((hit, shape)) = hits.min_by(|a, b| a.0.t.total_cmp(&b.0.t)) else {
                self.center += motion;
                break;
            };
            touched(shape, hit.normal);
            self.center = hit.point;
            // Along the tangent, not less the normal: what is left of a head-on move would be all error.
            motion = hit.normal.perp() * (hit.normal.perp_dot(motion) * (1.0 - hit.t));
            if motion.dot(wanted) <= 0.0 {
                break;
            }
        }
        for shape in shapes {
            self.center += self
                .push_out(shape)
                .unwrap_or_default()
                .clamp_length_max(self.radius * 0.5);
        }
        self.center
    }
}

/// A little more than the error of arithmetic on coordinates of this size.
pub(super) fn rounding(point: Vec2) -> f32 {
    point.abs().max_element().max(256.0) * 4.0 * f32::EPSILON
}

fn earliest<const N: usize>(hits: [Option<Hit>; N]) -> Option<Hit> {
    hits.into_iter()
        .flatten()
        .min_by(|a, b| a.t.total_cmp(&b.t))
}

impl Collider for Circle {
    fn closest_point(self, point: Vec2) -> Vec2 {
        let (gap, normal) = self.clearance(point);
        point - normal * gap.max(0.0)
    }

    fn clearance(self, point: Vec2) -> (f32, Vec2) {
        let offset = point - self.center;
        (
            offset.length() - self.radius,
            offset.normalize_or(Vec2::NEG_Y),
        )
    }

    fn first_touch(self, circle: Circle, motion: Vec2) -> Option<Hit> {
        let direction = motion.try_normalize()?;
        let length = motion.length();
        let offset = self.center - circle.center;
        let reach = self.radius + circle.radius;
        let ahead = direction.dot(offset);
        let aside = direction.perp_dot(offset);
        if ahead <= 0.0 || aside.abs() >= reach {
            return None;
        }
        let t = (ahead - (reach * reach - aside * aside).sqrt()).max(0.0) / length;
        let point = circle.center + motion * t;
        (t <= 1.0).then(|| Hit {
            t,
            point,
            normal: (point - self.center).normalize_or(-direction),
        })
    }
}

impl Segment {
    /// From its ends.
    #[inline]
    pub const fn new(a: Vec2, b: Vec2) -> Self {
        Self { a, b }
    }

    /// From end to end.
    pub fn length(self) -> f32 {
        self.a.distance(self.b)
    }

    /// At right angles to it, of length 1: up, for a segment that runs to the right.
    pub fn normal(self) -> Vec2 {
        (self.a - self.b).perp().normalize_or(Vec2::NEG_Y)
    }

    /// The smallest box around it.
    pub fn bounds(self) -> Rect {
        Rect::spanning(self.a, self.b)
    }

    /// Where the two cross. Parallel segments never do.
    pub fn intersection(self, other: Self) -> Option<Vec2> {
        other.raycast(self.a, self.b).map(|hit| hit.point)
    }

    /// Where the circle meets the flat side that faces it.
    fn touch_side(self, circle: Circle, motion: Vec2) -> Option<Hit> {
        let normal = self.normal();
        let along = self.b - self.a;
        let height = normal.dot(circle.center - self.a);
        let normal = if height < 0.0 { -normal } else { normal };
        let gap = height.abs() - circle.radius;
        let closing = -normal.dot(motion);
        if closing <= 0.0 || gap < 0.0 || gap > closing {
            return None;
        }
        let t = gap / closing;
        let point = circle.center + motion * t;
        // The slack keeps a ray from slipping between two segments that share an end.
        let slack = rounding(point) / self.length();
        let share = along.dot(point - self.a) / along.length_squared();
        (-slack..=1.0 + slack)
            .contains(&share)
            .then_some(Hit { t, point, normal })
    }
}

impl Collider for Segment {
    fn closest_point(self, point: Vec2) -> Vec2 {
        let along = self.b - self.a;
        let share = along.dot(point - self.a) / along.length_squared().max(f32::MIN_POSITIVE);
        self.a + along * share.clamp(0.0, 1.0)
    }

    fn clearance(self, point: Vec2) -> (f32, Vec2) {
        let along = self.b - self.a;
        let share = along.dot(point - self.a);
        if share > 0.0 && share < along.length_squared() {
            let normal = self.normal();
            let height = normal.dot(point - self.a);
            return (height.abs(), if height < 0.0 { -normal } else { normal });
        }
        Circle::new(if share > 0.0 { self.b } else { self.a }, 0.0).clearance(point)
    }

    fn first_touch(self, circle: Circle, motion: Vec2) -> Option<Hit> {
        let end = |end| Circle::new(end, 0.0).first_touch(circle, motion);
        self.touch_side(circle, motion)
            .or_else(|| earliest([end(self.a), end(self.b)]))
    }
}

impl Collider for Rect {
    fn closest_point(self, point: Vec2) -> Vec2 {
        self.clamp(point)
    }

    fn clearance(self, point: Vec2) -> (f32, Vec2) {
        let offset = point - self.clamp(point);
        if let Some(normal) = offset.try_normalize() {
            return (offset.length(), normal);
        }
        let (low, high) = (self.min - point, point - self.max);
        let sides = [(high.y, Vec2::Y), (low.x, Vec2::NEG_X), (high.x, Vec2::X)];
        sides.into_iter().fold((low.y, Vec2::NEG_Y), |best, side| {
            if side.0 > best.0 { side } else { best }
        })
    }

    fn first_touch(self, circle: Circle, motion: Vec2) -> Option<Hit> {
        let corners = self.corners();
        earliest([0, 1, 2, 3].map(|side| {
            let edge = Segment::new(corners[side], corners[(side + 1) % 4]);
            (edge.normal().dot(motion) < 0.0).then(|| edge.first_touch(circle, motion))?
        }))
    }
}

impl Rect {
    /// The shortest move that takes it out of `other`, if they overlap.
    pub fn push_out(self, other: Rect) -> Option<Vec2> {
        let (gap, normal) = self.around(other).clearance(self.center());
        self.overlaps(other).then(|| normal * -gap)
    }

    /// Where it first touches `other` as it moves by `motion`, however fast. The hit's point is its
    /// centre. If they overlap already, moving further in hits at once.
    pub fn sweep(self, motion: Vec2, other: Rect) -> Option<Hit> {
        Circle::new(self.center(), 0.0).sweep(motion, self.around(other))
    }

    /// Everywhere that its centre would make it overlap `other`.
    fn around(self, other: Rect) -> Rect {
        let half = vec2(self.width(), self.height()) * 0.5;
        Rect {
            min: other.min - half,
            max: other.max + half,
        }
    }
}
