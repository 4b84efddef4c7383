//! Tiled maps, with the tilesets, templates and images that they refer to.
//!
//! The XML is read directly, because a map must be bounded as it is parsed, and the `tiled` crate neither
//! limits what it unpacks nor stops at a template that refers to itself.

mod cells;
mod layer;
mod object;
mod properties;
mod references;
mod tileset;
mod xml;

use crate::{AssetError, Folder};
use jamjack_abi::assets::MAX_IMAGE_SIDE;
use jamjack_abi::map::{CHUNK_SIDE, Content, Map, Object};
use std::collections::BTreeMap;
use tileset::Numbering;
use xml::Element;

/// The extension of a map.
pub const MAP_EXTENSIONS: &[&str] = &["tmx"];
/// The most bytes in a map with its tilesets and templates, counting what objects inherit at each use.
pub const MAX_MAP_BYTES: u64 = 64 << 20;
/// The most cells in all a map's layers.
pub const MAX_MAP_CELLS: u64 = 32 << 20;
/// The most tiles in all a map's tilesets.
pub const MAX_MAP_TILES: usize = 1 << 18;

/// The furthest that a cell may be from the origin.
const MAX_COORDINATE: u32 = 1 << 20;

/// A map as it is being read.
struct Reader<'a> {
    folder: &'a Folder,
    map: Map,
    /// By file: the index in `map.tilesets`.
    tilesets: BTreeMap<String, u32>,
    templates: BTreeMap<String, Object>,
    /// By name: the index in `map.images`, and the size.
    images: BTreeMap<String, (u32, [u16; 2])>,
    /// The files being read, each referred to by the one before.
    open: Vec<String>,
    bytes: u64,
    cells: u64,
}

pub(crate) fn load(folder: &Folder, name: &str) -> Result<Map, AssetError> {
    let file = folder.require("map", name, MAP_EXTENSIONS)?;
    let bytes = folder.read(file, MAX_MAP_BYTES)?;
    let root = xml::parse(file, &bytes, "map")?;
    let mut reader = Reader {
        folder,
        map: header(&root)?,
        tilesets: BTreeMap::new(),
        templates: BTreeMap::new(),
        images: BTreeMap::new(),
        open: Vec::new(),
        bytes: bytes.len() as u64,
        cells: 0,
    };
    reader.map.properties = reader.properties(&root, Vec::new())?;
    let numbering = reader.numbering(&root)?;
    reader.add_layers(&root, None, &numbering)?;
    if reader.map.infinite {
        reader.map.cells = extent(&reader.map);
    }
    Ok(reader.map)
}

fn header(root: &Element) -> Result<Map, AssetError> {
    if let Some(other) = root
        .get("orientation")
        .filter(|&orientation| orientation != "orthogonal")
    {
        return Err(root.error(format!(
            "this map is {other}; only orthogonal maps are supported"
        )));
    }
    let infinite = root.flag("infinite", false);
    let [width, height] = if infinite {
        [0, 0]
    } else {
        sides(root, ["width", "height"], MAX_COORDINATE)?
    };
    let order = root.string("renderorder");
    Ok(Map {
        file: root.file.to_string(),
        class: root.string("class"),
        cells: [0, 0, width as i32, height as i32],
        tile_size: tile_size(root)?,
        infinite,
        reverse_order: [order.starts_with("left"), order.ends_with("up")],
        background: root.color("backgroundcolor")?,
        parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], [0.0; 2])?,
        ..Map::default()
    })
}

fn tile_size(element: &Element) -> Result<[u32; 2], AssetError> {
    sides(element, ["tilewidth", "tileheight"], MAX_IMAGE_SIDE)
}

fn sides(element: &Element, [width, height]: [&str; 2], most: u32) -> Result<[u32; 2], AssetError> {
    let side = |name| match element.required(name)? {
        side if (1..=most).contains(&side) => Ok(side),
        side => Err(element.error(format!("{name} is {side}, and it must be from 1 to {most}"))),
    };
    Ok([side(width)?, side(height)?])
}

fn extent(map: &Map) -> [i32; 4] {
    let chunks = map.layers.iter().flat_map(|layer| match &layer.content {
        Content::Tiles(chunks) => &chunks[..],
        _ => &[],
    });
    let [(left, width), (top, height)] = [0, 1].map(|axis| {
        let positions = chunks.clone().map(|chunk| chunk.position[axis]);
        positions
            .clone()
            .min()
            .zip(positions.max())
            .map_or((0, 0), |(first, last)| (first, last - first + 1))
    });
    [left, top, width, height].map(|chunks| chunks * CHUNK_SIDE)
}

impl Reader<'_> {
    /// Counts bytes that were read or copied, since a small file can ask for many copies of a large one.
    fn spend(&mut self, element: &Element, bytes: usize) -> Result<(), AssetError> {
        self.bytes += bytes as u64;
        if self.bytes > MAX_MAP_BYTES {
            let cause = format!(
                "with all that it refers to, the map is over {MAX_MAP_BYTES} bytes; split it"
            );
            return Err(element.error(cause));
        }
        Ok(())
    }
}
