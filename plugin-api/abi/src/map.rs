//! What a game learns of a map, with every tileset and template resolved.
//!
//! Lengths are in pixels, with y down. Colours are red, green, blue and alpha. Every index is in range.

use serde::{Deserialize, Serialize};

/// The width and height of a [`Chunk`], in cells.
pub const CHUNK_SIDE: i32 = 16;
/// A cell is 0 if empty. Otherwise these bits are 1 more than an index into [`Map::tiles`].
pub const TILE_MASK: u32 = 0x0fff_ffff;
/// The bit of a cell that mirrors it left to right.
pub const FLIP_X: u32 = 1 << 31;
/// The bit of a cell that mirrors it top to bottom.
pub const FLIP_Y: u32 = 1 << 30;
/// The bit of a cell that swaps its axes, before the other flips.
pub const FLIP_DIAGONAL: u32 = 1 << 29;
/// On a hexagonal grid, the bit of a cell that turns it by 120 degrees. [`FLIP_DIAGONAL`] turns it by 60 there.
pub const TURN_120: u32 = 1 << 28;

/// A map. A [`Supplement`] follows it, unless the host is 0.1.0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// Its path within the asset folder, for messages.
    pub file: String,
    /// Its class.
    pub class: String,
    /// Left, top, width and height in cells. An infinite map's are those of all its chunks.
    pub cells: [i32; 4],
    /// The width and height of a cell. Never 0.
    pub tile_size: [u32; 2],
    /// Whether it has no edges in Tiled.
    pub infinite: bool,
    /// Whether tiles are drawn from the right, and from the bottom.
    pub reverse_order: [bool; 2],
    /// The colour behind it in Tiled.
    pub background: Option<[u8; 4]>,
    /// When the middle of the view is here, parallax moves nothing.
    pub parallax_origin: [f32; 2],
    /// Its custom properties.
    pub properties: Properties,
    /// The names of the image assets that it draws from.
    pub images: Vec<String>,
    /// Its tilesets, and those of its templates.
    pub tilesets: Vec<Tileset>,
    /// Every tile of every tileset, sorted by tileset and then by id.
    pub tiles: Vec<Tile>,
    /// From back to front. A group comes just before its layers.
    pub layers: Vec<Layer>,
}

/// Sorted by name, each name once. A member of a class or a list is named `outer.member` or `outer.0`.
pub type Properties = Vec<(String, Property)>;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Property {
    /// A bool.
    Bool(bool),
    /// An int, or an enum saved as a number.
    Int(i64),
    /// A float.
    Float(f64),
    /// A string, or an enum saved as one.
    Text(String),
    /// A colour.
    Color([u8; 4]),
    /// A path from the root of the asset folder, or as written if it leads outside.
    File(String),
    /// An [`Object::id`].
    Object(u32),
}

/// What a set of tiles share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Added to where its tiles are drawn.
    pub offset: [f32; 2],
    /// The point of a tile object that its position names, as a fraction of its size.
    pub object_anchor: [f32; 2],
    /// Whether tile layers draw its tiles at the size of a cell, and not at their own.
    pub fit_to_cell: bool,
    /// Whether a tile drawn at another size keeps its shape.
    pub keep_aspect: bool,
    /// Its custom properties.
    pub properties: Properties,
}

/// One tile of a tileset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    /// An index into [`Map::tilesets`].
    pub tileset: u32,
    /// Its id there.
    pub id: u32,
    /// An index into [`Map::images`].
    pub image: u32,
    /// Left, top, width and height in that image. Never empty.
    pub rect: [u16; 4],
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// An index into [`Map::tiles`] and the milliseconds that it shows for.
    pub animation: Vec<(u32, u32)>,
    /// Its collision shapes, from its top left corner.
    pub shapes: Vec<Object>,
}

/// A layer. Its visibility, opacity, tint, offset and parallax include those of its groups.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// Its id in Tiled.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// The index in [`Map::layers`] of the group that holds it.
    pub parent: Option<u32>,
    /// Whether it is shown.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Multiplies its colours.
    pub tint: [u8; 4],
    /// Tiled's name for its blend mode, such as `add`, or empty.
    pub blend: String,
    /// Added to everything on it.
    pub offset: [f32; 2],
    /// How fast it scrolls with the view.
    pub parallax: [f32; 2],
    /// Its custom properties.
    pub properties: Properties,
    /// What is on it.
    pub content: Content,
}

/// What a [`Layer`] holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    /// The chunks that hold any tile, sorted by row and then by column.
    Tiles(Vec<Chunk>),
    /// Objects.
    Objects {
        /// In the file's order.
        objects: Vec<Object>,
        /// Whether they are drawn in order of their y, and not in the file's.
        top_down: bool,
    },
    /// One picture.
    Image {
        /// An index into [`Map::images`], if one was chosen.
        image: Option<u32>,
        /// Its width and height.
        size: [u16; 2],
        /// Whether it repeats across, and down.
        repeat: [bool; 2],
    },
    /// Other layers.
    Group,
}

/// A square of cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    /// Its first cell's column and row, divided by [`CHUNK_SIDE`].
    pub position: [i32; 2],
    /// [`CHUNK_SIDE`] rows of as many cells.
    pub cells: Vec<u32>,
}

/// An object, with what it inherits from its template and its tile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// Its id in Tiled.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its position on its layer, which it turns about.
    pub position: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
    /// Clockwise degrees.
    pub rotation: f32,
    /// Whether it is shown.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// What it is.
    pub shape: Shape,
    /// Its custom properties.
    pub properties: Properties,
}

/// The form of an [`Object`]. Points are from its position, before rotation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// A rectangle of its size.
    Rect,
    /// The ellipse in that rectangle.
    Ellipse,
    /// That rectangle with its short sides made round.
    Capsule,
    /// Only a position.
    Point,
    /// An open path.
    Polyline(Vec<[f32; 2]>),
    /// A closed path.
    Polygon(Vec<[f32; 2]>),
    /// A tile, as a cell that is not empty.
    Tile(u32),
    /// Words in its rectangle.
    Text(Text),
}

/// The words and style of a text object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Text {
    /// The words.
    pub text: String,
    /// The font's family.
    pub font: String,
    /// Pixels to the em.
    pub size: f32,
    /// Its colour.
    pub color: [u8; 4],
    /// Whether it wraps at the rectangle's edge.
    pub wrap: bool,
    /// Where it sits in the rectangle: 0, 0.5 or 1, across and down.
    pub align: [f32; 2],
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether it is underlined.
    pub underline: bool,
    /// Whether it is struck out.
    pub strikeout: bool,
}

/// What follows a [`Map`] in its description.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Supplement {
    /// How the map's own cells lie.
    pub projection: Projection,
    /// One for each of [`Map::layers`].
    pub layers: Vec<Arrangement>,
    /// What was wrong with it and has been left out, each with its file.
    pub mistakes: Vec<String>,
}

/// Where a [`Layer`]'s tiles go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrangement {
    /// The width and height of its cells. Never 0.
    pub tile_size: [u32; 2],
    /// How they lie.
    pub projection: Projection,
    /// If there is a list, it is drawn in order, and the layer's cells only answer queries.
    pub decals: Option<Vec<Decal>>,
}

/// How cells lie on the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Projection {
    /// Rectangles.
    #[default]
    Orthogonal,
    /// Diamonds, with x running down to the right and y down to the left. Objects' positions and points
    /// are along those axes, with a cell as long as it is high.
    Isometric {
        /// The left corner of the first cell in the last of this many rows is at x = 0.
        rows: u32,
    },
    /// Diamonds or hexagons, with every other line of them shifted by half a cell.
    Staggered {
        /// Whether those lines are columns, and not rows.
        columns: bool,
        /// Whether the even ones are shifted, and not the odd.
        even: bool,
        /// For hexagons, the length of the sides that cross those lines.
        side: Option<u32>,
    },
}

/// A tile that is drawn at a place of its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decal {
    /// As a cell that is not empty.
    pub cell: u32,
    /// Left, top, width and height on its layer.
    pub area: [f32; 4],
    /// From 0 to 1.
    pub opacity: f32,
}
