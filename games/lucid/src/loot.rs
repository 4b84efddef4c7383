//! Stardust, hearts, and the prizes on pedestals.

use crate::content::Content;
use crate::effects::Caption;
use crate::layouts::RoomKind;
use crate::name::Name;
use crate::room::{Cell, TILE};
use crate::run::{Phase, Run};
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// How near the dreamer must be to take a prize.
const ARM: f32 = 22.0;

#[derive(Serialize, Deserialize)]
pub struct Dust {
    pub at: Vec2,
    pub velocity: Vec2,
    pub age: u32,
}

/// A heart waits in its room until it is needed.
#[derive(Serialize, Deserialize)]
pub struct Heart {
    pub place: usize,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Prize {
    Weapon(Name),
    Upgrade(Name),
    Heart,
    Mirror,
    Exit,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Offer {
    pub place: usize,
    pub at: Vec2,
    pub prize: Prize,
    pub price: u32,
    /// Taking it removes the room's other choices.
    pub choice: bool,
}

impl Run {
    pub fn scatter_dust(&mut self, at: Vec2, count: u32, tick: &mut Tick) {
        for _ in 0..count {
            self.dust.spawn(Dust {
                at,
                velocity: tick.rng.direction() * tick.rng.between(0.8, 2.4),
                age: 0,
            });
        }
    }

    pub fn drop_heart(&mut self, at: Vec2) {
        self.hearts.spawn(Heart {
            place: self.here,
            at,
        });
        self.effects.particles.emit("confetti", at);
    }

    pub fn break_crate(&mut self, cell: IVec2, tick: &mut Tick) {
        let at = cell_center(cell, TILE);
        self.room.set(cell, Cell::Floor);
        self.dungeon.places[self.here].broken.push(cell);
        self.scatter_dust(at, tick.rng.chance(0.5).into(), tick);
        self.effects.particles.emit("feathers", at);
        tick.sound.play("crate").pitch(tick.rng.between(0.9, 1.2));
    }

    pub fn offer(&mut self, prize: Prize, at: Vec2, price: u32) {
        let choice = price == 0 && matches!(prize, Prize::Weapon(_) | Prize::Upgrade(_));
        self.offers.push(Offer {
            place: self.here,
            at,
            prize,
            price,
            choice,
        });
        self.effects.particles.emit("confetti", at);
    }

    /// Fills the room's pedestals.
    pub fn stock(&mut self, content: &Content) {
        let kind = self.place().kind;
        let loot = &content.tuning.loot;
        let earlier = self
            .dungeon
            .places
            .iter()
            .filter(|place| place.kind == kind && place.visited)
            .count();
        // A floor's first treasure is a choice of weapons, and its second a choice of upgrades.
        let armoury = kind == RoomKind::Treasure && earlier == 1;
        let pedestals: Vec<Vec2> = self.room.marks(Cell::Pedestal).collect();
        for (index, at) in pedestals.into_iter().enumerate() {
            let (prize, price) = match (kind, index) {
                (RoomKind::Shop, 0) => (Some(Prize::Heart), loot.heart_price),
                (RoomKind::Shop, 1) => (self.new_weapon(content), loot.weapon_price),
                (RoomKind::Shop, _) => (self.new_upgrade(content), loot.upgrade_price),
                _ if armoury => (self.new_weapon(content), 0),
                _ => (self.new_upgrade(content), 0),
            };
            let price = price as f32 * (1.0 + loot.price_rise * self.depth as f32);
            self.offer(prize.unwrap_or(Prize::Heart), at, price as u32);
        }
    }

    fn new_weapon(&mut self, content: &Content) -> Option<Prize> {
        let held = [
            Some(self.dreamer.weapon),
            self.dreamer.spare,
            Some(content.tuning.dreamer.weapon),
        ];
        let names = content
            .weapons
            .keys()
            .filter(|&&name| !held.contains(&Some(name)));
        self.pick_unoffered(names.map(|&name| Prize::Weapon(name)).collect())
    }

    fn new_upgrade(&mut self, content: &Content) -> Option<Prize> {
        let names = content
            .upgrades
            .keys()
            .filter(|name| !self.dreamer.upgrades.contains(name));
        self.pick_unoffered(names.map(|&name| Prize::Upgrade(name)).collect())
    }

    fn pick_unoffered(&mut self, prizes: Vec<Prize>) -> Option<Prize> {
        let fresh = |prize: &Prize| self.offers.iter().all(|offer| offer.prize != *prize);
        self.dice.pick(prizes.iter().copied().filter(fresh))
    }

    /// The index of the offer that "use" would take.
    pub fn offer_in_reach(&self) -> Option<usize> {
        let distance = |index: &usize| self.offers[*index].at.distance(self.dreamer.at);
        let near = |index: &usize| self.offers[*index].place == self.here && distance(index) < ARM;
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
            self.grant(Prize::Heart, at, tick, content);
        }
        if let Some(index) = self.offer_in_reach()
            && tick.input.take_press("use", 8)
        {
            self.take(index, tick, content);
        }
    }

    pub fn needs_heart(&self, content: &Content) -> bool {
        self.dreamer.health < self.full_health(content)
    }

    fn take(&mut self, index: usize, tick: &mut Tick, content: &Content) {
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
        self.grant(offer.prize, offer.at, tick, content);
    }

    fn grant(&mut self, prize: Prize, at: Vec2, tick: &mut Tick, content: &Content) {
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
            Prize::Mirror => self.wake_shrine(tick, content),
            Prize::Exit => {
                self.phase = Phase::Rising(Countdown::running(70));
                tick.sound.play("rise");
            }
        }
    }
}
