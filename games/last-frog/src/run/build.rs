//! The build: which spells and passives the frog has, and the stats that they add up to.

use crate::rules::Rules;
use crate::rules::catalog::Id;
use crate::rules::spells::Stats;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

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
