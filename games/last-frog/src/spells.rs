//! Spells and passives as data, and the build: which of them the frog has.

use crate::catalog::{Catalog, Id};
use crate::projectiles::ProjectileKind;
use crate::rules::{Rules, one};
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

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

    pub fn projectile_at(&self, level: usize, rules: &Rules) -> Id {
        rules.projectiles.id(self
            .level(level)
            .projectile
            .as_ref()
            .unwrap_or(&self.projectile))
    }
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

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Known {
    pub id: Id,
    pub level: usize,
    /// Runs from each cast to the next.
    pub rest: Countdown,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Build {
    pub spells: Vec<Known>,
    pub passives: Vec<Known>,
    /// How often Heal has been taken.
    pub heals: u32,
}

impl Build {
    pub fn stats(&self, rules: &Rules) -> Stats {
        let total = |base: f32, stat: fn(&Stats) -> f32| {
            let added = self
                .passives
                .iter()
                .map(|known| stat(&rules.passives[known.id].adds) * known.level as f32);
            base + added.sum::<f32>()
        };
        let frog = &rules.tuning.frog;
        let grown = self.heals as f32 * rules.tuning.upgrades.heal_growth;
        Stats {
            power: total(1.0, |adds| adds.power),
            haste: total(1.0, |adds| adds.haste),
            area: total(1.0, |adds| adds.area),
            speed: total(1.0, |adds| adds.speed),
            magnet: total(1.0, |adds| adds.magnet),
            learning: total(1.0, |adds| adds.learning),
            health: total(frog.health + grown, |adds| adds.health),
            regrowth: total(0.0, |adds| adds.regrowth),
            luck: total(frog.luck, |adds| adds.luck),
        }
    }
}

/// The level of `id` in a list, which is 0 if it is not there.
pub fn level_of(list: &[Known], id: Id) -> usize {
    list.iter()
        .find(|known| known.id == id)
        .map_or(0, |known| known.level)
}

/// Adds a level of `id` to a list.
pub fn learn(list: &mut Vec<Known>, id: Id) {
    match list.iter_mut().find(|known| known.id == id) {
        Some(known) => known.level += 1,
        None => list.push(Known {
            id,
            level: 1,
            rest: Countdown::new(),
        }),
    }
}
