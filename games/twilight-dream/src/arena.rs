//! The arenas: their size, their floating ruins and what else hangs in them.

use crate::rules::Rules;
use crate::swarm::Swarm;
use crate::torus::Torus;
use crate::wishes::{self, Wish};
use jamjack_api::prelude::*;
use serde::Deserialize;
use std::collections::BTreeMap;

/// Any smaller, and a ruin or a rope could meet its own image.
const SMALLEST_SIDE: f32 = 1200.0;

/// An entry of arenas.ron. Places are measured from the arena's own corner.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arena {
    pub id: String,
    pub name: String,
    pub motto: String,
    pub size: Torus,
    pub gravity: f32,
    pub start: Vec2,
    /// The phase whose sky the title screen shows it under.
    pub portrait: usize,
    pub islands: Vec<(String, Vec2)>,
    pub lanterns: Vec<Vec2>,
    #[serde(default)]
    pub wheels: Vec<Wheel>,
    #[serde(default)]
    pub hoops: Vec<Vec2>,
    #[serde(default)]
    pub swarm: Option<Swarm>,
    #[serde(default)]
    pub wishes: Vec<Wish>,
}

/// Lanterns that go round.
#[derive(Deserialize)]
pub struct Wheel {
    pub at: Vec2,
    pub radius: f32,
    pub lanterns: u32,
    /// Ticks to a turn. Negative goes anticlockwise.
    pub period: f32,
}

/// An entry of ruins.ron, for the image of the same name.
#[derive(Deserialize)]
pub struct Ruin {
    /// The solid part: convex and clockwise. What stands on it is scenery.
    pub hull: Vec<Vec2>,
    #[serde(default)]
    pub waterfalls: Vec<Vec2>,
}

impl Arena {
    pub fn checked(arenas: Vec<Self>, ruins: &BTreeMap<String, Ruin>) -> Result<Vec<Self>, String> {
        for Self {
            id,
            size,
            islands,
            wishes,
            ..
        } in &arenas
        {
            if wishes.len() > wishes::MOST {
                return Err(format!(
                    "\"{id}\" has too many wishes; give it at most {}",
                    wishes::MOST
                ));
            }
            if size.size().min_element() < SMALLEST_SIDE {
                return Err(format!(
                    "\"{id}\" is too small; make each side at least {SMALLEST_SIDE}"
                ));
            }
            if let Some((name, _)) = islands.iter().find(|(name, _)| !ruins.contains_key(name)) {
                return Err(format!(
                    "\"{id}\" has an island \"{name}\"; add it to ruins.ron"
                ));
            }
        }
        if arenas.is_empty() {
            Err("there must be at least one arena".into())
        } else {
            Ok(arenas)
        }
    }
}

/// The arena's stone as it lies around some point, seam or no seam.
#[derive(Clone, Copy)]
pub struct Stone<'a> {
    pub rules: &'a Rules,
    /// The way from that point to the arena's corner.
    pub corner: Vec2,
}

impl<'a> Stone<'a> {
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
