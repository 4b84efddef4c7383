//! The whole state of a level, small enough to copy for undo, and the questions that rules ask of it.

use super::{Body, Cell, Dir, Entity, Ground, Level, Presence, Tag, Turn};
use serde::{Deserialize, Serialize};

pub const MAX_ENTITIES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Fate {
    Playing,
    Hurt,
    Fell,
    Escaped,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub hero: Cell,
    /// Left or right.
    pub facing: Dir,
    pub fate: Fate,
    /// Beats since the loop began.
    pub beat: u16,
    /// Whether the door still wants something.
    pub locked: bool,
    pub found_secret: bool,
    pub(super) slots: [Entity; MAX_ENTITIES],
    count: usize,
}

impl World {
    pub fn new(level: &Level) -> Self {
        let mut world = Self {
            hero: level.start,
            facing: Dir::Right,
            fate: Fate::Playing,
            beat: 0,
            locked: true,
            found_secret: false,
            slots: std::array::from_fn(|slot| {
                level
                    .origins
                    .get(slot)
                    .copied()
                    .map(Entity::spawn)
                    .unwrap_or_default()
            }),
            count: level.origins.len(),
        };
        Turn {
            level,
            world: &mut world,
            events: &mut Vec::new(),
        }
        .begin_loop();
        world
    }

    pub fn entities(&self) -> &[Entity] {
        &self.slots[..self.count]
    }

    pub fn tagged<'a>(&'a self, level: &'a Level, tag: Tag) -> impl Iterator<Item = &'a Entity> {
        self.entities()
            .iter()
            .filter(move |entity| entity.tile(level).has(tag))
    }

    pub fn solid_at(&self, level: &Level, cell: Cell) -> Option<usize> {
        let solid = |entity: &Entity| {
            entity.at == cell && entity.is_here() && entity.body(level) == Body::Solid
        };
        self.entities().iter().position(solid)
    }

    pub fn is_blocked(&self, level: &Level, cell: Cell) -> bool {
        !cell.in_room() || level.ground(cell).is_solid() || self.solid_at(level, cell).is_some()
    }

    /// Whether there is something to stand on: floor, a platform, or a waterfall turned to ice.
    pub fn supports(&self, level: &Level, cell: Cell) -> bool {
        let holds_up = |entity: &Entity| {
            entity.covers(cell)
                && (entity.body(level) == Body::Platform || entity.unstuck && entity.head > 0)
        };
        level.ground(cell) == Ground::Floor || self.entities().iter().any(holds_up)
    }

    /// Whether the hero, or anything with weight, is in a cell.
    pub fn is_taken(&self, level: &Level, cell: Cell) -> bool {
        let weighs = |entity: &Entity| {
            entity.at == cell
                && entity.presence == Presence::Here
                && entity.tile(level).has(Tag::Falls)
        };
        self.hero == cell || self.entities().iter().any(weighs)
    }

    /// The cell in which a bullet fired now would stop, and what it would hit there. It flies through
    /// whatever is unstuck already, unless that is solid.
    pub fn aim(&self, level: &Level) -> (Cell, Option<usize>) {
        let mut cell = self.hero;
        loop {
            cell = cell.toward(self.facing);
            let in_the_way = self.entities().iter().enumerate().filter(|(_, entity)| {
                entity.covers(cell) && (!entity.unstuck || entity.body(level) == Body::Solid)
            });
            let target = in_the_way
                .max_by_key(|(_, entity)| entity.body(level))
                .map(|(slot, _)| slot);
            if target.is_some() || !cell.in_room() || level.ground(cell).is_solid() {
                return (cell, target);
            }
        }
    }
}
