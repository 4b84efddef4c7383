//! A room's kind, sides and tiles, and what the tiles stop.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

pub const TILE: f32 = 16.0;
/// Every walker meets walls with this box, so whatever fits one corridor fits all.
const FOOTPRINT: Vec2 = Vec2::splat(10.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cell {
    /// Stops walkers, but not bullets or fliers.
    Sky,
    Floor,
    Block,
    /// A block that one shot breaks.
    Crate,
    /// Flowers in the dream.
    Thorns,
    /// Floor where a prize may stand.
    Pedestal,
    /// Floor where the bed, the shopkeeper, the mirror or the way out stands.
    Focus,
    /// A locked door.
    Gate,
}

impl Cell {
    pub fn is_safe(self) -> bool {
        matches!(self, Self::Floor | Self::Pedestal | Self::Focus)
    }

    pub fn stops_walkers(self) -> bool {
        matches!(self, Self::Sky | Self::Block | Self::Crate | Self::Gate)
    }

    pub fn stops_bullets(self) -> bool {
        matches!(self, Self::Block | Self::Crate)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Room {
    pub size: IVec2,
    cells: Vec<Cell>,
}

impl Room {
    pub fn sky(size: IVec2) -> Self {
        Self {
            size,
            cells: vec![Cell::Sky; size.element_product() as usize],
        }
    }

    fn index(&self, IVec2 { x, y }: IVec2) -> Option<usize> {
        (x >= 0 && y >= 0 && x < self.size.x && y < self.size.y)
            .then(|| (y * self.size.x + x) as usize)
    }

    pub fn cell(&self, cell: IVec2) -> Cell {
        self.index(cell)
            .map_or(Cell::Sky, |index| self.cells[index])
    }

    pub fn under(&self, point: Vec2) -> Cell {
        self.cell(cell_at(point, TILE))
    }

    pub fn set(&mut self, cell: IVec2, to: Cell) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = to;
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> + Clone + use<> {
        let width = self.size.x;
        (0..self.size.element_product()).map(move |index| ivec2(index % width, index / width))
    }

    /// The middle of each tile of one kind.
    pub fn tile_centers(&self, kind: Cell) -> impl Iterator<Item = Vec2> + Clone {
        self.cells()
            .filter(move |&cell| self.cell(cell) == kind)
            .map(|cell| cell_center(cell, TILE))
    }

    pub fn focus(&self) -> Vec2 {
        self.tile_centers(Cell::Focus)
            .next()
            .unwrap_or(self.bounds().center())
    }

    pub fn focus_in_row(&self, row: i32) -> Option<Vec2> {
        let mut cells = (0..self.size.x).map(|x| ivec2(x, row));
        cells
            .find(|&cell| self.cell(cell) == Cell::Focus)
            .map(|cell| cell_center(cell, TILE))
    }

    /// The middle of the floor tile nearest to `point`.
    pub fn floor_near(&self, point: Vec2) -> Vec2 {
        let nearer = |a: &Vec2, b: &Vec2| {
            a.distance_squared(point)
                .total_cmp(&b.distance_squared(point))
        };
        self.tile_centers(Cell::Floor)
            .min_by(nearer)
            .unwrap_or(point)
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.size.as_vec2() * TILE)
    }

    /// Where a door on this side stands.
    pub fn door(&self, side: Side) -> IVec2 {
        self.size / 2 + self.size / 2 * side.step()
    }

    /// The tile just inside that door.
    pub fn doorstep(&self, side: Side) -> IVec2 {
        self.door(side) - side.step()
    }

    /// Moves a walker, sliding along whatever is in the way. Returns where it gets to.
    pub fn walk(&self, from: Vec2, motion: Vec2) -> Vec2 {
        let walls = Tiles::new(TILE, |cell| self.cell(cell).stops_walkers()).round_corners(5.0);
        walls
            .move_and_slide(Rect::centered(from, FOOTPRINT), motion)
            .rect
            .center()
    }

    /// Where a shot along this line first meets something, and in which tile.
    pub fn raycast(&self, from: Vec2, to: Vec2) -> Option<(Hit, IVec2)> {
        Tiles::new(TILE, |cell| self.cell(cell).stops_bullets()).raycast(from, to)
    }

    /// Whether a walker could go straight from one point to the other.
    pub fn is_open(&self, from: Vec2, to: Vec2) -> bool {
        let walls = Tiles::new(TILE, |cell| self.cell(cell).stops_walkers());
        let shoulder = (to - from).normalize_or_zero().perp() * 4.5;
        [shoulder, -shoulder]
            .into_iter()
            .all(|side| walls.raycast(from + side, to + side).is_none())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Up,
    Down,
    Left,
    Right,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn step(self) -> IVec2 {
        [IVec2::NEG_Y, IVec2::Y, IVec2::NEG_X, IVec2::X][self as usize]
    }

    pub fn opposite(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomKind {
    Start,
    Fight,
    Treasure,
    Shop,
    Shrine,
    Boss,
    Escape,
}
