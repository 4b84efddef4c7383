//! Layers of tiles, of objects, or of one image.

use super::grid::ChunkedGrid;
use super::lattice::Lattice;
use super::object::around;
use super::tile::Tilesets;
use super::{Object, Properties, Tile, union};
use crate::collision::Segment;
use crate::{Color, Rect};
use glam::{IVec2, Vec2, vec2};
use jamjack_abi::map as raw;
use std::cell::RefCell;
use std::rc::Rc;

/// How many decals are tested against the view together.
pub(super) const DECALS_A_RUN: usize = 32;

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
    pub(super) lattice: Lattice,
    pub(super) content: Content,
    pub(super) sources: Rc<Tilesets>,
}

pub(super) enum Content {
    Tiles {
        grid: ChunkedGrid,
        /// The most that any of its tiles covers, from the top left corner of its cell.
        reach: Rect,
        /// Room to put the tiles in view in order, where rows of cells are not rows on the screen.
        in_view: RefCell<Vec<(Vec2, u32)>>,
    },
    /// The cells answer queries, and the decals are drawn.
    Decals {
        grid: ChunkedGrid,
        decals: Vec<raw::Decal>,
        /// The bounds of each [`DECALS_A_RUN`] of them.
        runs: Vec<Rect>,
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
    pub(super) fn new(
        layer: raw::Layer,
        arrangement: raw::Arrangement,
        sources: &Rc<Tilesets>,
    ) -> Self {
        let lattice = Lattice::new(arrangement.tile_size, arrangement.projection);
        let content = match (layer.content, arrangement.decals) {
            (raw::Content::Tiles(chunks), Some(decals)) => {
                let bounds = |run: &[raw::Decal]| run.iter().map(area_of).reduce(union);
                let runs = decals.chunks(DECALS_A_RUN).filter_map(bounds).collect();
                Content::Decals {
                    grid: ChunkedGrid(chunks),
                    decals,
                    runs,
                }
            }
            (content, _) => Content::new(content, layer.offset.into(), lattice, sources),
        };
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
            lattice,
            content,
            sources: sources.clone(),
        }
    }

    fn grid(&self) -> Option<&ChunkedGrid> {
        let (Content::Tiles { grid, .. } | Content::Decals { grid, .. }) = &self.content else {
            return None;
        };
        Some(grid)
    }

    /// The width and height of its cells. In an LDtk project or a world, they may differ from the map's.
    pub fn tile_size(&self) -> Vec2 {
        self.lattice.tile_size
    }

    /// The tile in a cell. Cells outside the map are empty.
    pub fn tile(&self, cell: IVec2) -> Option<Tile<'_>> {
        self.sources.tile(self.grid()?.get(cell))
    }

    /// The tile whose cell holds a point, allowing for the layer's offset.
    pub fn tile_at(&self, point: Vec2) -> Option<Tile<'_>> {
        self.tile(self.lattice.cell_at(point - self.offset))
    }

    /// Each tile and its cell, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile<'_>)> {
        let cells = self.grid().into_iter().flat_map(ChunkedGrid::cells);
        cells.filter_map(|(cell, content)| Some((cell, self.sources.tile(content)?)))
    }

    /// Whether its cells are rectangles.
    pub(crate) fn is_orthogonal(&self) -> bool {
        self.lattice.projection == raw::Projection::Orthogonal
    }

    /// Each side of a cell that has a tile on only one side of it.
    pub(crate) fn edges(&self) -> impl Iterator<Item = Segment> {
        self.tiles().flat_map(move |(cell, _)| {
            let corners = self
                .lattice
                .corners(cell)
                .map(|corner| corner + self.offset);
            let middle = corners[0].midpoint(corners[3]);
            let sides = (0..6).map(move |side| (corners[side], corners[(side + 1) % 6]));
            sides
                .filter(move |(a, b)| a != b && self.tile_at(a + b - middle).is_none())
                .map(|(a, b)| Segment::new(a, b))
        })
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
            Content::Nothing | Content::Decals { .. } => [None, None],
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
    fn new(content: raw::Content, offset: Vec2, lattice: Lattice, sources: &Rc<Tilesets>) -> Self {
        match content {
            raw::Content::Tiles(chunks) => {
                let runs = chunks
                    .iter()
                    .flat_map(|chunk| chunk.cells.chunk_by(u32::eq));
                let areas = runs
                    .filter_map(|run| sources.tile(run[0]))
                    .map(|tile| tile.area_in_cell(lattice.tile_size));
                let reach = areas.reduce(union).unwrap_or_default();
                // A tile on a hexagon may be turned, and so reach further.
                let turning = if lattice.is_hexagonal() {
                    reach.size().max_element()
                } else {
                    0.0
                };
                Self::Tiles {
                    reach: reach.grown(turning),
                    in_view: RefCell::default(),
                    grid: ChunkedGrid(chunks),
                }
            }
            raw::Content::Objects { objects, top_down } => {
                let objects: Vec<_> = objects
                    .into_iter()
                    .map(|object| Object::new(object, offset, lattice, Some(sources)))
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

pub(super) fn area_of(decal: &raw::Decal) -> Rect {
    let [left, top, width, height] = decal.area;
    Rect::new(left, top, width, height)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_neighbours_have_no_edge_between_them() {
        let hexagons = raw::Projection::Staggered {
            columns: true,
            even: false,
            side: Some(4),
        };
        for (projection, sides) in [(raw::Projection::Isometric { rows: 1 }, 4), (hexagons, 6)] {
            let mut cells = vec![0; 256];
            cells[..2].fill(1);
            let tiles = vec![raw::Tile::default()];
            let lattice = Lattice::new([8, 8], projection);
            let sources = Rc::new(Tilesets::new(
                vec![String::new()],
                vec![raw::Tileset::default()],
                tiles,
            ));
            let chunks = vec![raw::Chunk {
                position: [0, 0],
                cells,
            }];
            let layer = Layer {
                name: String::new(),
                class: String::new(),
                properties: Properties(Vec::new()),
                visible: true,
                tint: Color::WHITE,
                offset: Vec2::ONE,
                parallax: Vec2::ONE,
                parent: None,
                additive: false,
                lattice,
                content: Content::new(raw::Content::Tiles(chunks), Vec2::ONE, lattice, &sources),
                sources,
            };
            assert_eq!(layer.edges().count(), 2 * sides - 2);
        }
    }
}
