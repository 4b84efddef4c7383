//! The player's disc against the lines that are real to it. Every move is swept, so none can tunnel.

use crate::level::{Level, REACH};
use crate::line::{Depth, Line, Material, Surface};
use jamjack_api::prelude::*;

pub const RADIUS: f32 = 8.0;
/// The most that the player moves in a tick, whatever the tuning says, so that [`REACH`] covers it.
pub const TOP_SPEED: f32 = (REACH - RADIUS) / 3.0;
/// Overlap up to this is rounding.
const SKIN: f32 = 0.02;
/// A player who cannot be pushed clearer than this is pinched between lines.
const PINCH: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Solids<'a> {
    lines: &'a [Line],
    around: &'a [u32],
    side: Depth,
}

#[derive(Clone, Copy)]
pub struct Contact<'a> {
    pub line: &'a Line,
    /// The share of the motion that came before it.
    pub t: f32,
    /// The player's centre as it touches.
    pub point: Vec2,
    pub normal: Vec2,
    pub kind: Surface,
    /// Whether it is with an end of the line, and not a side.
    pub corner: bool,
}

impl<'a> Contact<'a> {
    fn new(line: &'a Line, Hit { t, point, normal }: Hit) -> Self {
        // A corner is round to a disc, so it is floor on top and wall at the side.
        let corner = normal.dot(line.normal).abs() < 0.9999;
        let kind = if corner {
            Surface::of(normal)
        } else {
            line.side(normal)
        };
        Self {
            line,
            t,
            point,
            normal,
            kind,
            corner,
        }
    }
}

impl<'a> Solids<'a> {
    /// What a player on `side` can meet during one tick from `at`.
    pub fn new(level: &'a Level, at: Vec2, side: Depth) -> Self {
        Self {
            lines: &level.lines,
            around: level.around(at),
            side,
        }
    }

    pub fn of(self, material: Material) -> impl Iterator<Item = &'a Line> {
        let lines = self
            .around
            .iter()
            .map(move |&index| &self.lines[index as usize]);
        lines.filter(move |line| line.material == material && line.depth.is_real_from(self.side))
    }

    /// The first line in the way. A floor wins a tie, so standing against a wall is still standing.
    pub fn sweep(self, from: Vec2, motion: Vec2) -> Option<Contact<'a>> {
        let disc = Circle::new(from, RADIUS);
        let length = motion.length();
        let order = |contact: &Contact| {
            contact.t * length
                - if contact.kind == Surface::Floor {
                    SKIN
                } else {
                    0.0
                }
        };
        let contacts = self
            .of(Material::Light)
            .filter_map(|line| Some(Contact::new(line, disc.sweep(motion, line.segment)?)));
        contacts.min_by(|a, b| order(a).total_cmp(&order(b)))
    }

    /// Where a motion ends, if it stops at the first line in the way.
    pub fn nudge(self, from: Vec2, motion: Vec2) -> Vec2 {
        self.sweep(from, motion)
            .map_or(from + motion, |contact| contact.point)
    }

    /// The nearest line within `gap` of the disc's edge whose normal there is `wanted`.
    pub fn nearest(self, at: Vec2, gap: f32, wanted: impl Fn(Vec2) -> bool) -> Option<Contact<'a>> {
        let gaps = self
            .of(Material::Light)
            .map(|line| (line, line.segment.clearance(at)));
        let close =
            gaps.filter(|&(_, (distance, normal))| distance < RADIUS + gap && wanted(normal));
        let (line, (distance, normal)) = close.min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        Some(Contact::new(
            line,
            Hit {
                t: 0.0,
                point: at + normal * (RADIUS - distance),
                normal,
            },
        ))
    }

    /// The nearest place that overlaps no line and is across none, unless there is no room.
    pub fn push_out(self, from: Vec2) -> Option<Vec2> {
        let mut at = from;
        for _ in 0..12 {
            let Some(deepest) = self.nearest(at, -SKIN, |_| true) else {
                break;
            };
            at = deepest.point;
        }
        let crossed = || {
            self.of(Material::Light)
                .any(|line| Segment::new(from, at).intersection(line.segment).is_some())
        };
        let room = at == from || at.distance(from) < RADIUS * 2.0 && !crossed();
        (room && self.nearest(at, -PINCH, |_| true).is_none()).then_some(at)
    }
}
