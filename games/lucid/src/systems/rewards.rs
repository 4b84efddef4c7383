//! Putting loot in the room: dust, hearts and the prizes on pedestals.

use crate::content::Content;
use crate::room::{Cell, RoomKind, TILE};
use crate::run::Run;
use crate::run::loot::{Dust, Heart, Offer, Prize};
use jamjack_api::prelude::*;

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
    pub fn fill_pedestals(&mut self, content: &Content) {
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
        let pedestals: Vec<Vec2> = self.room.tile_centers(Cell::Pedestal).collect();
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
}
