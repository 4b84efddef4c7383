//! Gaining levels, and choosing among the cards that each one offers.

use crate::catalog::Id;
use crate::rules::Rules;
use crate::run::Run;
use crate::spells::{Build, Known, learn, level_of};
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// Ticks in which the cards fly in and cannot be chosen, so that a press meant for a leap picks none.
pub const DEALING: u32 = 22;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UpgradeTuning {
    /// The experience that each level takes to leave.
    pub experience: Curve,
    pub spell_slots: usize,
    pub passive_slots: usize,
    pub redraws: u32,
    /// How likely a card is, beside 1 for something new.
    pub known_weight: f32,
    /// Heal's, from unhurt to nearly dead.
    pub heal_weight: (f32, f32),
    /// The share of full health that Heal gives back, and what it adds to full health.
    pub heal_share: f32,
    pub heal_growth: f32,
    pub heal_text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Card {
    Spell(Id),
    Passive(Id),
    Heal,
}

#[derive(Serialize, Deserialize)]
pub struct Offer {
    cards: [Option<Card>; 3],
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

impl Run {
    pub fn level_up(&mut self, rules: &Rules, tick: &mut Tick) {
        let growth = &mut self.growth;
        if growth.experience >= growth.needed(rules) {
            growth.experience -= growth.needed(rules);
            growth.level += 1;
            growth.owed += 1;
        }
        if growth.owed == 0 {
            return;
        }
        growth.owed -= 1;
        tick.sound.play("level");
        let offer = self.deal(rules, tick);
        // A choice of one is not worth stopping the game for.
        if offer.cards().eq([Card::Heal]) {
            self.take(Card::Heal, rules, tick);
        } else {
            self.offer = Some(offer);
        }
    }

    fn deal(&self, rules: &Rules, tick: &mut Tick) -> Offer {
        Offer::deal(
            &self.build,
            self.frog.wounds / self.build.stats(rules).health,
            rules,
            &mut tick.rng,
        )
    }

    /// Runs the menu of an open offer.
    pub fn choose(&mut self, rules: &Rules, tick: &mut Tick) {
        let Some(offer) = &mut self.offer else { return };
        offer.age += 1;
        if offer.age < DEALING {
            return;
        }
        let layout = offer.layout();
        match offer.menu.update(&mut tick.input, &layout) {
            Some(MenuEvent::Moved(_)) => _ = tick.sound.play("select"),
            Some(MenuEvent::Chosen(place)) => {
                let card = offer.cards[place].unwrap_or(Card::Heal);
                self.offer = None;
                self.take(card, rules, tick);
                // The player needs a moment to find the frog again.
                self.frog.mercy.start(rules.tuning.frog.mercy);
            }
            _ if tick.input.pressed("redraw") && self.growth.redraws(rules) > 0 => {
                self.growth.redraws_used += 1;
                self.offer = Some(self.deal(rules, tick));
                tick.sound.play("redraw");
            }
            _ => {}
        }
    }

    pub fn take(&mut self, card: Card, rules: &Rules, tick: &mut Tick) {
        match card {
            Card::Spell(id) => learn(&mut self.build.spells, id),
            Card::Passive(id) => learn(&mut self.build.passives, id),
            Card::Heal => {
                self.build.heals += 1;
                self.frog
                    .heal(self.build.stats(rules).health * rules.tuning.upgrades.heal_share);
            }
        }
        self.fx.particles.emit("mend", self.frog.at).scale(1.6);
        self.fx.particles.emit("ripple", self.frog.at).scale(3.0);
        self.frog.squash.set(0.7, 1.4);
        tick.sound
            .play(if card == Card::Heal { "gulp" } else { "learn" });
    }
}
