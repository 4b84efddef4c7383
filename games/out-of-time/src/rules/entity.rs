//! One thing in the room.

use super::{Body, Cell, Dir, Level, Order, Tile};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Presence {
    #[default]
    Here,
    /// It has dropped into the void, and can be walked on.
    Sunk,
    /// In the hero's hands.
    Held,
    Gone,
    /// The loop would have put it back, but its place is taken.
    Waiting,
    /// A friend who has left the loop for good.
    Saved,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Entity {
    /// The tile that it came from, which says what it is and where the loop returns it.
    pub origin: Cell,
    pub at: Cell,
    pub heading: Option<Dir>,
    pub presence: Presence,
    /// Pins are up, a gate is shut, a plate is down, a spout is open.
    pub on: bool,
    pub unstuck: bool,
    /// A waterfall fills the cells that are more than `tail`, and at most `head`, below its spout.
    pub head: i8,
    pub tail: i8,
}

impl Entity {
    pub fn spawn(origin: Cell) -> Self {
        Self {
            origin,
            at: origin,
            on: true,
            ..Self::default()
        }
    }

    pub fn tile<'a>(&self, level: &'a Level) -> &'a Tile {
        level.tile(self.origin)
    }

    /// Whether the loop leaves it as it is.
    pub fn persists(&self) -> bool {
        self.unstuck || self.presence == Presence::Saved
    }

    pub fn is_here(&self) -> bool {
        self.presence == Presence::Here
    }

    pub fn is_visible(&self) -> bool {
        matches!(self.presence, Presence::Here | Presence::Sunk)
    }

    pub fn streams_over(&self, cell: Cell) -> bool {
        cell.x == self.at.x && cell.y > self.at.y + self.tail && cell.y <= self.at.y + self.head
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.is_visible() && (self.at == cell || self.streams_over(cell))
    }

    pub fn body(&self, level: &Level) -> Body {
        match self.tile(level).body {
            _ if self.presence == Presence::Sunk => Body::Platform,
            Body::Solid if !self.on => Body::Flat,
            body => body,
        }
    }

    pub fn apply_order(&mut self, order: Order) {
        match order {
            Order::Go(dir) => self.heading = Some(dir),
            Order::Stop => self.heading = None,
            Order::On if !self.on => {
                self.on = true;
                self.head = 0;
                self.tail = 0;
            }
            Order::Off => self.on = false,
            Order::Appear if self.presence == Presence::Gone => self.presence = Presence::Here,
            Order::Vanish if self.is_here() => self.presence = Presence::Gone,
            Order::On | Order::Appear | Order::Vanish => {}
        }
    }
}
