//! Works out how far a light reaches in each direction.

use crate::collision::Segment;
use glam::{IVec2, Vec2, Vec4};
use jamjack_abi::compose::SHADOW_BINS;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// The walls of a frame, and scratch space for casting their shadows.
#[derive(Default)]
pub(super) struct Walls {
    pub segments: Vec<Segment>,
    /// The least x and y and the greatest x and y, of four walls each.
    bounds: Vec<[Vec4; 4]>,
    /// The x and the y of the direction through the middle of each bin.
    directions: [Vec<f32>; 2],
}

impl Walls {
    /// Call it once the walls are all there.
    pub fn prepare(&mut self) {
        if self.directions[0].is_empty() {
            let angles = (0..SHADOW_BINS).map(|bin| (bin as f32 + 0.5) * TAU / SHADOW_BINS as f32);
            self.directions = [
                angles.clone().map(libm::cosf).collect(),
                angles.map(libm::sinf).collect(),
            ];
        }
        self.bounds.clear();
        self.bounds.extend(self.segments.chunks(4).map(|four| {
            // A NaN overlaps nothing.
            let lanes = |side: fn(&Segment) -> f32| {
                Vec4::from(std::array::from_fn(|lane| {
                    four.get(lane).map_or(f32::NAN, side)
                }))
            };
            [
                lanes(|it| it.a.x.min(it.b.x)),
                lanes(|it| it.a.y.min(it.b.y)),
                lanes(|it| it.a.x.max(it.b.x)),
                lanes(|it| it.a.y.max(it.b.y)),
            ]
        }));
    }

    /// The [shadow map](SHADOW_BINS) of a light, unless no wall is within its reach.
    pub fn cast(&self, at: Vec2, radius: f32) -> Option<[u16; SHADOW_BINS]> {
        // One over the distance is linear in the direction, so no ray takes a division.
        let mut nearness = [0.5 / radius; SHADOW_BINS];
        let [left, top] = (at - radius).to_array().map(Vec4::splat);
        let [right, bottom] = (at + radius).to_array().map(Vec4::splat);
        let mut is_shadowed = false;
        for (bounds, four) in self.bounds.iter().zip(self.segments.chunks(4)) {
            let near = bounds[0].cmple(right)
                & bounds[1].cmple(bottom)
                & bounds[2].cmpge(left)
                & bounds[3].cmpge(top);
            let mut lanes = near.bitmask();
            is_shadowed |= lanes != 0;
            while lanes != 0 {
                let Segment { a, b } = four[lanes.trailing_zeros() as usize];
                self.block(a - at, b - at, &mut nearness);
                lanes &= lanes - 1;
            }
        }
        // Adding 2^23 leaves the rounded number in the low bits, which is quicker than a conversion that saturates.
        let scale = f32::from(u16::MAX) * 0.5 / radius;
        is_shadowed.then(|| {
            nearness
                .map(|nearness| ((scale / nearness).min(65535.0) + 8_388_608.0).to_bits() as u16)
        })
    }

    /// `a` and `b` are a wall's ends, from the light.
    fn block(&self, a: Vec2, b: Vec2, nearness: &mut [f32; SHADOW_BINS]) {
        let area = a.perp_dot(b);
        // It is seen end on.
        if area.abs() < 1e-4 {
            return;
        }
        let (first, last) = if area > 0.0 { (a, b) } else { (b, a) };
        let normal = (a - b).perp() / area;
        let (first, last) = (bin(first), bin(last));
        let wraps = first > last && first - last >= SHADOW_BINS / 4;
        let runs = if wraps {
            [first..SHADOW_BINS, 0..last]
        } else {
            [first..last.max(first), 0..0]
        };
        for run in runs {
            let directions = self.directions[0][run.clone()]
                .iter()
                .zip(&self.directions[1][run.clone()]);
            for (nearest, (x, y)) in nearness[run].iter_mut().zip(directions) {
                let this = normal.x * x + normal.y * y;
                *nearest = if this > *nearest { this } else { *nearest };
            }
        }
    }

    /// Adds the edges between the solid cells from `first` to `last` and the open ones. Those in a line are joined.
    pub fn add_outlines(
        &mut self,
        first: IVec2,
        last: IVec2,
        to_world: impl Fn(IVec2) -> Vec2,
        is_solid: &dyn Fn(IVec2) -> bool,
    ) {
        for (along, across) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
            let span = |axis: IVec2| first.dot(axis)..=last.dot(axis) + 1;
            for line in span(across) {
                let mut start = None;
                for step in span(along) {
                    let cell = along * step + across * line;
                    let is_edge =
                        step <= last.dot(along) && is_solid(cell) != is_solid(cell - across);
                    if is_edge {
                        start.get_or_insert(cell);
                    } else if let Some(start) = start.take() {
                        self.segments
                            .push(Segment::new(to_world(start), to_world(cell)));
                    }
                }
            }
        }
    }
}

/// The first bin whose middle lies clockwise of a direction. Two walls that meet agree on it, so no light leaks.
fn bin(direction: Vec2) -> usize {
    let size = direction.abs();
    let slope = size.min_element() / size.max_element();
    // Within a sixtieth of a bin of the arctangent.
    let square = slope * slope;
    let eighth =
        slope * (0.999_215 + square * (-0.321_182 + square * (0.146_277 - square * 0.038_993)));
    let quarter = if size.y > size.x {
        FRAC_PI_2 - eighth
    } else {
        eighth
    };
    let half = if direction.x < 0.0 {
        PI - quarter
    } else {
        quarter
    };
    let angle = if direction.y < 0.0 { TAU - half } else { half };
    ((angle * (SHADOW_BINS as f32 / TAU) + 0.5) as usize).min(SHADOW_BINS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{hash01, polar};
    use glam::{ivec2, vec2};

    #[test]
    fn each_bin_holds_the_distance_that_a_ray_finds() {
        let point = |seed: u32| vec2(hash01((seed, 0_u32)), hash01((seed, 1_u32))) * 200.0 - 100.0;
        let mut walls = Walls::default();
        walls.segments.extend(
            (0..41).map(|wall| Segment::new(point(wall), point(wall) + point(wall + 99) * 0.3)),
        );
        walls.prepare();
        let mut wrong = 0;
        for light in 500..520 {
            let at = point(light);
            for (bin, stored) in walls.cast(at, 80.0).unwrap().into_iter().enumerate() {
                let ray = Segment::new(
                    at,
                    at + polar((bin as f32 + 0.5) * TAU / SHADOW_BINS as f32, 80.0),
                );
                let hits = walls
                    .segments
                    .iter()
                    .filter_map(|&wall| ray.intersection(wall));
                let expected = hits.map(|hit| hit.distance(at)).fold(80.0, f32::min);
                wrong += usize::from(
                    ((f32::from(stored) / 65535.0 * 160.0).min(80.0) - expected).abs() > 0.1,
                );
            }
        }
        // A ray that grazes a wall's end may go either way.
        assert!(wrong < 20, "{wrong}");
    }

    #[test]
    fn a_block_of_cells_has_four_walls_and_lets_no_light_out() {
        let mut walls = Walls::default();
        let room = |cell: IVec2| cell.abs().max_element() > 2;
        walls.add_outlines(
            ivec2(-5, -5),
            ivec2(5, 5),
            |cell| cell.as_vec2() * 8.0,
            &room,
        );
        assert_eq!(walls.segments.len(), 4);
        walls.prepare();
        assert!(
            walls
                .cast(vec2(3.3, 1.7), 100.0)
                .unwrap()
                .iter()
                .all(|&distance| distance < 12_000)
        );
        assert!(walls.cast(vec2(500.0, 0.0), 100.0).is_none());
    }
}
