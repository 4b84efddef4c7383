//! What an Aseprite file holds, with its pixels still packed.

use super::blend::{Mode, Rgba};
use crate::image::tags::Tag;
use jamjack_abi::assets::Slice;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The most pixels in all of a file's cels and tiles.
pub(super) const MAX_PIXELS: u64 = 64 << 20;

pub(super) type Palette = [Rgba; 256];

pub(super) struct Document<'a> {
    pub size: [u32; 2],
    pub depth: Depth,
    /// Whether each group is flattened alone, and then blended as one layer.
    pub composes_groups: bool,
    /// From the bottom up, with each group before what it holds.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame>,
    pub pictures: Vec<Picture<'a>>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Rgba,
    Grey,
    Indexed { clear: u8 },
}

impl Depth {
    pub fn bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

pub(super) struct Layer {
    pub parent: Option<usize>,
    /// How many groups it is within.
    pub level: u16,
    /// False for a reference layer, and for one that is hidden or in a hidden group.
    pub exported: bool,
    pub background: bool,
    pub mode: Mode,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

pub(super) struct Frame {
    pub milliseconds: u32,
    pub palette: Rc<Palette>,
    /// By layer.
    pub cels: BTreeMap<usize, Cel>,
}

pub(super) struct Cel {
    pub position: [i16; 2],
    pub opacity: u8,
    /// How many layers above its own it shows.
    pub z_index: i16,
    /// Linked cels share one.
    pub picture: usize,
}

pub(super) struct Picture<'a> {
    /// In pixels, or in tiles.
    pub size: [u32; 2],
    pub encoding: Encoding,
    pub bytes: &'a [u8],
}

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Raw,
    Packed,
    Tiles(TileMasks),
}

/// Which bits of a tilemap's cell say what.
#[derive(Clone, Copy)]
pub(super) struct TileMasks {
    pub id: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub flip_diagonal: u32,
}

pub(super) struct Tileset<'a> {
    pub name: String,
    pub tile_size: [u32; 2],
    pub count: u32,
    pub first_is_empty: bool,
    /// The tiles, one below another. None if they are kept in another file.
    pub packed: Option<&'a [u8]>,
}

pub(super) fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}
