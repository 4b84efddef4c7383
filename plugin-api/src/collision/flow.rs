//! Finding the way round obstacles on a grid of tiles.

use super::{cell_at, cell_center};
use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

const STEPS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(0, 1),
    ivec2(-1, 0),
    ivec2(0, -1),
    ivec2(1, 1),
    ivec2(-1, 1),
    ivec2(-1, -1),
    ivec2(1, -1),
];
const WALL: u32 = u32::MAX;
const UNREACHED: u32 = u32::MAX - 1;

/// The way to a goal from every cell of a room. One search serves any number of enemies; build it again
/// when the goal changes cell.
///
/// ```
/// # use jamjack_api::prelude::*;
/// let mut to_player = FlowField::new();
/// to_player.build(ivec2(3, 3), [ivec2(2, 0)], |cell| cell.x == 1 && cell.y < 2);
/// assert_eq!(to_player.distance(ivec2(0, 0)), Some(6));
/// assert_eq!(to_player.direction(vec2(8.0, 8.0), 16.0), Vec2::Y);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FlowField {
    size: IVec2,
    distances: Vec<u32>,
    /// Empty between searches, and kept for its memory.
    #[serde(skip)]
    frontier: VecDeque<IVec2>,
}

impl FlowField {
    /// A field with no cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds the way to the nearest of `goals` from each cell from (0, 0) up to `size`, round the cells
    /// for which `solid` is true. A goal counts even if it is solid.
    pub fn build(
        &mut self,
        size: IVec2,
        goals: impl IntoIterator<Item = IVec2>,
        solid: impl Fn(IVec2) -> bool,
    ) {
        self.search(size, &mut goals.into_iter(), &solid);
    }

    fn search(
        &mut self,
        size: IVec2,
        goals: &mut dyn Iterator<Item = IVec2>,
        solid: &dyn Fn(IVec2) -> bool,
    ) {
        self.size = size;
        self.distances.clear();
        let cells = (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)));
        self.distances
            .extend(cells.map(|cell| if solid(cell) { WALL } else { UNREACHED }));
        goals.for_each(|goal| self.reach(goal, 0));
        while let Some(cell) = self.frontier.pop_front() {
            let distance = self.raw(cell) + 1;
            for &step in &STEPS[..4] {
                if self.raw(cell + step) == UNREACHED {
                    self.reach(cell + step, distance);
                }
            }
        }
    }

    fn reach(&mut self, cell: IVec2, distance: u32) {
        if let Some(index) = self.index(cell) {
            self.distances[index] = distance;
            self.frontier.push_back(cell);
        }
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        inside.then(|| cell.y as usize * self.size.x as usize + cell.x as usize)
    }

    fn raw(&self, cell: IVec2) -> u32 {
        self.index(cell)
            .and_then(|index| self.distances.get(index).copied())
            .unwrap_or(WALL)
    }

    /// How many steps across and down it is to a goal, if there is a way.
    pub fn distance(&self, cell: IVec2) -> Option<u32> {
        Some(self.raw(cell)).filter(|&distance| distance < UNREACHED)
    }

    /// The cell to go to from `cell`, unless it is a goal or there is no way. It may be diagonal, but never
    /// cuts a wall's corner. From just inside a wall it leads out.
    pub fn next(&self, cell: IVec2) -> Option<IVec2> {
        let raw = |step| self.raw(cell.saturating_add(step));
        let clear = |step: &IVec2| {
            step.x * step.y == 0 || raw(step.with_x(0)).max(raw(step.with_y(0))) < WALL
        };
        let best = STEPS
            .into_iter()
            .filter(clear)
            .min_by_key(|&step| raw(step))?;
        (raw(best) < self.raw(cell).min(UNREACHED)).then(|| cell + best)
    }

    /// The cells after `from` on the way to a goal.
    pub fn path(&self, from: IVec2) -> impl Iterator<Item = IVec2> {
        std::iter::successors(self.next(from), |&cell| self.next(cell))
    }

    /// Which way to walk from `position`, on tiles `tile_size` wide. It has length 1, or is zero in a
    /// goal's cell and where there is no way.
    pub fn direction(&self, position: Vec2, tile_size: f32) -> Vec2 {
        let next = self.next(cell_at(position, tile_size));
        next.map_or(Vec2::ZERO, |cell| {
            (cell_center(cell, tile_size) - position).normalize_or_zero()
        })
    }
}
