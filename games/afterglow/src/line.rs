//! The one thing that the world is made of.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// A normal that points up by at least this much is a floor's: slopes of up to 50 degrees.
const FLOOR_RISE: f32 = 0.64;
/// A normal that points down by more than this is a ceiling's: overhangs of over 20 degrees.
const CEILING_DROP: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Depth {
    Far,
    Middle,
    Near,
}

impl Depth {
    pub const BACK_TO_FRONT: [Self; 3] = [Self::Far, Self::Middle, Self::Near];

    /// The name of its object layer in a map.
    pub fn layer_name(self) -> &'static str {
        match self {
            Self::Far => "far",
            Self::Middle => "middle",
            Self::Near => "near",
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Far => Self::Near,
            Self::Middle => Self::Middle,
            Self::Near => Self::Far,
        }
    }

    /// Whether lines at this depth are real to a player who is on `side`.
    pub fn is_real_from(self, side: Self) -> bool {
        self == Self::Middle || self == side
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Floor,
    Wall,
    Ceiling,
}

impl Surface {
    pub fn of(normal: Vec2) -> Self {
        match normal.y {
            down if down <= -FLOOR_RISE => Self::Floor,
            down if down > CEILING_DROP => Self::Ceiling,
            _ => Self::Wall,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Light,
    /// Kills at a touch, and holds nothing up.
    Thorn,
    /// Ornament, which nothing touches.
    Trim,
}

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub segment: Segment,
    pub depth: Depth,
    pub material: Material,
    /// Of its upper side, so which way it was drawn in Tiled never matters.
    pub normal: Vec2,
    pub upper: Surface,
    pub under: Surface,
    pub length: f32,
    /// Whether its structure stops at its start, and at its end.
    pub loose: [bool; 2],
}

impl Line {
    pub fn new(a: Vec2, b: Vec2, depth: Depth, material: Material) -> Self {
        let segment = Segment::new(a, b);
        let normal = if segment.normal().y > 0.0 {
            -segment.normal()
        } else {
            segment.normal()
        };
        let upper = Surface::of(normal);
        let under = Surface::of(-normal);
        Self {
            segment,
            depth,
            material,
            normal,
            upper,
            under,
            length: segment.length(),
            loose: [true; 2],
        }
    }

    /// The lines from each point to the next. If the last point is the first, it is a loop.
    pub fn chain(points: &[Vec2], depth: Depth, material: Material) -> impl Iterator<Item = Self> {
        let open = points.first() != points.last();
        points
            .windows(2)
            .enumerate()
            .map(move |(index, ends)| Self {
                loose: [open && index == 0, open && index + 2 == points.len()],
                ..Self::new(ends[0], ends[1], depth, material)
            })
    }

    /// The kind of the side that `normal` points out of.
    pub fn side(&self, normal: Vec2) -> Surface {
        if normal.dot(self.normal) > 0.0 {
            self.upper
        } else {
            self.under
        }
    }
}
