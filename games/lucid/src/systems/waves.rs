//! A room's fight, from the doors locking to the reward.

use crate::content::Content;
use crate::reality::Reality;
use crate::room::{Cell, RoomKind};
use crate::run::Run;
use crate::run::effects::Caption;
use crate::run::loot::Prize;
use jamjack_api::prelude::*;

/// A room this many doors from the start has the floor's largest waves.
const FAR: f32 = 5.0;
/// The floor tiles in a room of the usual size.
const USUAL_AREA: f32 = 180.0;

impl Run {
    /// Locks the doors.
    pub fn begin_fight(&mut self, tick: &mut Tick, content: &Content) {
        let floor = content.floor(self.depth);
        self.locked = true;
        self.since_doors = 0;
        tick.sound.play("lock");
        if self.place().kind != RoomKind::Boss {
            let waves = self.dice.random_range(floor.waves.0..=floor.waves.1);
            self.waves = if self.place().distance <= 1 {
                floor.waves.0
            } else {
                waves
            };
        } else if let Some(&boss) = self.dice.pick(&floor.bosses) {
            self.spawn(boss, self.room.focus()).rest.start(70);
            self.effects.announce(Caption::Boss(boss));
            tick.sound.play("roar");
        }
    }

    /// The mirror's bargain: a nightmare that holds until it is beaten.
    pub fn begin_shrine_fight(&mut self, tick: &mut Tick, content: &Content) {
        if self.clock.reality == Reality::Dream {
            self.clock.swap(self.room.focus());
        }
        self.clock.timer.pause();
        self.effects.announce(Caption::Shrine);
        self.begin_fight(tick, content);
        self.waves = content.floor(self.depth).waves.1;
    }

    pub fn update_fight(&mut self, tick: &mut Tick, content: &Content) {
        self.since_doors = self.since_doors.saturating_add(1);
        if !self.locked {
            return;
        }
        if self.waves > 0 && self.enemies.len() <= 1 {
            self.waves -= 1;
            self.spawn_wave(content);
        } else if self.waves == 0 && self.enemies.is_empty() && self.effects.remains.is_empty() {
            self.end_fight(tick, content);
        }
    }

    fn spawn_wave(&mut self, content: &Content) {
        let floor = content.floor(self.depth);
        let fights = &content.tuning.fights;
        let roominess = (self.room.tile_centers(Cell::Floor).count() as f32 / USUAL_AREA).sqrt();
        let mut budget = roominess
            * match self.place().kind {
                RoomKind::Shrine => floor.budget.1 * fights.shrine_budget,
                _ => remap(
                    self.place().distance as f32,
                    1.0..FAR,
                    floor.budget.0..floor.budget.1,
                ),
            };
        let area = self.room.bounds();
        while budget > 0.0
            && self.enemies.len() < fights.crowd
            && let Some(species) = self.spawn_random_enemy(area, content)
        {
            budget -= content.species[&species].cost.max(1) as f32;
        }
    }

    fn end_fight(&mut self, tick: &mut Tick, content: &Content) {
        self.locked = false;
        self.since_doors = 0;
        self.dungeon.places[self.here].cleared = true;
        self.score += content.tuning.score.room;
        self.clear_hostile_bullets();
        tick.sound.play("clear");
        let kind = self.place().kind;
        let middle = self.room.bounds().center();
        if kind == RoomKind::Fight {
            let need = 1.0 - self.dreamer.health as f32 / self.full_health(content) as f32;
            if self
                .dice
                .chance(content.tuning.loot.heart_chance * (0.4 + need * 1.6))
            {
                self.drop_heart(self.room.floor_near(middle));
            }
            return;
        }
        self.clock.timer.resume();
        if self.clock.reality == Reality::Nightmare {
            self.clock.swap(self.dreamer.at);
        }
        self.fill_pedestals(content);
        if kind == RoomKind::Boss {
            self.offer(Prize::Exit, self.room.focus(), 0);
            self.drop_heart(self.room.floor_near(middle + Vec2::Y * 32.0));
        }
    }
}
