//! Cells of the room, and the four directions.

use serde::{Deserialize, Serialize};

pub const COLUMNS: usize = 16;
pub const ROWS: usize = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Dir {
    Up,
    Down,
    Left,
    Right,
}

impl Dir {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub fn is_sideways(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The input action that walks this way.
    pub fn action(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    pub fn offset(self) -> (i8, i8) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell {
    pub x: i8,
    pub y: i8,
}

impl Cell {
    /// Every cell of the room, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROWS as i8).flat_map(|y| (0..COLUMNS as i8).map(move |x| Self { x, y }))
    }

    pub fn toward(self, dir: Dir) -> Self {
        let (x, y) = dir.offset();
        Self {
            x: self.x + x,
            y: self.y + y,
        }
    }

    pub fn in_room(self) -> bool {
        (0..COLUMNS as i8).contains(&self.x) && (0..ROWS as i8).contains(&self.y)
    }
}
