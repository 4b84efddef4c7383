//! Boxes and rays against a grid of tiles.

use super::shapes::{Hit, rounding};
use crate::Rect;
use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};

/// The most cells that one move or ray crosses, so that a runaway speed cannot hang the game.
const MAX_CELLS: f32 = 65_536.0;

/// The cell that holds `point`, on a grid of squares `size` wide whose cell (0, 0) starts at zero.
pub fn cell_at(point: Vec2, size: f32) -> IVec2 {
    (point / size).floor().as_ivec2()
}

/// The middle of `cell`.
pub fn cell_center(cell: IVec2, size: f32) -> Vec2 {
    (cell.as_vec2() + 0.5) * size
}

/// How a cell blocks movement. A `bool` converts to it: true is solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Solidity {
    /// Not at all.
    #[default]
    Empty,
    /// From every side.
    Solid,
    /// Only what comes down on its top.
    OneWay,
}

impl From<bool> for Solidity {
    #[inline]
    fn from(solid: bool) -> Self {
        if solid { Self::Solid } else { Self::Empty }
    }
}

/// The result of [`Tiles::move_and_slide`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Slide {
    /// Where the box ended up.
    pub rect: Rect,
    /// How far it went.
    pub moved: Vec2,
    /// The motion that was asked for, less the parts that were blocked: the next tick's velocity.
    pub velocity: Vec2,
    /// It was stopped going down.
    pub floor: bool,
    /// It was stopped going up.
    pub ceiling: bool,
    /// It was stopped going left.
    pub left: bool,
    /// It was stopped going right.
    pub right: bool,
}

/// A level's walls, as a function from a cell to a `bool` or a [`Solidity`]. Make one where it is needed.
///
/// ```
/// # use jamjack_api::prelude::*;
/// let walls = Tiles::new(8.0, |cell| cell.y >= 10).corner_correction(4.0);
/// let slide = walls.move_and_slide(Rect::new(0.0, 0.0, 6.0, 12.0), vec2(2.0, 500.0));
/// assert!(slide.floor);
/// assert_eq!((slide.rect.max.y, slide.velocity), (80.0, vec2(2.0, 0.0)));
/// ```
#[derive(Clone, Copy)]
pub struct Tiles<F> {
    options: Options,
    cells: F,
}

#[derive(Clone, Copy)]
struct Options {
    size: f32,
    /// How far a box may be moved aside, when it is going across and when it is going up or down.
    nudge: Vec2,
    nudge_falling: bool,
    drop_through: bool,
}

impl<S: Into<Solidity>, F: Fn(IVec2) -> S> Tiles<F> {
    /// Square tiles `size` wide. `cells` is asked about any cell, negative ones included.
    ///
    /// # Panics
    /// If `size` is not above zero.
    pub fn new(size: f32, cells: F) -> Self {
        assert!(
            size > 0.0,
            "the size of a tile must be above zero, not {size}"
        );
        Self {
            options: Options {
                size,
                nudge: Vec2::ZERO,
                nudge_falling: false,
                drop_through: false,
            },
            cells,
        }
    }

    /// A box going up that clips a corner by at most `reach` is moved round it: for platformers.
    #[must_use]
    pub fn corner_correction(mut self, reach: f32) -> Self {
        self.options.nudge.y = reach;
        self
    }

    /// A box going across that clips a corner by at most `reach` is moved round it: for ledges and dashes.
    #[must_use]
    pub fn ledge_correction(mut self, reach: f32) -> Self {
        self.options.nudge.x = reach;
        self
    }

    /// Corner correction in all four directions: for doorways seen from above.
    #[must_use]
    pub fn round_corners(mut self, reach: f32) -> Self {
        self.options.nudge = Vec2::splat(reach);
        self.options.nudge_falling = true;
        self
    }

    /// Whether to fall through one-way tiles.
    #[must_use]
    pub fn drop_through(mut self, drop: bool) -> Self {
        self.options.drop_through = drop;
        self
    }

    /// Moves `rect` by `motion`, stopping at walls and sliding along them, at any speed. A box that
    /// starts inside a wall can leave it.
    pub fn move_and_slide(&self, rect: Rect, motion: Vec2) -> Slide {
        self.with(|level| level.slide(rect, motion))
    }

    /// Whether `rect` overlaps a solid tile. Touching does not count.
    pub fn overlaps(&self, rect: Rect) -> bool {
        self.with(|level| level.overlaps(rect))
    }

    /// Whether something would stop `rect` within `reach`: `(0, 1)` feels for the ground, and `(3, 0)`
    /// for a wall to jump from.
    pub fn touches(&self, rect: Rect, reach: Vec2) -> bool {
        self.with(|level| (0..2).any(|axis| level.advance(rect, axis, reach[axis]).1))
    }

    /// Where the line from `from` to `to` first meets a solid tile, and that tile's cell.
    pub fn raycast(&self, from: Vec2, to: Vec2) -> Option<(Hit, IVec2)> {
        self.with(|level| level.raycast(from, to))
    }

    /// Hands over to code that is not generic, and so is optimised even when the game is not.
    fn with<R>(&self, job: impl FnOnce(Solver) -> R) -> R {
        job(Solver {
            options: self.options,
            cells: &|cell| (self.cells)(cell).into(),
        })
    }
}

struct Solver<'a> {
    options: Options,
    cells: &'a dyn Fn(IVec2) -> Solidity,
}

impl Solver<'_> {
    /// The first and last cells under `rect`, ignoring overlaps as thin as a rounding error.
    fn covered(&self, rect: Rect) -> (IVec2, IVec2) {
        let inner = rect.grown(-rounding(rect.min.abs().max(rect.max.abs())));
        (
            cell_at(inner.min, self.options.size),
            cell_at(inner.max, self.options.size),
        )
    }

    fn overlaps(&self, rect: Rect) -> bool {
        let (first, last) = self.covered(rect);
        let (first, last) = (first.min(last), first.max(last));
        (first.y..=last.y)
            .any(|y| (first.x..=last.x).any(|x| (self.cells)(ivec2(x, y)) == Solidity::Solid))
    }

    /// Moves along one axis, and says whether a tile cut the move short.
    fn advance(&self, rect: Rect, axis: usize, distance: f32) -> (Rect, bool) {
        if distance == 0.0 {
            return (rect, false);
        }
        let forward = distance > 0.0;
        let across = 1 - axis;
        let lands = forward && axis == 1 && !self.options.drop_through;
        let (first, last) = self.covered(rect);
        let lanes = first[across].min(last[across])..=first[across].max(last[across]);
        let (edge, mut line, step) = if forward {
            (rect.max[axis], last[axis], 1)
        } else {
            (rect.min[axis], first[axis], -1)
        };
        for _ in 0..MAX_CELLS as u32 {
            line = line.saturating_add(step);
            let face = (line as f32 + f32::from(!forward)) * self.options.size;
            if (face - (edge + distance)) * step as f32 > 0.0 {
                break;
            }
            let blocks = |lane| match (self.cells)(if axis == 0 {
                ivec2(line, lane)
            } else {
                ivec2(lane, line)
            }) {
                Solidity::Empty => false,
                Solidity::Solid => true,
                Solidity::OneWay => lands,
            };
            if lanes.clone().any(blocks) {
                let mut stopped = rect;
                let size = rect.size()[axis];
                (stopped.min[axis], stopped.max[axis]) = if forward {
                    (face - size, face)
                } else {
                    (face, face + size)
                };
                return (stopped, true);
            }
        }
        // Rounding both edges would change the size a little on every step. The edge that is nearer to
        // zero has the finer precision, so it can follow the other exactly.
        let min = rect.min[axis] + distance;
        let max = rect.max[axis] + distance;
        let size = rect.size()[axis];
        let mut moved = rect;
        (moved.min[axis], moved.max[axis]) = if min + max > 0.0 {
            (max - size, max)
        } else {
            (min, min + size)
        };
        (moved, false)
    }

    /// Where `rect` gets to if it steps aside into the next lane, when that is near and clears the way.
    fn round_corner(&self, rect: Rect, axis: usize, distance: f32, drift: f32) -> Option<Rect> {
        let reach = self.options.nudge[axis];
        let size = self.options.size;
        let across = 1 - axis;
        if reach <= 0.0 || (axis == 1 && distance > 0.0 && !self.options.nudge_falling) {
            return None;
        }
        let (first, last) = self.covered(rect);
        let back = last[across] as f32 * size - rect.max[across];
        let on = (first[across] as f32 + 1.0) * size - rect.min[across];
        // A box is not moved against its own drift, except up onto a ledge that it is falling past.
        let onto_ledge = |shift: f32| axis == 0 && shift < 0.0 && !self.options.nudge_falling;
        let shifts = if -back <= on { [back, on] } else { [on, back] };
        shifts
            .into_iter()
            .filter(|&shift| shift.abs() <= reach && (shift * drift >= 0.0 || onto_ledge(shift)))
            .map(|shift| self.advance(self.advance(rect, across, shift).0, axis, distance))
            .find_map(|(rect, blocked)| (!blocked).then_some(rect))
    }

    fn slide(&self, start: Rect, motion: Vec2) -> Slide {
        let motion = if motion.is_finite() {
            motion
        } else {
            Vec2::ZERO
        };
        let motion = motion.clamp_length_max(MAX_CELLS * self.options.size / 2.0);
        // Half a tile at a time keeps a fast diagonal on its line.
        let steps = (motion.abs().max_element() * 2.0 / self.options.size)
            .ceil()
            .max(1.0);
        let mut rect = start;
        let mut velocity = motion;
        for _ in 0..steps as u32 {
            for axis in 0..2 {
                let distance = velocity[axis] / steps;
                let (reached, blocked) = self.advance(rect, axis, distance);
                let rounded = blocked
                    .then(|| self.round_corner(rect, axis, distance, motion[1 - axis]))
                    .flatten();
                rect = rounded.unwrap_or(reached);
                if blocked && rounded.is_none() {
                    velocity[axis] = 0.0;
                }
            }
        }
        let lost = motion - velocity;
        Slide {
            rect,
            moved: rect.min - start.min,
            velocity,
            floor: lost.y > 0.0,
            ceiling: lost.y < 0.0,
            left: lost.x < 0.0,
            right: lost.x > 0.0,
        }
    }

    fn raycast(&self, from: Vec2, to: Vec2) -> Option<(Hit, IVec2)> {
        let motion = to - from;
        let size = self.options.size;
        let mut cell = cell_at(from, size);
        let mut t = 0.0;
        let mut normal = (-motion).normalize_or(Vec2::NEG_Y);
        for _ in 0..MAX_CELLS as u32 {
            if (self.cells)(cell) == Solidity::Solid {
                return Some((
                    Hit {
                        t,
                        point: from + motion * t,
                        normal,
                    },
                    cell,
                ));
            }
            let exit = |axis: usize| {
                let face = (cell[axis] as f32 + f32::from(motion[axis] > 0.0)) * size;
                if motion[axis] == 0.0 {
                    f32::INFINITY
                } else {
                    (face - from[axis]) / motion[axis]
                }
            };
            let axis = usize::from(exit(1) < exit(0));
            t = Some(exit(axis)).filter(|&t| t <= 1.0)?.max(0.0);
            normal = Vec2::AXES[axis] * -motion[axis].signum();
            cell = cell.saturating_sub(normal.as_ivec2());
        }
        None
    }
}
