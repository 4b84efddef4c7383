//! The arenas: their size, their floating ruins and what else hangs in them.

use super::wishes::{MOST_WISHES, Wish};
use crate::torus::Torus;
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
            if wishes.len() > MOST_WISHES {
                return Err(format!(
                    "\"{id}\" has too many wishes; give it at most {}",
                    MOST_WISHES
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

/// Replaces the phases' packs with one great flock, and the hearts with a time limit.
#[derive(Deserialize)]
pub struct Swarm {
    pub moths: usize,
    pub ticks: u32,
    /// How far the two ribbons rise and dip.
    pub swell: f32,
    pub breadth: f32,
    /// How hard a moth is drawn to its ribbon, and along it.
    pub pull: f32,
    pub flow: f32,
    pub spacing: f32,
    pub zoom: f32,
    /// How large the moths are, beside ordinary ones.
    pub scale: f32,
}
