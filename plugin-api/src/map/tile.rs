//! Tiles, and where their pictures go.

use super::lattice::Lattice;
use super::{Object, Properties};
use crate::Rect;
use glam::{IVec2, Vec2, vec2};
use jamjack_abi::map::{self as raw, FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_MASK, TURN_120};
use std::fmt;

/// What all the layers and objects of a map draw from.
pub(super) struct Tilesets {
    pub images: Vec<String>,
    tilesets: Vec<raw::Tileset>,
    kinds: Vec<TileDefinition>,
}

/// A tile as its tileset has it.
struct TileDefinition {
    tileset: usize,
    id: u32,
    image: usize,
    region: Rect,
    class: String,
    properties: Properties,
    /// An index into `kinds`, and the millisecond that it shows until.
    animation: Vec<(usize, u64)>,
    shapes: Vec<Object>,
}

impl Tilesets {
    pub fn new(images: Vec<String>, tilesets: Vec<raw::Tileset>, tiles: Vec<raw::Tile>) -> Self {
        Self {
            images,
            tilesets,
            kinds: tiles.into_iter().map(TileDefinition::new).collect(),
        }
    }

    #[inline]
    pub fn tile(&self, cell: u32) -> Option<Tile<'_>> {
        let kind = self
            .kinds
            .get(((cell & TILE_MASK) as usize).checked_sub(1)?)?;
        Some(Tile {
            sources: self,
            kind,
            cell,
        })
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile<'_>> {
        (1..).map_while(|cell| self.tile(cell))
    }
}

impl TileDefinition {
    fn new(tile: raw::Tile) -> Self {
        let [left, top, width, height] = tile.rect.map(f32::from);
        let mut end = 0;
        let step = |(shown, milliseconds): (u32, u32)| {
            end += u64::from(milliseconds);
            (shown as usize, end)
        };
        Self {
            tileset: tile.tileset as usize,
            id: tile.id,
            image: tile.image as usize,
            region: Rect::new(left, top, width, height),
            class: tile.class,
            properties: Properties(tile.properties),
            animation: tile.animation.into_iter().map(step).collect(),
            shapes: tile
                .shapes
                .into_iter()
                .map(|shape| {
                    Object::new(
                        shape,
                        Vec2::ZERO,
                        Lattice::new([1, 1], raw::Projection::Orthogonal),
                        None,
                    )
                })
                .collect(),
        }
    }
}

/// A tile on a layer or an object, with its flips.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    sources: &'a Tilesets,
    kind: &'a TileDefinition,
    cell: u32,
}

impl fmt::Debug for Tile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "tile {} of \"{}\"", self.id(), self.tileset())
    }
}

impl<'a> Tile<'a> {
    /// Its id in its tileset, as Tiled shows it.
    pub fn id(self) -> u32 {
        self.kind.id
    }

    /// The name of its tileset.
    pub fn tileset(self) -> &'a str {
        &self.set().name
    }

    /// Its class, which older versions of Tiled call its type.
    pub fn class(self) -> &'a str {
        &self.kind.class
    }

    /// Its custom properties.
    pub fn properties(self) -> &'a Properties {
        &self.kind.properties
    }

    /// The shapes from Tiled's collision editor, from the tile's top left corner and before its flips.
    pub fn shapes(self) -> &'a [Object] {
        &self.kind.shapes
    }

    /// The size of its picture.
    pub fn size(self) -> Vec2 {
        self.kind.region.size()
    }

    /// Whether it is mirrored left to right.
    pub fn flip_x(self) -> bool {
        self.cell & FLIP_X != 0
    }

    /// Whether it is mirrored top to bottom.
    pub fn flip_y(self) -> bool {
        self.cell & FLIP_Y != 0
    }

    /// Whether its axes are swapped before the other flips, which is how Tiled turns a tile.
    pub fn flip_diagonal(self) -> bool {
        self.cell & FLIP_DIAGONAL != 0
    }

    /// The way that the top of its picture faces after its flips: `IVec2::NEG_Y` if it has none.
    pub fn up(self) -> IVec2 {
        (if self.flip_diagonal() {
            IVec2::NEG_X
        } else {
            IVec2::NEG_Y
        }) * self.mirror().as_ivec2()
    }

    pub(super) fn set(self) -> &'a raw::Tileset {
        &self.sources.tilesets[self.kind.tileset]
    }

    pub(super) fn mirror(self) -> Vec2 {
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        vec2(sign(self.flip_x()), sign(self.flip_y()))
    }

    /// As a hexagonal grid has it: with only its mirroring, and the angle that its other flags stand for.
    pub(super) fn on_hexagon(self) -> (Self, f32) {
        let sixths = u8::from(self.flip_diagonal()) + 2 * u8::from(self.cell & TURN_120 != 0);
        (
            Self {
                cell: self.cell & !FLIP_DIAGONAL,
                ..self
            },
            f32::from(sixths) * std::f32::consts::FRAC_PI_3,
        )
    }

    /// The image and the part of it that show at a moment.
    pub(super) fn picture(self, milliseconds: u64) -> (&'a str, Rect) {
        let steps = &self.kind.animation;
        let shown = steps.last().map_or(self.kind, |&(_, length)| {
            let moment = milliseconds.checked_rem(length);
            let step = moment.map_or(0, |moment| steps.partition_point(|&(_, end)| end <= moment));
            &self.sources.kinds[steps[step].0]
        });
        (&self.sources.images[shown.image], shown.region)
    }

    /// What it covers on a tile layer, from the top left corner of a cell of this size.
    pub(super) fn area_in_cell(self, cell: Vec2) -> Rect {
        let size = if self.set().fit_to_cell {
            cell
        } else {
            self.size()
        };
        self.area_in(Rect::at(vec2(0.0, cell.y - size.y), size))
    }

    /// What it covers when drawn to fill `frame`. As in Tiled, a turned tile keeps the bottom left corner.
    pub(super) fn area_in(self, frame: Rect) -> Rect {
        let set = self.set();
        let stretch = frame.size() / self.size();
        let stretch = if set.keep_aspect {
            Vec2::splat(stretch.min_element())
        } else {
            stretch
        };
        let center = frame.center() + Vec2::from(set.offset) * stretch;
        let size = self.size() * stretch;
        if self.flip_diagonal() {
            Rect::centered(
                center + (frame.height() - frame.width()) / 2.0,
                vec2(size.y, size.x),
            )
        } else {
            Rect::centered(center, size)
        }
    }
}
