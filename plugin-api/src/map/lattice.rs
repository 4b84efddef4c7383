//! Where cells lie: as rectangles, diamonds or hexagons.

use crate::Rect;
use glam::{IVec2, UVec2, Vec2, Vec2Swizzles, ivec2, vec2};
use jamjack_abi::map::Projection;

#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub tile_size: Vec2,
    pub projection: Projection,
}

/// A staggered lattice, with its axes swapped if need be so that it is rows that are shifted.
struct Rows {
    size: Vec2,
    /// From one row to the next.
    step: f32,
    even: bool,
    is_swapped: bool,
}

impl Lattice {
    pub fn new(tile_size: [u32; 2], projection: Projection) -> Self {
        Self {
            tile_size: UVec2::from(tile_size).as_vec2(),
            projection,
        }
    }

    pub fn is_hexagonal(self) -> bool {
        matches!(self.projection, Projection::Staggered { side: Some(_), .. })
    }

    /// The rectangle around a cell.
    #[inline]
    pub fn cell_rect(self, cell: IVec2) -> Rect {
        match self.projection {
            Projection::Orthogonal => Rect::at(cell.as_vec2() * self.tile_size, self.tile_size),
            Projection::Isometric { .. } => {
                let top = self.place(cell.as_vec2() * self.tile_size.y);
                Rect::at(top - vec2(self.tile_size.x / 2.0, 0.0), self.tile_size)
            }
            Projection::Staggered {
                columns,
                even,
                side,
            } => {
                let rows = Rows::new(self.tile_size, columns, even, side);
                Rect::at(
                    rows.swap(rows.corner(rows.swap(cell))),
                    rows.swap(rows.size),
                )
            }
        }
    }

    #[inline]
    pub fn cell_at(self, point: Vec2) -> IVec2 {
        match self.projection {
            Projection::Orthogonal => (point / self.tile_size).floor().as_ivec2(),
            Projection::Isometric { .. } => {
                let Vec2 { x, y } = (point - self.place(Vec2::ZERO)) / self.tile_size;
                vec2(y + x, y - x).floor().as_ivec2()
            }
            Projection::Staggered {
                columns,
                even,
                side,
            } => {
                let rows = Rows::new(self.tile_size, columns, even, side);
                rows.swap(rows.cell_at(rows.swap(point)))
            }
        }
    }

    /// A cell's corners, in order. A diamond is a hexagon of which two sides have no length.
    pub fn corners(self, cell: IVec2) -> [Vec2; 6] {
        let rect = self.cell_rect(cell);
        let (slope, is_swapped) = match self.projection {
            Projection::Orthogonal => (0.0, false),
            Projection::Isometric { .. } => (0.5, false),
            Projection::Staggered {
                columns,
                even,
                side,
            } => {
                let rows = Rows::new(self.tile_size, columns, even, side);
                (1.0 - rows.step / rows.size.y, columns)
            }
        };
        let shares = [
            (0.5, 0.0),
            (1.0, slope),
            (1.0, 1.0 - slope),
            (0.5, 1.0),
            (0.0, 1.0 - slope),
            (0.0, slope),
        ];
        shares.map(|(x, y)| {
            if is_swapped {
                rect.point(y, x)
            } else {
                rect.point(x, y)
            }
        })
    }

    /// The first and last cell of a block that has every one whose top left corner is in `area`.
    pub fn cells_over(self, area: Rect) -> (IVec2, IVec2) {
        if self.projection == Projection::Orthogonal {
            return (
                self.cell_at(area.min).saturating_add(IVec2::ONE),
                self.cell_at(area.max),
            );
        }
        let cells = area.corners().map(|corner| self.cell_at(corner));
        let first = cells.into_iter().fold(IVec2::MAX, IVec2::min);
        let last = cells.into_iter().fold(IVec2::MIN, IVec2::max);
        (
            first.saturating_sub(IVec2::splat(2)),
            last.saturating_add(IVec2::splat(2)),
        )
    }

    /// The rectangle around a block of cells.
    pub fn bounds(self, first: IVec2, size: IVec2) -> Rect {
        if size.min_element() == 0 {
            return Rect::at(self.cell_rect(first).min, Vec2::ZERO);
        }
        // Of staggered lines, either of the outer two may reach furthest.
        let outer = |axis: usize| {
            [0, 1, size[axis] - 2, size[axis] - 1].map(|line| line.clamp(0, size[axis] - 1))
        };
        let cells = outer(0)
            .into_iter()
            .flat_map(|x| outer(1).map(|y| first + ivec2(x, y)));
        cells
            .map(|cell| self.cell_rect(cell))
            .fold(self.cell_rect(first), super::union)
    }

    /// Where an object's position is on the map.
    pub fn place(self, position: Vec2) -> Vec2 {
        match self.projection {
            Projection::Isometric { rows } => {
                self.skew(position) + vec2(rows as f32 * self.tile_size.x / 2.0, 0.0)
            }
            _ => position,
        }
    }

    /// As [`place`](Self::place), for the way from one position to another.
    pub fn skew(self, Vec2 { x, y }: Vec2) -> Vec2 {
        match self.projection {
            Projection::Isometric { .. } => {
                vec2(x - y, x + y) * self.tile_size / (2.0 * self.tile_size.y)
            }
            _ => vec2(x, y),
        }
    }
}

impl Rows {
    fn new(tile_size: Vec2, is_swapped: bool, even: bool, side: Option<u32>) -> Self {
        // Tiled rounds the sides down to even numbers, and the step to a whole one.
        let size = ((tile_size / 2.0).floor() * 2.0).max(Vec2::splat(2.0));
        let size = if is_swapped { size.yx() } else { size };
        let side = (side.unwrap_or(0) as f32).min(size.y);
        Self {
            size,
            step: ((size.y + side) / 2.0).floor(),
            even,
            is_swapped,
        }
    }

    fn swap<V: Vec2Swizzles>(&self, pair: V) -> V {
        if self.is_swapped { pair.yx() } else { pair }
    }

    fn shift(&self, row: i32) -> f32 {
        if (row & 1 == 0) == self.even {
            0.5
        } else {
            0.0
        }
    }

    fn corner(&self, cell: IVec2) -> Vec2 {
        vec2(
            (cell.x as f32 + self.shift(cell.y)) * self.size.x,
            cell.y as f32 * self.step,
        )
    }

    /// A point is in the lowest row whose top it is below, unless it is above that cell's sloping edges.
    fn cell_at(&self, point: Vec2) -> IVec2 {
        let in_row = |row| {
            ivec2(
                (point.x / self.size.x - self.shift(row)).floor() as i32,
                row,
            )
        };
        let cell = in_row((point.y / self.step).floor() as i32);
        let within = point - self.corner(cell);
        let edge = (2.0 * within.x / self.size.x - 1.0).abs() * (self.size.y - self.step);
        if within.y < edge {
            in_row(cell.y.saturating_sub(1))
        } else {
            cell
        }
    }
}
