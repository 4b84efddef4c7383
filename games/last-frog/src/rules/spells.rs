//! Spells and passives, level by level.

use super::catalog::{Catalog, Id, one};
use super::projectiles::ProjectileKind;

use serde::Deserialize;

/// Its name in the catalog is also the name of its icon and of its sound.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub title: String,
    pub cast: Cast,
    pub projectile: String,
    /// How near a machine has to be for it to be cast.
    pub range: f32,
    pub levels: Vec<Level>,
}

impl Spell {
    pub fn check(&self, projectiles: &Catalog<ProjectileKind>) -> Result<(), String> {
        if self.levels.is_empty() {
            return Err("it needs at least one level".into());
        }
        let replacements = self.levels.iter().flat_map(|level| &level.projectile);
        replacements
            .chain([&self.projectile])
            .try_for_each(|name| projectiles.require(name))
    }

    /// Levels count from 1.
    pub fn level(&self, level: usize) -> &Level {
        &self.levels[level.clamp(1, self.levels.len()) - 1]
    }

    pub fn projectile_at(&self, level: usize, projectiles: &Catalog<ProjectileKind>) -> Id {
        projectiles.id(self
            .level(level)
            .projectile
            .as_ref()
            .unwrap_or(&self.projectile))
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Cast {
    /// At the nearest machine, this many radians apart.
    Aimed(f32),
    /// Evenly in all directions.
    Around,
    /// Left on the ground, scattered this far round the frog.
    Plant(f32),
    /// Thrown to land on machines.
    Lob,
    /// Strikes all along a line at once. The projectile's radius is half its width.
    Lash,
    /// Jumps from machine to machine, each within the projectile's radius of the last.
    Chain,
    /// Adds a bubble, up to `count` of them. The projectile is what a bubble bursts into.
    Shield,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    /// What its card says.
    pub text: String,
    pub cooldown: u32,
    #[serde(default = "one")]
    pub count: u32,
    #[serde(default = "one")]
    pub power: f32,
    #[serde(default = "one")]
    pub area: f32,
    #[serde(default)]
    pub extra_hits: u32,
    /// Replaces the spell's.
    #[serde(default)]
    pub projectile: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Passive {
    pub title: String,
    pub text: String,
    pub levels: usize,
    /// What each level adds.
    pub adds: Stats,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stats {
    pub power: f32,
    pub haste: f32,
    pub area: f32,
    pub speed: f32,
    pub magnet: f32,
    pub learning: f32,
    pub health: f32,
    /// Health a second.
    pub regrowth: f32,
    pub luck: f32,
}
