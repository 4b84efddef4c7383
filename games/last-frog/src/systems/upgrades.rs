//! Gaining levels, and choosing among the cards that each one offers.

use crate::rules::Rules;
use crate::run::Run;
use crate::run::build::learn;
use crate::run::cards::{Card, DEAL_TICKS, Offer};
use jamjack_api::prelude::*;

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
            self.apply_card(Card::Heal, rules, tick);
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
    pub fn update_offer(&mut self, rules: &Rules, tick: &mut Tick) {
        let Some(offer) = &mut self.offer else { return };
        offer.age += 1;
        if offer.age < DEAL_TICKS {
            return;
        }
        let layout = offer.layout();
        match offer.menu.update(&mut tick.input, &layout) {
            Some(MenuEvent::Moved(_)) => _ = tick.sound.play("select"),
            Some(MenuEvent::Chosen(place)) => {
                let card = offer.cards[place].unwrap_or(Card::Heal);
                self.offer = None;
                self.apply_card(card, rules, tick);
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

    pub fn apply_card(&mut self, card: Card, rules: &Rules, tick: &mut Tick) {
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
