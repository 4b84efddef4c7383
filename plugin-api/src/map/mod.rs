//! Maps from Tiled and LDtk: what is on them, and drawing them.

mod draw;
mod grid;
mod lattice;
mod layer;
mod object;
mod properties;
mod tile;

pub use draw::MapDrawing;
pub use layer::Layer;
pub use object::{Object, ObjectShape};
pub use properties::Properties;
pub use tile::Tile;

use crate::{Assets, Color, Rect};
use glam::{IVec2, Vec2, ivec2};
use jamjack_abi::assets::kind;
use jamjack_abi::map as raw;
use lattice::Lattice;
use std::rc::Rc;
use tile::Tilesets;

impl Assets {
    /// The map `NAME.tmx`, `.tmj`, `.ldtk` or `.world`, or one level of an LDtk project as `"NAME#Level_0"`.
    /// One that is missing or broken is empty, and the window says why.
    pub fn map(&self, name: &str) -> Rc<Map> {
        self.derived(name, |_| {
            let fetched = self.link().services().asset(kind::MAP, name, 0);
            let described = fetched.and_then(|fetched| {
                let (map, rest) = postcard::take_from_bytes(&fetched.description).ok()?;
                Some((map, postcard::from_bytes(rest).unwrap_or_default()))
            });
            let (map, supplement): (_, raw::Supplement) = described.unwrap_or_else(|| {
                (
                    raw::Map {
                        tile_size: [1, 1],
                        ..raw::Map::default()
                    },
                    raw::Supplement::default(),
                )
            });
            for mistake in &supplement.mistakes {
                self.link().problem(&map.file, mistake, || mistake.clone());
            }
            Map::new(map, supplement)
        })
    }
}

/// A map, from [`Assets::map`]. Cells count from the top left, and positions are in the map's pixels.
///
/// ```
/// # use jamjack_api::prelude::*;
/// fn coins(tick: &mut Tick) -> Vec<Vec2> {
///     tick.assets.map("cave").objects_of("coin").map(|coin| coin.rect.center()).collect()
/// }
///
/// fn hurts(tick: &mut Tick, feet: Vec2) -> bool {
///     let map = tick.assets.map("cave");
///     map.tile("ground", map.cell_at(feet)).is_some_and(|tile| tile.class() == "spikes")
/// }
///
/// fn draw(canvas: &mut Canvas) {
///     canvas.map("cave");
/// }
/// ```
pub struct Map {
    /// Its path within the asset folder, for messages. Empty if it is missing or broken.
    pub file: String,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// The colour behind it in Tiled. Drawing leaves it out: pass it to `canvas.clear`.
    pub background: Option<Color>,
    lattice: Lattice,
    first_cell: IVec2,
    size: IVec2,
    parallax_origin: Vec2,
    reverse_order: [bool; 2],
    layers: Vec<Layer>,
    sources: Rc<Tilesets>,
}

impl Map {
    fn new(map: raw::Map, supplement: raw::Supplement) -> Self {
        let plain = raw::Arrangement {
            tile_size: map.tile_size,
            projection: supplement.projection,
            decals: None,
        };
        let arrangements = supplement
            .layers
            .into_iter()
            .chain(std::iter::repeat(plain));
        let sources = Rc::new(Tilesets::new(map.images, map.tilesets, map.tiles));
        let [left, top, width, height] = map.cells;
        Self {
            file: map.file,
            class: map.class,
            properties: Properties(map.properties),
            background: map.background.map(Color::from_bytes),
            lattice: Lattice::new(map.tile_size, supplement.projection),
            first_cell: ivec2(left, top),
            size: ivec2(width, height),
            parallax_origin: map.parallax_origin.into(),
            reverse_order: map.reverse_order,
            layers: map
                .layers
                .into_iter()
                .zip(arrangements)
                .map(|(layer, arrangement)| Layer::new(layer, arrangement, &sources))
                .collect(),
            sources,
        }
    }

    /// Its columns and rows. An infinite map's reach to the 16x16 chunks that hold its outermost tiles.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The width and height of a cell.
    pub fn tile_size(&self) -> Vec2 {
        self.lattice.tile_size
    }

    /// The area of its cells, for a camera to keep within. An infinite map's may start before zero.
    pub fn bounds(&self) -> Rect {
        self.lattice.bounds(self.first_cell, self.size)
    }

    /// [`bounds`](Self::bounds), widened to hold offset layers and image layers, as Tiled exports it.
    pub fn picture_bounds(&self) -> Rect {
        let areas = self
            .layers
            .iter()
            .flat_map(|layer| layer.areas(self.bounds()));
        let Rect { min, max } = areas.fold(self.bounds(), union);
        Rect {
            min: min.floor(),
            max: max.ceil(),
        }
    }

    /// The cell that holds a point.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.lattice.cell_at(point)
    }

    /// The area of a cell, or the rectangle around one that is a diamond or a hexagon.
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        self.lattice.cell_rect(cell)
    }

    /// Every layer from back to front, hidden ones too. A group comes just before its layers.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The first layer of this name, in any group. Write `"group/name"` to choose among several.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| self.is_named(layer, name))
    }

    fn is_named(&self, layer: &Layer, path: &str) -> bool {
        match path.strip_suffix(&layer.name) {
            Some("") => true,
            Some(rest) => {
                let group = layer.parent.zip(rest.strip_suffix('/'));
                group.is_some_and(|(parent, path)| self.is_named(&self.layers[parent], path))
            }
            None => false,
        }
    }

    /// The tile in one cell of a layer. For many cells, find the [`layer`](Self::layer) once.
    pub fn tile(&self, layer: &str, cell: IVec2) -> Option<Tile<'_>> {
        self.layer(layer)?.tile(cell)
    }

    /// Every tile that could be placed on it, to find one by class or id for [`Canvas::tile`](crate::Canvas::tile).
    pub fn palette(&self) -> impl Iterator<Item = Tile<'_>> {
        self.sources.tiles()
    }

    /// Every object, layer by layer.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(Layer::objects)
    }

    /// Every object of a class.
    pub fn objects_of(&self, class: &str) -> impl Iterator<Item = &Object> {
        self.objects().filter(move |object| object.class == class)
    }

    /// The first object of this name.
    pub fn object(&self, name: &str) -> Option<&Object> {
        self.objects().find(|object| object.name == name)
    }

    /// The object with this id, such as one that [`Properties::object`] refers to.
    pub fn object_by_id(&self, id: u32) -> Option<&Object> {
        self.objects().find(|object| object.id == id)
    }
}

fn union(a: Rect, b: Rect) -> Rect {
    Rect {
        min: a.min.min(b.min),
        max: a.max.max(b.max),
    }
}
