//! The puzzle itself, with no input, sound or drawing.
//!
//! The world moves in beats, and the hero acts at most once between two of them. That makes a game
//! which is played in real time one that a search can exhaust.

mod entity;
mod grid;
mod level;
mod tags;
mod tile;
mod turn;
mod world;

pub use entity::{Entity, Presence};
pub use grid::{COLUMNS, Cell, Dir, ROWS};
pub use level::Level;
#[cfg(test)]
pub use level::Need;
pub use tags::Tag;
pub use tile::{Body, Ground, Order, Tile};
pub use turn::{Event, Turn};
pub use world::{Fate, MAX_ENTITIES, World};
