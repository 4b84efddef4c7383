//! Objects, placed in the map's coordinates.

use super::lattice::Lattice;
use super::tile::Tilesets;
use super::{Properties, Tile, union};
use crate::Rect;
use glam::{Vec2, vec2};
use jamjack_abi::map::{self as raw, Shape};
use std::rc::Rc;

/// Which of Tiled's tools made an [`Object`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ObjectShape {
    Rect,
    Ellipse,
    Capsule,
    Point,
    Polyline,
    Polygon,
    Tile,
    Text,
}

/// An object, with what it inherits from its template and its tile.
///
/// Its places are in the map's coordinates, after its rotation and its layer's offset.
///
/// ```
/// # use jamjack_api::prelude::*;
/// fn walls(map: &Map) -> Vec<(Vec2, Vec2)> {
///     map.objects_of("wall").flat_map(|wall| wall.segments()).collect()
/// }
/// ```
pub struct Object {
    /// Unique in its map, and the same after the map is edited.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, which older versions of Tiled call its type.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// What it is.
    pub shape: ObjectShape,
    /// The point that Tiled places and turns it by: a rectangle's top left, but a tile's bottom left.
    pub position: Vec2,
    /// Its width and height before rotation.
    pub size: Vec2,
    /// Clockwise radians.
    pub rotation: f32,
    /// The smallest upright rectangle that holds its points.
    pub rect: Rect,
    /// A path's points, a point's one, or the four corners of anything else, clockwise.
    pub points: Vec<Vec2>,
    /// The words of a text object.
    pub text: String,
    /// Whether it is shown.
    pub visible: bool,
    pub(super) opacity: f32,
    /// The cosine and sine of its rotation.
    pub(super) turn: Vec2,
    tile: Option<(Rc<Tilesets>, u32)>,
}

impl Object {
    pub(super) fn new(
        object: raw::Object,
        offset: Vec2,
        lattice: Lattice,
        sources: Option<&Rc<Tilesets>>,
    ) -> Self {
        let tile = match (&object.shape, sources) {
            (&Shape::Tile(cell), Some(sources)) => Some((sources.clone(), cell)),
            _ => None,
        };
        let mut placed = Self {
            id: object.id,
            name: object.name,
            class: object.class,
            properties: Properties(object.properties),
            shape: ObjectShape::Rect,
            position: lattice.place(object.position.into()) + offset,
            size: object.size.into(),
            rotation: object.rotation.to_radians(),
            rect: Rect::default(),
            points: Vec::new(),
            text: String::new(),
            visible: object.visible,
            opacity: object.opacity,
            turn: turn(object.rotation),
            tile,
        };
        placed.set_shape(object.shape, lattice);
        placed
    }

    fn set_shape(&mut self, shape: Shape, lattice: Lattice) {
        let is_upright = matches!(shape, Shape::Tile(_) | Shape::Text(_));
        let corners = self.frame().corners().map(Into::into).to_vec();
        let points;
        (self.shape, points) = match shape {
            Shape::Rect => (ObjectShape::Rect, corners),
            Shape::Ellipse => (ObjectShape::Ellipse, corners),
            Shape::Capsule => (ObjectShape::Capsule, corners),
            Shape::Tile(_) => (ObjectShape::Tile, corners),
            Shape::Point => (ObjectShape::Point, vec![[0.0; 2]]),
            Shape::Polyline(points) => (ObjectShape::Polyline, points),
            Shape::Polygon(points) => (ObjectShape::Polygon, points),
            Shape::Text(text) => {
                self.text = text.text;
                (ObjectShape::Text, corners)
            }
        };
        self.points = points
            .into_iter()
            .map(Vec2::from)
            .map(|point| {
                self.place(if is_upright {
                    point
                } else {
                    lattice.skew(point)
                })
            })
            .collect();
        self.rect =
            around(self.points.iter().copied()).unwrap_or(Rect::at(self.position, Vec2::ZERO));
    }

    /// The tile of a tile object.
    pub fn tile(&self) -> Option<Tile<'_>> {
        self.tile
            .as_ref()
            .and_then(|(sources, cell)| sources.tile(*cell))
    }

    /// The lines between its [`points`](Self::points), and back to the first unless it is a polyline.
    pub fn segments(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let closed = self.shape != ObjectShape::Polyline && self.points.len() > 2;
        let ends = self
            .points
            .iter()
            .skip(1)
            .chain(self.points.first().filter(|_| closed));
        self.points.iter().copied().zip(ends.copied())
    }

    /// Its rectangle from its position, before rotation.
    pub(super) fn frame(&self) -> Rect {
        let anchor = self
            .tile()
            .map_or(Vec2::ZERO, |tile| tile.set().object_anchor.into());
        Rect::at(-anchor * self.size, self.size)
    }

    pub(super) fn place(&self, local: Vec2) -> Vec2 {
        self.position + self.turn.rotate(local)
    }
}

pub(super) fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Rect> {
    points
        .into_iter()
        .map(|point| Rect::at(point, Vec2::ZERO))
        .reduce(union)
}

/// Exact for quarter turns, so that a turned floor is still level.
fn turn(degrees: f32) -> Vec2 {
    let (sine, cosine) = libm::sincos(f64::from(degrees).to_radians());
    let turn = vec2(cosine as f32, sine as f32);
    if degrees % 90.0 == 0.0 {
        turn.round()
    } else {
        turn
    }
}
