//! The frog's level, and the cards that each new one offers.

use super::build::{Build, Known, level_of};
use crate::rules::Rules;
use crate::rules::catalog::Id;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// Ticks in which the cards fly in and cannot be chosen, so that a press meant for a leap picks none.
pub const DEAL_TICKS: u32 = 22;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Card {
    Spell(Id),
    Passive(Id),
    Heal,
}

#[derive(Serialize, Deserialize)]
pub struct Offer {
    pub cards: [Option<Card>; 3],
    pub menu: Menu,
    pub age: u32,
}

impl Offer {
    /// Draws up to three different cards. Heal is always in the pool, so it is what is left at the end.
    pub fn deal(build: &Build, hurt: f32, rules: &Rules, rng: &mut Random) -> Self {
        let tuning = &rules.tuning.upgrades;
        let weight = |list: &[Known], slots: usize, id: Id, top: usize| match level_of(list, id) {
            level if level >= top => 0.0,
            0 => f32::from(list.len() < slots),
            _ => tuning.known_weight,
        };
        let spells = rules.spells.iter().map(|(id, spell)| {
            (
                Card::Spell(id),
                weight(&build.spells, tuning.spell_slots, id, spell.levels.len()),
            )
        });
        let passives = rules.passives.iter().map(|(id, passive)| {
            (
                Card::Passive(id),
                weight(&build.passives, tuning.passive_slots, id, passive.levels),
            )
        });
        let heal = (
            Card::Heal,
            lerp(tuning.heal_weight.0, tuning.heal_weight.1, hurt),
        );
        let pool = spells.chain(passives).chain([heal]);
        let mut cards = [None; 3];
        for place in 0..cards.len() {
            let left = pool
                .clone()
                .filter(|&(card, _)| !cards.contains(&Some(card)));
            // Three charms are a dull hand for a frog with one spell, so her first card is a second.
            let lacking = place == 0 && build.spells.len() == 1;
            let is_new = |card| matches!(card, Card::Spell(id) if level_of(&build.spells, id) == 0);
            let new = rng.pick_weighted(
                left.clone().filter(|&(card, _)| lacking && is_new(card)),
                |&(_, weight)| weight,
            );
            cards[place] = new
                .or_else(|| rng.pick_weighted(left, |&(_, weight)| weight))
                .map(|(card, _)| card);
        }
        cards[0].get_or_insert(Card::Heal);
        Self {
            cards,
            menu: Menu::new(),
            age: 0,
        }
    }

    pub fn cards(&self) -> impl Iterator<Item = Card> + Clone {
        self.cards.into_iter().flatten()
    }

    pub fn layout(&self) -> MenuLayout {
        MenuLayout::row(self.cards().count(), vec2(320.0, 190.0), vec2(148.0, 184.0)).gap(14.0)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Growth {
    pub level: u32,
    /// Toward the next level.
    pub experience: f32,
    /// Upgrades that have been earned and not yet offered.
    pub owed: u32,
    pub redraws_used: u32,
}

impl Growth {
    pub fn needed(&self, rules: &Rules) -> f32 {
        rules
            .tuning
            .upgrades
            .experience
            .at(self.level as f32)
            .max(1.0)
    }

    pub fn redraws(&self, rules: &Rules) -> u32 {
        rules
            .tuning
            .upgrades
            .redraws
            .saturating_sub(self.redraws_used)
    }
}
