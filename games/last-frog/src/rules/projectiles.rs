//! The kinds of thing that a spell throws, plants or swings.

use super::catalog::{Catalog, one};
use jamjack_api::prelude::*;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProjectileKind {
    /// With no sprite it is drawn as a ring of light.
    #[serde(default)]
    pub sprite: Option<String>,
    pub color: Color,
    pub damage: f32,
    #[serde(default)]
    pub speed: f32,
    pub radius: f32,
    pub life: u32,
    /// Radians that it turns toward a machine in a tick.
    #[serde(default)]
    pub homing: f32,
    /// How many machines it can hit. Left out, there is no end to them.
    #[serde(default)]
    pub hits: Option<u32>,
    #[serde(default)]
    pub knock: f32,
    /// Ticks for which a hit slows.
    #[serde(default)]
    pub tangle: u8,
    #[serde(default)]
    pub flight: Flight,
    /// What it turns into at its end, and how many of each.
    #[serde(default)]
    pub bursts_into: Vec<(String, u32)>,
    /// The particles and the sound of its end.
    #[serde(default)]
    pub end_effect: Option<String>,
    /// Scales its sprite.
    #[serde(default = "one")]
    pub scale: f32,
}

impl ProjectileKind {
    pub fn check(&self, all: &Catalog<Self>) -> Result<(), String> {
        if self.life == 0 || self.flight == Flight::Patch(0) {
            return Err("its life, and a patch's period, must be at least 1".into());
        }
        for (name, _) in &self.bursts_into {
            all.require(name)?;
            if !all[all.id(name)].bursts_into.is_empty() {
                return Err(format!(
                    "\"{name}\" bursts too, which might never end; burst into one that does not"
                ));
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Flight {
    #[default]
    Straight,
    /// Goes round the frog at this distance. Its speed is in radians.
    Orbit(f32),
    /// Slows, turns, and comes back to the frog.
    Return,
    /// Arcs over everything, and lands as its life ends.
    Lob,
    /// Stays put, and hurts all that is in it once in this many ticks.
    Patch(u32),
    /// A ring that widens to its radius over its life.
    Wave,
}
