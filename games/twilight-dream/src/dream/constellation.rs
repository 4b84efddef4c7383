//! Constellations: lines of stars, laid along a swing and guarded, that pay out when all are gathered.

use crate::rules::tuning::StarTuning;
use crate::torus::{Spot, Torus};
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};
use std::f32::consts::FRAC_PI_2;

pub const STARS: usize = 7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constellation {
    /// The middle of the swing that gathers it.
    pub center: Spot,
    /// Each star's offset from the centre, until it is taken.
    pub stars: [Vec2; STARS],
    pub taken: [bool; STARS],
    pub age: u32,
}

impl Constellation {
    /// An arc round `center`, a little ragged, as stars are.
    pub fn around(center: Spot, tuning: &StarTuning, rng: &mut Random) -> Self {
        let radius = rng.between(tuning.radius.0, tuning.radius.1);
        let middle = FRAC_PI_2 + rng.spread(tuning.tilt);
        let stars = std::array::from_fn(|n| {
            let angle = middle + (n as f32 - (STARS / 2) as f32) * tuning.spacing / radius;
            polar(angle, radius + rng.spread(tuning.reach * 0.25))
        });
        Self {
            center,
            stars,
            taken: [false; STARS],
            age: 0,
        }
    }

    /// The way from `from` to each star that is left.
    pub fn left(&self, from: Spot, torus: Torus) -> impl Iterator<Item = (usize, Vec2)> {
        let way = move |n: usize| torus.between(from, torus.wrap(self.center.moved(self.stars[n])));
        (0..STARS)
            .filter(|&n| !self.taken[n])
            .map(move |n| (n, way(n)))
    }

    pub fn gathered(&self) -> usize {
        self.taken.iter().filter(|&&taken| taken).count()
    }
}
