//! The solid parts of the ruins, for whatever collides with them.

use crate::rules::Rules;
use jamjack_api::prelude::*;

/// The arena's stone as it lies around some point, seam or no seam.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub rules: &'a Rules,
    /// The way from that point to the arena's corner.
    pub corner: Vec2,
}

impl<'a> Terrain<'a> {
    fn hulls(self) -> impl Iterator<Item = impl Iterator<Item = Segment> + Clone> + Clone + 'a {
        let size = self.rules.arena().size.size();
        self.rules
            .arena()
            .islands
            .iter()
            .filter_map(move |(name, at)| {
                let hull = &self.rules.ruins.get(name)?.hull;
                let at = (self.corner + *at + size / 2.0).rem_euclid(size) - size / 2.0;
                let ends = hull.iter().zip(hull.iter().cycle().skip(1));
                Some(ends.map(move |(&a, &b)| Segment::new(at + a, at + b)))
            })
    }

    pub fn edges(self) -> impl Iterator<Item = Segment> + Clone + 'a {
        self.hulls().flatten()
    }

    /// Whether the point is inside an island, or within about `margin` of one.
    pub fn is_near(self, margin: f32) -> bool {
        let outside = |edge: Segment| (edge.b - edge.a).normalize_or_zero().perp_dot(edge.a);
        self.hulls()
            .any(|mut hull| hull.all(|edge| outside(edge) < margin))
    }
}
