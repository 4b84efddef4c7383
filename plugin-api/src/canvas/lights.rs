//! Lighting what has been drawn, with soft shadows.

use super::Canvas;
use super::layer::BlendMode;
use super::shadows::Walls;
use crate::collision::{Segment, cell_at};
use crate::{Assets, Color, Rect};
use glam::{IVec2, Vec2};
use jamjack_abi::compose::{INTENSITY_STEPS, SHADOW_BINS, kind};
use jamjack_abi::draw::{PAYLOAD, Record};
use rustc_hash::FxHashSet;
use std::f32::consts::TAU;

/// See [`Link::require`](crate::embed::Link::require).
const NEEDS_LIGHTS: &str = "jamjack needs lights.1";
const RECORDS_PER_MAP: usize = SHADOW_BINS * size_of::<u16>() / size_of::<Record>();
/// Light is soft, so a smooth game's is drawn with at most this many rows.
const MAX_ROWS: f32 = 360.0;

#[derive(Default)]
pub(super) struct LightScratch {
    lights: Vec<Light>,
    walls: Walls,
}

/// One light, and its options.
pub struct Light {
    at: Vec2,
    radius: f32,
    direction: f32,
    spread: f32,
    color: Color,
    intensity: f32,
    softness: f32,
    casts_shadows: bool,
    /// The index of the record that its shadow map starts at.
    map: Option<usize>,
}

impl Light {
    /// The colour. It is white otherwise.
    pub fn color(&mut self, color: Color) -> &mut Self {
        self.color = color;
        self
    }

    /// Multiplies its brightness, by up to 8. Above 1 it stays full for further out.
    pub fn intensity(&mut self, intensity: f32) -> &mut Self {
        self.intensity = intensity;
        self
    }

    /// The radius of its flame or bulb, which blurs its shadows. It is 3 otherwise, and 0 makes them hard.
    pub fn softness(&mut self, radius: f32) -> &mut Self {
        self.softness = radius;
        self
    }

    /// Lets it shine through walls.
    pub fn no_shadows(&mut self) -> &mut Self {
        self.casts_shadows = false;
        self
    }
}

/// The lights of a scene and the walls that block them, in any order. See [`Canvas::lighting`].
pub struct Lights {
    scratch: LightScratch,
    assets: Assets,
}

/// The outlines of each layer of one map that has been asked for.
#[derive(Default)]
struct MapWalls(std::cell::RefCell<Vec<(String, Vec<Segment>)>>);

impl Lights {
    /// A light that shines all round, and fades to nothing at `radius`.
    pub fn point(&mut self, at: Vec2, radius: f32) -> &mut Light {
        self.cone(at, radius, 0.0, TAU)
    }

    /// A light that shines toward the angle `direction`, across an angle of `spread`.
    pub fn cone(&mut self, at: Vec2, radius: f32, direction: f32, spread: f32) -> &mut Light {
        let light = Light {
            at,
            radius,
            direction,
            spread,
            color: Color::WHITE,
            intensity: 1.0,
            softness: 3.0,
            casts_shadows: true,
            map: None,
        };
        self.scratch.lights.push_mut(light)
    }

    /// Walls that cast shadows.
    pub fn walls(&mut self, walls: impl IntoIterator<Item = Segment>) {
        self.scratch.walls.segments.extend(walls);
    }

    /// The four sides of a rectangle, as walls.
    pub fn rect(&mut self, rect: Rect) {
        let corners = rect.corners();
        self.walls((0..4).map(|side| Segment::new(corners[side], corners[(side + 1) % 4])));
    }

    /// The outlines of a grid's solid cells within `area`, as walls. A cell is `size` wide.
    pub fn tiles(&mut self, area: Rect, size: f32, is_solid: impl Fn(IVec2) -> bool) {
        let (first, last) = (cell_at(area.min, size), cell_at(area.max, size));
        self.scratch
            .walls
            .add_outlines(first, last, |cell| cell.as_vec2() * size, &is_solid);
    }

    /// The outlines of the tiles in one layer of a map, as walls.
    pub fn map(&mut self, map: &str, layer: &str) {
        let known = self.assets.derived(map, |_| MapWalls::default());
        let mut known = known.0.borrow_mut();
        let index = known
            .iter()
            .position(|(name, _)| name == layer)
            .unwrap_or_else(|| {
                known.push((layer.into(), outlines(&self.assets, map, layer)));
                known.len() - 1
            });
        self.walls(known[index].1.iter().copied());
    }
}

fn outlines(assets: &Assets, map: &str, layer: &str) -> Vec<Segment> {
    let map = assets.map(map);
    let Some(layer) = map.layer(layer) else {
        return Vec::new();
    };
    if !layer.is_orthogonal() {
        return layer.edges().collect();
    }
    let solid: FxHashSet<IVec2> = layer.tiles().map(|(cell, _)| cell).collect();
    let first = solid.iter().copied().reduce(IVec2::min).unwrap_or_default();
    let last = solid.iter().copied().reduce(IVec2::max).unwrap_or_default();
    let mut walls = Walls::default();
    walls.add_outlines(
        first,
        last,
        |cell| cell.as_vec2() * layer.tile_size() + layer.offset,
        &|cell| solid.contains(&cell),
    );
    walls.segments
}

impl Canvas<'_> {
    /// Darkens all that has been drawn to the `ambient` colour, except where the lights reach.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn draw(canvas: &mut Canvas, frog: Vec2, aim: f32) {
    /// canvas.map("cave");
    /// canvas.lighting(Color::hex(0x181828), |lights| {
    ///     lights.map("cave", "rock");
    ///     lights.point(frog, 60.0).color(Color::ORANGE);
    ///     lights.cone(frog, 140.0, aim, 0.7);
    /// });
    /// # }
    /// ```
    pub fn lighting(&mut self, ambient: Color, describe: impl FnOnce(&mut Lights)) {
        let mut lights = Lights {
            scratch: std::mem::take(&mut self.kept.lights),
            assets: self.assets.clone(),
        };
        describe(&mut lights);
        self.draw_lights(ambient, lights.scratch);
    }

    fn draw_lights(&mut self, ambient: Color, mut scratch: LightScratch) {
        self.assets.link().require(NEEDS_LIGHTS);
        let resolution = self
            .view
            .resolution
            .min((MAX_ROWS / self.extent.y).max(1.0));
        let layer = self.layer_at(resolution, |canvas| {
            canvas.clear(Color { a: 255, ..ambient });
            canvas.push_lights(&mut scratch);
        });
        self.show(layer).blend(BlendMode::Multiply);
        scratch.lights.clear();
        scratch.walls.segments.clear();
        self.kept.lights = scratch;
    }

    fn push_lights(&mut self, LightScratch { lights, walls }: &mut LightScratch) {
        let visible = self.visible();
        lights.retain(|light| {
            light.radius > 0.0
                && light.spread > 0.0
                && visible.grown(light.radius).contains(light.at)
        });
        walls.prepare();
        for light in lights.iter_mut().filter(|light| light.casts_shadows) {
            if let Some(map) = walls.cast(light.at, light.radius) {
                light.map = Some(self.list.mark());
                self.list.extend(kind::DATA, RECORDS_PER_MAP, |room| {
                    bytemuck::cast_slice_mut(room).copy_from_slice(&map);
                    RECORDS_PER_MAP
                });
            }
        }
        for light in lights {
            let spread = if light.spread < TAU {
                ((light.spread / TAU * 65536.0) as u16).max(1)
            } else {
                0
            };
            let intensity = (light.intensity * INTENSITY_STEPS + 0.5) as u8;
            let record = Record {
                a: light.at.into(),
                b: [light.radius, light.softness],
                c: light.direction,
                color: light.color.to_bytes(),
                d: light.map.map_or(0, |map| (self.list.mark() - map) as u32),
                tag: (u32::from(spread) | u32::from(intensity) << 16) << PAYLOAD,
            };
            self.list.extend(kind::LIGHT, 1, |room| {
                room[0] = record;
                1
            });
        }
    }
}
