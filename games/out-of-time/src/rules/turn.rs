//! The three ways in which the world changes: a step, a shot and a beat.

use super::tags::Trigger;
use super::{Body, Cell, Dir, Entity, Fate, Level, Presence, Tile, World};

/// Something that happened, for sound and particles. A number is an entity's slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Stepped,
    Pushed(usize),
    Moved(usize),
    Sank(usize),
    Switched(usize),
    Vanished(usize),
    Unstuck(usize, Cell),
    Missed(Cell),
    Collected(usize),
    /// The loop took it out of the hero's hands.
    Reclaimed,
    Lost(usize),
    Saved(usize),
    Kissed(usize),
    Ate(usize),
    Secret,
    Rattled(usize),
    Unlocked,
    Looped,
}

pub struct Turn<'a> {
    pub level: &'a Level,
    pub world: &'a mut World,
    pub events: &'a mut Vec<Event>,
}

impl<'a> Turn<'a> {
    /// Walks the hero one cell, and says whether she moved. If not, she has at most turned round.
    pub fn step(&mut self, dir: Dir) -> bool {
        if dir.is_sideways() {
            self.world.facing = dir;
        }
        let to = self.world.hero.toward(dir);
        if let Some(slot) = self.world.solid_at(self.level, to) {
            self.trigger(slot, Trigger::Bumped(dir));
        }
        let open = !self.world.is_blocked(self.level, to) && self.world.supports(self.level, to);
        let moved = open || self.world.fate == Fate::Escaped;
        if moved {
            self.world.hero = to;
            self.events.push(Event::Stepped);
            self.settle();
        }
        moved
    }

    pub fn shoot(&mut self) {
        let (cell, target) = self.world.aim(self.level);
        let before = self.events.len();
        if let Some(slot) = target {
            self.trigger(slot, Trigger::Shot(cell));
        }
        if self.events.len() == before {
            self.events.push(Event::Missed(cell));
        }
        self.settle();
    }

    pub fn beat(&mut self) {
        self.world.beat = self.world.beat.wrapping_add(1);
        if self.world.beat == self.level.sheet.loop_time {
            self.trigger_all(Trigger::LoopEnded);
            self.events.push(Event::Looped);
            return self.begin_loop();
        }
        for slot in self.slots() {
            if !self.entity(slot).persists() {
                self.trigger(slot, Trigger::Beat);
            }
        }
        self.follow_patterns();
        self.settle();
    }

    /// Reloads the level, but for what persists. An origin has one slot, so nothing spawns twice.
    pub(super) fn begin_loop(&mut self) {
        self.world.beat = 0;
        for slot in self.slots() {
            let old = *self.entity(slot);
            if old.persists() {
                continue;
            }
            if old.presence == Presence::Held {
                self.events.push(Event::Reclaimed);
            }
            // A solid thing returns in `settle`, once there is room for it.
            let displaced = old.at != old.origin || !old.is_here();
            let waits = displaced && self.tile(slot).body == Body::Solid;
            let presence = if waits {
                Presence::Waiting
            } else {
                Presence::Here
            };
            *self.entity(slot) = Entity {
                presence,
                ..Entity::spawn(old.origin)
            };
        }
        // Things finding their starting state is no news.
        let news = self.events.len();
        self.follow_patterns();
        self.settle();
        self.events.truncate(news);
    }

    fn follow_patterns(&mut self) {
        for slot in self.slots() {
            let before = *self.entity(slot);
            if before.persists() {
                continue;
            }
            for &order in self.tile(slot).pattern.at(self.world.beat.into()) {
                self.entity(slot).apply_order(order);
            }
            if self.entity(slot).on != before.on {
                self.events.push(Event::Switched(slot));
            }
            if before.is_here() && !self.entity(slot).is_here() {
                self.events.push(Event::Vanished(slot));
            }
        }
    }

    /// Works out what follows from where everything now is.
    pub(super) fn settle(&mut self) {
        if self.world.fate != Fate::Playing {
            return;
        }
        for slot in self.slots() {
            let Entity { at, presence, .. } = *self.entity(slot);
            if presence == Presence::Waiting && !self.world.is_taken(self.level, at) {
                self.entity(slot).presence = Presence::Here;
            }
        }
        let was_locked = std::mem::take(&mut self.world.locked);
        self.trigger_all(Trigger::Sense);
        self.trigger_all(Trigger::React);
        if !self.world.supports(self.level, self.world.hero) {
            self.world.fate = Fate::Fell;
        }
        if was_locked && !self.world.locked {
            self.events.push(Event::Unlocked);
        }
    }

    pub(super) fn trigger(&mut self, slot: usize, trigger: Trigger) {
        for tag in &self.tile(slot).tags {
            tag.update()(self, slot, trigger);
        }
    }

    fn trigger_all(&mut self, trigger: Trigger) {
        self.slots().for_each(|slot| self.trigger(slot, trigger));
    }

    pub(super) fn slots(&self) -> std::ops::Range<usize> {
        0..self.world.entities().len()
    }

    pub(super) fn entity(&mut self, slot: usize) -> &mut Entity {
        &mut self.world.slots[slot]
    }

    pub(super) fn tile(&self, slot: usize) -> &'a Tile {
        self.world.slots[slot].tile(self.level)
    }
}
