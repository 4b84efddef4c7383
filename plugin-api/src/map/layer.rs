//! Layers of tiles, of objects, or of one image.

use super::grid::ChunkedGrid;
use super::object::around;
use super::tile::Tilesets;
use super::{Object, Properties, Tile, union};
use crate::{Color, Rect};
use glam::{IVec2, Vec2, vec2};
use jamjack_abi::map as raw;
use std::rc::Rc;

/// A layer of a [`Map`](super::Map). Its visibility, tint, offset and parallax include those of its groups.
///
/// ```
/// # use jamjack_api::prelude::*;
/// fn crates(map: &Map) -> Vec<IVec2> {
///     let Some(things) = map.layer("things") else { return Vec::new() };
///     things.tiles().filter(|(_, tile)| tile.class() == "crate").map(|(cell, _)| cell).collect()
/// }
/// ```
pub struct Layer {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Whether it is shown.
    pub visible: bool,
    /// Multiplies its colours. Its opacity is in the alpha.
    pub tint: Color,
    /// How far it is moved.
    pub offset: Vec2,
    /// How fast it scrolls with the view.
    pub parallax: Vec2,
    pub(super) parent: Option<usize>,
    pub(super) additive: bool,
    pub(super) content: Content,
    pub(super) sources: Rc<Tilesets>,
}

pub(super) enum Content {
    Tiles {
        grid: ChunkedGrid,
        /// The most that any of its tiles covers, from the top left corner of its cell.
        reach: Rect,
    },
    Objects {
        objects: Vec<Object>,
        /// The index and the bounds of each that has a picture, from back to front.
        drawn: Vec<(usize, Rect)>,
    },
    Image {
        image: usize,
        size: Vec2,
        repeat: [bool; 2],
    },
    Nothing,
}

impl Layer {
    pub(super) fn new(layer: raw::Layer, sources: &Rc<Tilesets>) -> Self {
        Self {
            name: layer.name,
            class: layer.class,
            properties: Properties(layer.properties),
            visible: layer.visible,
            tint: Color::from_bytes(layer.tint).alpha(layer.opacity),
            offset: layer.offset.into(),
            parallax: layer.parallax.into(),
            parent: layer.parent.map(|parent| parent as usize),
            additive: layer.blend == "add",
            content: Content::new(layer.content, layer.offset.into(), sources),
            sources: sources.clone(),
        }
    }

    fn grid(&self) -> Option<&ChunkedGrid> {
        let Content::Tiles { grid, .. } = &self.content else {
            return None;
        };
        Some(grid)
    }

    /// The tile in a cell. Cells outside the map are empty.
    pub fn tile(&self, cell: IVec2) -> Option<Tile<'_>> {
        self.sources.tile(self.grid()?.get(cell))
    }

    /// The tile whose cell holds a point, allowing for the layer's offset.
    pub fn tile_at(&self, point: Vec2) -> Option<Tile<'_>> {
        self.tile(self.sources.cell_at(point - self.offset))
    }

    /// Each tile and its cell, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile<'_>)> {
        let cells = self.grid().into_iter().flat_map(ChunkedGrid::cells);
        cells.filter_map(|(cell, content)| Some((cell, self.sources.tile(content)?)))
    }

    /// Its objects, in the file's order.
    pub fn objects(&self) -> &[Object] {
        match &self.content {
            Content::Objects { objects, .. } => objects,
            _ => &[],
        }
    }

    /// What Tiled makes room for when it exports a map whose cells cover `cells`.
    pub(super) fn areas(&self, cells: Rect) -> impl Iterator<Item = Rect> {
        let areas = match self.content {
            Content::Nothing => [None, None],
            Content::Image { size, .. } => [Some(cells), Some(Rect::at(Vec2::ZERO, size))],
            _ => [Some(cells), None],
        };
        areas
            .into_iter()
            .flatten()
            .map(|area| area.moved(self.offset))
    }
}

impl Content {
    fn new(content: raw::Content, offset: Vec2, sources: &Rc<Tilesets>) -> Self {
        match content {
            raw::Content::Tiles(chunks) => {
                let runs = chunks
                    .iter()
                    .flat_map(|chunk| chunk.cells.chunk_by(u32::eq));
                let areas = runs
                    .filter_map(|run| sources.tile(run[0]))
                    .map(Tile::area_in_cell);
                Self::Tiles {
                    reach: areas.reduce(union).unwrap_or_default(),
                    grid: ChunkedGrid(chunks),
                }
            }
            raw::Content::Objects { objects, top_down } => {
                let objects: Vec<_> = objects
                    .into_iter()
                    .map(|object| Object::new(object, offset, Some(sources)))
                    .collect();
                let shown = objects
                    .iter()
                    .enumerate()
                    .filter(|(_, object)| object.visible);
                let mut drawn: Vec<_> = shown
                    .filter_map(|(index, object)| Some((index, picture_bounds(object)?)))
                    .collect();
                if top_down {
                    drawn.sort_by(|a, b| {
                        objects[a.0].position.y.total_cmp(&objects[b.0].position.y)
                    });
                }
                Self::Objects { objects, drawn }
            }
            raw::Content::Image {
                image: Some(image),
                size: [width, height],
                repeat,
            } => Self::Image {
                image: image as usize,
                size: vec2(width.into(), height.into()),
                repeat,
            },
            raw::Content::Image { .. } | raw::Content::Group => Self::Nothing,
        }
    }
}

fn picture_bounds(object: &Object) -> Option<Rect> {
    around(
        object
            .tile()?
            .area_in(object.frame())
            .corners()
            .map(|corner| object.place(corner)),
    )
}
