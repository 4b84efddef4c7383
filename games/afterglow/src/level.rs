//! A Tiled map, turned once into lines and the things that stand among them.

use crate::journey::{Journey, Place};
use crate::line::{Depth, Line, Material};
use crate::loom;
use jamjack_api::map::{Object, ObjectShape};
use jamjack_api::prelude::*;
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::rc::Rc;

const CELL: f32 = 64.0;
/// A cell lists each line within this of it, which covers the player and a tick at top speed.
pub const REACH: f32 = 48.0;
/// The void starts this far below the lowest line within `VOID_COLUMNS` cells to either side.
const VOID_DEPTH: f32 = 110.0;
const VOID_COLUMNS: i32 = 3;
/// An ellipse becomes lines of about this length.
const CHORD: f32 = 16.0;

#[derive(Default)]
pub struct Level {
    pub lines: Vec<Line>,
    /// These three are points on a floor.
    pub start: Vec2,
    pub lanterns: Vec<Vec2>,
    pub door: Option<Vec2>,
    pub motes: Vec<Vec2>,
    /// What teaches the player to blaze.
    pub ember: Option<Vec2>,
    /// Where the camera rests, if it is not to follow the player.
    pub view: Option<Vec2>,
    pub signs: Vec<Sign>,
    cells: BTreeMap<[i32; 2], Vec<u32>>,
    lowest: BTreeMap<i32, f32>,
}

pub struct Sign {
    pub at: Vec2,
    pub words: String,
    /// The actions whose bindings go before the words, with spaces between.
    pub actions: String,
}

impl Level {
    pub fn get(assets: &Assets, place: Place) -> Rc<Self> {
        let journey = Journey::get(assets);
        let name = &journey.at(place).map;
        assets.derived(name, |_| {
            if place == Place::Loom {
                Self {
                    view: Some(Vec2::ZERO),
                    ..Self::new(loom::START, loom::lines())
                }
            } else {
                Self::read(&assets.map(name))
            }
        })
    }

    pub fn new(start: Vec2, lines: Vec<Line>) -> Self {
        let mut level = Self {
            start,
            ..Self::default()
        };
        for (index, line) in (0..)
            .zip(&lines)
            .filter(|(_, line)| line.material != Material::Trim)
        {
            level.add_to_grid(index, line);
        }
        Self { lines, ..level }
    }

    fn read(map: &Map) -> Self {
        let mut lines = Vec::new();
        for depth in Depth::BACK_TO_FRONT {
            for object in map
                .layer(depth.layer_name())
                .map_or(&[][..], |layer| layer.objects())
            {
                let material = match object.class.as_str() {
                    "thorn" => Material::Thorn,
                    "trim" => Material::Trim,
                    _ => Material::Light,
                };
                lines.extend(Line::chain(&outline(object), depth, material));
            }
        }
        let all = |class| map.objects_of(class).map(|object| object.position);
        let sign = |object: &Object| Sign {
            at: object.position,
            words: object.name.clone(),
            actions: object.properties.text("actions").unwrap_or_default().into(),
        };
        Self {
            lanterns: all("lantern").collect(),
            door: all("door").next(),
            motes: all("mote").collect(),
            ember: all("ember").next(),
            view: all("view").next(),
            signs: map.objects_of("sign").map(sign).collect(),
            ..Self::new(all("start").next().unwrap_or_default(), lines)
        }
    }

    /// Walks along the line, so that a long diagonal costs its length and not its area.
    fn add_to_grid(&mut self, index: u32, line: &Line) {
        let steps = (line.length / CELL).ceil().max(1.0);
        for step in 0..steps as u32 {
            let [a, b] =
                [step, step + 1].map(|end| line.segment.a.lerp(line.segment.b, end as f32 / steps));
            let area = Rect::spanning(a, b).grown(REACH);
            let (first, last) = (cell(area.min), cell(area.max));
            for x in first.x..=last.x {
                for y in first.y..=last.y {
                    let listed = self.cells.entry([x, y]).or_default();
                    if listed.last() != Some(&index) {
                        listed.push(index);
                    }
                }
            }
            for x in first.x - VOID_COLUMNS..=last.x + VOID_COLUMNS {
                let lowest = self.lowest.entry(x).or_insert(f32::MIN);
                *lowest = lowest.max(a.y).max(b.y);
            }
        }
    }

    /// Every line of light or thorn within [`REACH`] of `point`, and some more, as indices.
    pub fn around(&self, point: Vec2) -> &[u32] {
        self.cells
            .get(&cell(point).to_array())
            .map_or(&[], Vec::as_slice)
    }

    /// Whether there is nothing left to land on from here.
    pub fn is_void(&self, point: Vec2) -> bool {
        self.lowest
            .get(&cell(point).x)
            .is_none_or(|lowest| point.y > lowest + VOID_DEPTH)
    }
}

fn cell(point: Vec2) -> IVec2 {
    (point / CELL).floor().as_ivec2()
}

/// The path round any of Tiled's shapes.
fn outline(object: &Object) -> Vec<Vec2> {
    let mut points = object.points.clone();
    if let (ObjectShape::Ellipse, &[a, b, c, _]) = (object.shape, points.as_slice()) {
        let center = a.midpoint(c);
        let across = (b - a) / 2.0;
        let down = (c - b) / 2.0;
        let count = (across.length().max(down.length()) * TAU / CHORD).clamp(12.0, 96.0) as u32;
        let turns = (0..count).map(|step| polar(step as f32 / count as f32 * TAU, 1.0));
        points = turns
            .map(|turn| center + across * turn.x + down * turn.y)
            .collect();
    }
    if object.shape != ObjectShape::Polyline {
        points.extend(points.first().copied());
    }
    points.dedup();
    points
}
