//! Drawing the part of a map that can be seen, by Tiled's rules.

use super::lattice::Lattice;
use super::layer::{Content, DECALS_A_RUN, area_of};
use super::{Layer, Map, Object, Tile};
use crate::canvas::Sprite;
use crate::{Canvas, Color, Rect, TICKS_PER_SECOND};
use glam::{IVec2, Vec2, ivec2, vec2};
use jamjack_abi::map::Projection;
use jamjack_text::suggest;
use std::f32::consts::FRAC_PI_2;
use std::rc::Rc;

/// The most copies of a repeating image along one axis, which bounds the cost of a view from very far.
const MAX_REPEATS: i32 = 512;

impl<'c> Canvas<'c> {
    /// Draws a map's tiles, images and tile objects as Tiled does. Only what is in view costs time.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn draw(canvas: &mut Canvas, frog: Vec2) {
    /// canvas.map("pond").layer("water");
    /// canvas.sprite("frog", frog);
    /// canvas.map("pond").layer("reeds").alpha(0.8);
    /// # }
    /// ```
    pub fn map<'a>(&'a mut self, name: &str) -> MapDrawing<'a, 'c> {
        let map = self.assets.map(name);
        let style = Style {
            tint: Color::WHITE,
            milliseconds: milliseconds(self.ticks()),
            parallax: true,
            objects: true,
        };
        MapDrawing {
            canvas: self,
            map,
            choice: LayerFilter::All,
            style,
        }
    }

    /// Draws one tile of a map, centred `at`, with its flips and its animation: for a tile that moves.
    pub fn tile(&mut self, tile: Tile, at: Vec2) -> Sprite<'_> {
        let (image, region) = tile.picture(milliseconds(self.ticks()));
        let (angle, mirror) = orientation(tile);
        self.sprite(image, at)
            .region(region)
            .origin(Vec2::splat(0.5))
            .stretch(mirror)
            .rotation(angle)
    }
}

/// Options for a map. It is drawn at the end of the statement.
pub struct MapDrawing<'a, 'c> {
    canvas: &'a mut Canvas<'c>,
    map: Rc<Map>,
    choice: LayerFilter,
    style: Style,
}

enum LayerFilter {
    All,
    Layer(usize),
    Nothing,
}

#[derive(Clone, Copy)]
struct Style {
    tint: Color,
    milliseconds: u64,
    parallax: bool,
    objects: bool,
}

impl MapDrawing<'_, '_> {
    /// Draws only this layer, even if it is hidden, or only the visible layers of this group.
    pub fn layer(mut self, name: &str) -> Self {
        let map = &self.map;
        let found = map
            .layers
            .iter()
            .position(|layer| map.is_named(layer, name));
        // The host has already explained a map that has no file.
        if found.is_none() && !map.file.is_empty() {
            self.canvas.assets.link().problem(&map.file, name, || {
                let hint = suggest(name, map.layers.iter().map(|layer| layer.name.as_str()));
                format!("{}: there is no layer \"{name}\"{hint}", map.file)
            });
        }
        self.choice = found.map_or(LayerFilter::Nothing, LayerFilter::Layer);
        self
    }

    /// Multiplies its colours.
    pub fn tint(mut self, tint: Color) -> Self {
        self.style.tint = self.style.tint.tinted(tint);
        self
    }

    /// Multiplies its opacity, from 0 to 1.
    pub fn alpha(self, alpha: f32) -> Self {
        self.tint(Color::WHITE.alpha(alpha))
    }

    /// Shows animated tiles as they are this many ticks in. They follow [`Canvas::ticks`] otherwise.
    pub fn ticks(mut self, ticks: impl Into<u64>) -> Self {
        self.style.milliseconds = milliseconds(ticks.into());
        self
    }

    /// Whether layers scroll at their own speeds. They do otherwise.
    pub fn parallax(mut self, parallax: bool) -> Self {
        self.style.parallax = parallax;
        self
    }

    /// Whether tile objects are drawn. Leave them out if they only mark where things start.
    pub fn objects(mut self, objects: bool) -> Self {
        self.style.objects = objects;
        self
    }
}

impl Drop for MapDrawing<'_, '_> {
    fn drop(&mut self) {
        let layers = &self.map.layers[..];
        let (chosen, members) = match self.choice {
            LayerFilter::All => (None, layers),
            LayerFilter::Layer(index) => {
                let inside = layers[index + 1..]
                    .iter()
                    .take_while(|layer| layer.parent >= Some(index));
                (Some(&layers[index]), &layers[index + 1..][..inside.count()])
            }
            LayerFilter::Nothing => return,
        };
        for layer in chosen
            .into_iter()
            .chain(members.iter().filter(|layer| layer.visible))
        {
            self.canvas
                .scoped(|canvas| draw_layer(canvas, &self.map, layer, self.style));
        }
    }
}

fn draw_layer(canvas: &mut Canvas, map: &Map, layer: &Layer, style: Style) {
    let view = canvas.visible();
    let tint = style.tint.tinted(layer.tint);
    if tint.a == 0 || !view.size().is_finite() {
        return;
    }
    if layer.additive {
        canvas.additive(true);
    }
    let lag = if style.parallax {
        1.0 - layer.parallax
    } else {
        Vec2::ZERO
    };
    let shift = (view.center() - map.parallax_origin) * lag;
    let origin = shift + layer.offset;
    let lattice = layer.lattice;
    let mut brush = TilePainter {
        canvas,
        tint,
        milliseconds: style.milliseconds,
    };
    match &layer.content {
        Content::Tiles {
            grid,
            reach,
            in_view,
        } => {
            let corners = Rect {
                min: view.min - origin - reach.max,
                max: view.max - origin - reach.min,
            };
            let (first, last) = lattice.cells_over(corners);
            if lattice.projection == Projection::Orthogonal {
                grid.visit(first, last, map.reverse_order, |cell, content| {
                    if let Some(tile) = layer.sources.tile(content) {
                        brush.cell(
                            tile,
                            origin + cell.as_vec2() * lattice.tile_size,
                            lattice.tile_size,
                        );
                    }
                });
                return;
            }
            let mut in_view = in_view.borrow_mut();
            grid.visit(first, last, [false; 2], |cell, content| {
                let corner = lattice.cell_rect(cell).min;
                in_view.extend(corners.contains(corner).then_some((corner, content)));
            });
            in_view
                .sort_unstable_by(|(a, _), (b, _)| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
            for (corner, content) in in_view.drain(..) {
                if let Some(tile) = layer.sources.tile(content) {
                    brush.slanted_cell(tile, origin + corner, lattice);
                }
            }
        }
        Content::Decals { decals, runs, .. } => {
            let view = view.moved(-origin);
            let runs = decals
                .chunks(DECALS_A_RUN)
                .zip(runs)
                .filter(|(_, bounds)| bounds.overlaps(view));
            for decal in runs
                .flat_map(|(run, _)| run)
                .filter(|decal| area_of(decal).overlaps(view))
            {
                if let Some(tile) = layer.sources.tile(decal.cell) {
                    brush
                        .tile(tile, area_of(decal), 0.0, |local| origin + local)
                        .alpha(decal.opacity)
                        .snap();
                }
            }
        }
        Content::Objects { objects, drawn } if style.objects => {
            let seen = drawn
                .iter()
                .filter(|(_, bounds)| bounds.moved(shift).overlaps(view));
            seen.for_each(|&(index, _)| brush.object(&objects[index], shift));
        }
        &Content::Image {
            image,
            size,
            repeat,
        } => {
            brush.image(
                &layer.sources.images[image],
                Rect::at(origin, size),
                repeat,
                view,
            );
        }
        Content::Objects { .. } | Content::Nothing => {}
    }
}

struct TilePainter<'a, 'c> {
    canvas: &'a mut Canvas<'c>,
    tint: Color,
    milliseconds: u64,
}

impl TilePainter<'_, '_> {
    #[inline]
    fn cell(&mut self, tile: Tile, corner: Vec2, size: Vec2) {
        self.tile(tile, tile.area_in_cell(size), 0.0, |local| corner + local)
            .snap();
    }

    /// A tile on a diamond or a hexagon.
    fn slanted_cell(&mut self, tile: Tile, corner: Vec2, lattice: Lattice) {
        let size = lattice.cell_rect(IVec2::ZERO).size();
        let (tile, angle) = if lattice.is_hexagonal() {
            tile.on_hexagon()
        } else {
            (tile, 0.0)
        };
        if angle == 0.0 {
            return self.cell(tile, corner, size);
        }
        let area = tile.area_in_cell(size);
        let turn = Vec2::from_angle(angle);
        self.tile(tile, area, angle, |local| {
            corner + area.center() + turn.rotate(local - area.center())
        });
    }

    fn object(&mut self, object: &Object, shift: Vec2) {
        let Some(tile) = object.tile() else { return };
        let area = tile.area_in(object.frame());
        self.tile(tile, area, object.rotation, |local| {
            shift + object.place(local)
        })
        .alpha(object.opacity);
    }

    /// Fills `area`, which `place` turns by `angle` and moves onto the map.
    #[inline]
    fn tile(
        &mut self,
        tile: Tile,
        area: Rect,
        angle: f32,
        place: impl Fn(Vec2) -> Vec2,
    ) -> Sprite<'_> {
        let (image, region) = tile.picture(self.milliseconds);
        let (quarter, mirror) = orientation(tile);
        let size = if tile.flip_diagonal() {
            vec2(area.height(), area.width())
        } else {
            area.size()
        };
        // Placed by a corner, since the centre of a tile of odd size is between pixels.
        let corner = place(area.center() - area.size() * tile.mirror() / 2.0);
        let sprite = self
            .canvas
            .sprite(image, corner)
            .region(region)
            .origin(Vec2::ZERO);
        sprite
            .size(size * mirror)
            .rotation(angle + quarter)
            .tint(self.tint)
    }

    fn image(&mut self, image: &str, area: Rect, repeat: [bool; 2], view: Rect) {
        let [first, last] =
            [view.min, view.max].map(|edge| ((edge - area.min) / area.size()).floor().as_ivec2());
        let copies = |axis: usize| match repeat[axis] {
            true => first[axis]..=last[axis].min(first[axis].saturating_add(MAX_REPEATS - 1)),
            false => first[axis].max(0)..=last[axis].min(0),
        };
        for copy in copies(1).flat_map(|y| copies(0).map(move |x| ivec2(x, y))) {
            let sprite = self
                .canvas
                .sprite(image, area.min + copy.as_vec2() * area.size());
            sprite
                .region(Rect::at(Vec2::ZERO, area.size()))
                .origin(Vec2::ZERO)
                .tint(self.tint)
                .snap();
        }
    }
}

/// A tile's flips as an angle and the signs of a scale.
fn orientation(tile: Tile) -> (f32, Vec2) {
    let mirror = tile.mirror();
    if tile.flip_diagonal() {
        (FRAC_PI_2, vec2(mirror.y, -mirror.x))
    } else {
        (0.0, mirror)
    }
}

fn milliseconds(ticks: u64) -> u64 {
    ticks.saturating_mul(1000) / u64::from(TICKS_PER_SECOND)
}
