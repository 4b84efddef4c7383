//! The dreamer collecting loot and taking prizes.

use crate::content::Content;
use crate::run::effects::Caption;
use crate::run::loot::{Heart, Offer, Prize};
use crate::run::{Phase, Run};
use jamjack_api::prelude::*;

/// How near the dreamer must be to take a prize.
const PICKUP_REACH: f32 = 22.0;

impl Run {
    /// The index of the offer that "use" would take.
    pub fn offer_in_reach(&self) -> Option<usize> {
        let distance = |index: &usize| self.offers[*index].at.distance(self.dreamer.at);
        let near = |index: &usize| {
            self.offers[*index].place == self.here && distance(index) < PICKUP_REACH
        };
        (0..self.offers.len())
            .filter(near)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn update_loot(&mut self, tick: &mut Tick, content: &Content) {
        let at = self.dreamer.at;
        let magnet = if self.locked {
            content.tuning.loot.magnet
        } else {
            f32::INFINITY
        };
        let gathered = self.dust.despawn_if(|dust| {
            dust.age += 1;
            let drawn = dust.age > 20 && dust.at.distance(at) < magnet;
            let wanted = if drawn {
                (at - dust.at).normalize_or_zero() * 6.0
            } else {
                Vec2::ZERO
            };
            dust.velocity = follow(dust.velocity, wanted, 0.11);
            dust.at += dust.velocity;
            drawn && dust.at.distance(at) < 10.0
        });
        if gathered > 0 {
            self.dreamer.dust += gathered as u32;
            self.effects.particles.emit("twinkle", at);
            tick.sound
                .play("dust")
                .pitch([1.0, 1.122, 1.26, 1.498, 1.682][self.dreamer.dust as usize % 5]);
        }
        let touched = |heart: &Heart| heart.place == self.here && heart.at.distance(at) < 13.0;
        if self.needs_heart(content)
            && let Some(index) = self.hearts.iter().position(touched)
        {
            self.hearts.despawn_at(index);
            self.apply_prize(Prize::Heart, at, tick, content);
        }
        if let Some(index) = self.offer_in_reach()
            && tick.input.take_press("use", 8)
        {
            self.take_offer(index, tick, content);
        }
    }

    fn take_offer(&mut self, index: usize, tick: &mut Tick, content: &Content) {
        let offer = self.offers[index];
        if offer.price > self.dreamer.dust
            || offer.prize == Prize::Heart && !self.needs_heart(content)
        {
            tick.sound.play("refuse");
            return;
        }
        self.dreamer.dust -= offer.price;
        self.offers.remove(index);
        for spurned in self.offers.extract_if(.., |other| {
            offer.choice && other.choice && other.place == offer.place
        }) {
            self.effects.particles.emit("puff", spurned.at);
        }
        self.apply_prize(offer.prize, offer.at, tick, content);
    }

    fn apply_prize(&mut self, prize: Prize, at: Vec2, tick: &mut Tick, content: &Content) {
        self.effects.particles.emit("confetti", at);
        self.dreamer.squash.set(0.7, 1.35);
        match prize {
            Prize::Weapon(name) => {
                let old = std::mem::replace(&mut self.dreamer.weapon, name);
                if self.dreamer.spare.is_none() {
                    self.dreamer.spare = Some(old);
                } else {
                    self.offers.push(Offer {
                        place: self.here,
                        at,
                        prize: Prize::Weapon(old),
                        price: 0,
                        choice: false,
                    });
                }
                self.effects.announce(Caption::Weapon(name));
                tick.sound.play("prize");
            }
            Prize::Upgrade(name) => {
                self.dreamer.upgrades.push(name);
                self.heal(
                    content
                        .upgrades
                        .get(&name)
                        .map_or(0, |upgrade| upgrade.gives.hearts * 2),
                    content,
                );
                self.effects.announce(Caption::Upgrade(name));
                tick.sound.play("prize");
            }
            Prize::Heart => {
                self.heal(2, content);
                tick.sound.play("heart");
            }
            Prize::Mirror => self.begin_shrine_fight(tick, content),
            Prize::Exit => {
                self.phase = Phase::Rising(Countdown::running(70));
                tick.sound.play("rise");
            }
        }
    }
}
