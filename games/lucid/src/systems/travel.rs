//! Going through doors, and up to the next floor.

use crate::content::Content;
use crate::content::dungeon::Dungeon;
use crate::room::{Cell, RoomKind, Side, TILE};
use crate::run::clock::Clock;
use crate::run::effects::Caption;
use crate::run::loot::Prize;
use crate::run::{Phase, Run};
use jamjack_api::prelude::*;
use jamjack_api::rand::SeedableRng;

/// Ticks to fade out of one room, and again to fade into the next.
pub const DOOR_TICKS: u32 = 9;

impl Run {
    /// Dice that depend only on the seed and the place, so a seed means the same rooms by any route.
    fn rng_for(&self, place: usize) -> Random {
        Random::seed_from_u64(u64::from(self.seed) << 32 | (self.depth as u64) << 16 | place as u64)
    }

    pub fn begin_floor(
        &mut self,
        depth: usize,
        tick: &mut Tick,
        content: &Content,
    ) -> Result<(), String> {
        self.depth = depth;
        let grown = Dungeon::grow(
            content.floor(depth),
            &content.layouts,
            &mut self.rng_for(0xffff),
        );
        self.dungeon = grown.map_err(|cause| format!("rooms.ron: {cause}"))?;
        self.offers.clear();
        self.hearts.clear();
        self.clock = Clock::settled(self.clock.swaps.next_multiple_of(2));
        self.darkness = content
            .floor(depth)
            .chase
            .as_ref()
            .map(|chase| -chase.head_start);
        self.enter(0, None, tick, content);
        self.effects.announce(Caption::Floor);
        self.fade_in.start(50);
        Ok(())
    }

    pub fn enter(&mut self, place: usize, by: Option<Side>, tick: &mut Tick, content: &Content) {
        self.here = place;
        self.dice = self.rng_for(place);
        self.dreamer.dust += self.dust.len() as u32;
        self.dust.clear();
        self.enemies.clear();
        self.shots.clear();
        self.clear_hostile_bullets();
        self.effects.clear();
        self.build_room(content);
        self.locked = false;
        self.waves = 0;
        self.since_doors = 600;
        let kind = self.place().kind;
        self.dreamer.at = match by {
            Some(side) => cell_center(self.room.doorstep(side), TILE),
            None if kind == RoomKind::Escape => {
                cell_center(self.room.doorstep(Side::Left), TILE) + Vec2::X * 48.0
            }
            None => self
                .room
                .floor_near(self.room.focus() + Vec2::Y * TILE * 2.0),
        };
        self.aim_camera(1.0);
        self.fade_in.start(DOOR_TICKS);
        if std::mem::replace(&mut self.dungeon.places[place].visited, true) {
            return;
        }
        match kind {
            RoomKind::Fight | RoomKind::Boss => self.begin_fight(tick, content),
            RoomKind::Treasure | RoomKind::Shop => self.fill_pedestals(content),
            RoomKind::Shrine => self.offer(Prize::Mirror, self.room.focus(), 0),
            RoomKind::Start | RoomKind::Escape => {}
        }
    }

    /// Lays the tiles out, on entering and whenever rooms.ron is saved.
    pub fn build_room(&mut self, content: &Content) {
        let place = self.place();
        let fits = |layout: &&crate::content::layouts::Layout| {
            place.exits().all(|(side, _)| layout.connects(side))
        };
        let stand_in = || {
            content
                .layouts
                .values()
                .filter(fits)
                .max_by_key(|layout| layout.kind == place.kind)
        };
        if let Some(layout) = content
            .layouts
            .get(&place.layout)
            .filter(fits)
            .or_else(stand_in)
        {
            self.room = place.build(layout);
        }
        self.paths = FlowField::new();
        let walkers = self
            .enemies
            .iter_mut()
            .map(|enemy| &mut enemy.at)
            .chain([&mut self.dreamer.at]);
        for at in walkers.filter(|at| self.room.under(**at).stops_walkers()) {
            *at = self.room.floor_near(*at);
        }
    }

    pub fn update_doors(&mut self, tick: &mut Tick) {
        let standing = cell_at(self.dreamer.at, TILE);
        for (side, _) in self.place().exits() {
            let door = self.room.door(side);
            self.room
                .set(door, if self.locked { Cell::Gate } else { Cell::Floor });
            if standing == door && !self.locked && matches!(self.phase, Phase::Playing) {
                self.phase = Phase::Leaving(side, Countdown::running(DOOR_TICKS));
                tick.sound.play("door");
            }
        }
    }
}
