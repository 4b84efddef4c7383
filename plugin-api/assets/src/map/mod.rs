//! Maps from Tiled and LDtk, with the tilesets, templates and images that they refer to.
//!
//! The XML is read directly, because a map must be bounded as it is parsed, and the `tiled` crate neither
//! limits what it unpacks nor stops at a template that refers to itself.

mod cells;
mod element;
mod json;
mod layer;
mod ldtk;
mod object;
mod properties;
mod references;
mod stack;
mod tiled;
mod tileset;
mod world;
mod xml;

use crate::{AssetError, Folder, strip_extension};
use element::Element;
use jamjack_abi::map::{CHUNK_SIDE, Content, Map, Object, Projection, Supplement};
use std::collections::BTreeMap;
use std::rc::Rc;

/// The extensions of a map. Where a name fits several, the earliest is meant.
pub const MAP_EXTENSIONS: &[&str] = &["tmx", "tmj", "ldtk", WORLD];
/// The most bytes in a map with its tilesets and templates, counting what objects inherit at each use.
pub const MAX_MAP_BYTES: u64 = 64 << 20;
/// The most cells in all a map's layers.
pub const MAX_MAP_CELLS: u64 = 32 << 20;
/// The most tiles in all a map's tilesets.
pub const MAX_MAP_TILES: usize = 1 << 18;
/// The most levels in a world.
pub const MAX_MAP_LEVELS: usize = 4000;

const WORLD: &str = "world";
/// The extension of the file in which Tiled keeps classes.
const PROJECT: &str = "tiled-project";
/// Comes between an LDtk project's name and that of one of its levels or worlds.
const LEVEL_MARK: char = '#';
const MAX_MISTAKES: usize = 16;
/// The furthest that a cell may be from the origin.
const MAX_COORDINATE: u32 = 1 << 20;

/// A map as it is being read.
struct Reader<'a> {
    folder: &'a Folder,
    map: Map,
    projection: Projection,
    mistakes: Vec<String>,
    /// By name: the members of each class in Tiled's project file.
    classes: BTreeMap<String, Rc<Element>>,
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

pub(crate) fn load(folder: &Folder, name: &str) -> Result<(Map, Supplement), AssetError> {
    let (file, part) = find(folder, name)?;
    let bytes = folder.read(file, MAX_MAP_BYTES)?;
    let mut reader = Reader {
        folder,
        map: Map {
            file: file.into(),
            ..Map::default()
        },
        projection: Projection::Orthogonal,
        mistakes: Vec::new(),
        classes: BTreeMap::new(),
        tilesets: BTreeMap::new(),
        templates: BTreeMap::new(),
        images: BTreeMap::new(),
        open: Vec::new(),
        bytes: bytes.len() as u64,
        cells: 0,
    };
    let whole = Element::whole(file);
    let layers = if strip_extension(file, "ldtk").is_some() {
        reader.ldtk(&whole, &bytes, part)?
    } else if strip_extension(file, WORLD).is_some() {
        reader.read_classes(&whole);
        reader.tiled_world(&whole, &bytes)?
    } else {
        reader.read_classes(&whole);
        reader.tiled_map(&references::parse(file, &bytes, "map")?)?
    };
    let Reader {
        mut map,
        projection,
        mistakes,
        ..
    } = reader;
    let mut flat = Vec::new();
    stack::flatten(layers, None, &mut flat);
    let arrangements;
    (map.layers, arrangements) = flat.into_iter().unzip();
    if map.infinite {
        map.cells = extent(&map);
    }
    Ok((
        map,
        Supplement {
            projection,
            layers: arrangements,
            mistakes,
        },
    ))
}

/// Whether a new file may alter what was made from `files`, though none of them names it.
pub fn may_join_map(files: &[String], new: &str) -> bool {
    let is_map = |file: &str| {
        MAP_EXTENSIONS
            .iter()
            .any(|extension| strip_extension(file, extension).is_some())
    };
    if strip_extension(new, PROJECT).is_some() {
        return files.iter().any(|file| is_map(file));
    }
    is_map(new)
        && files
            .iter()
            .any(|file| strip_extension(file, WORLD).is_some())
}

/// Why a program that cannot read maps has none of this name.
pub(crate) fn unread(folder: &Folder, name: &str) -> AssetError {
    find(folder, name).map_or_else(
        |error| error,
        |(file, _)| AssetError::new(file, crate::NO_DECODER),
    )
}

/// The file that a name means, and the part of it that is wanted.
fn find<'a>(folder: &'a Folder, name: &'a str) -> Result<(&'a str, Option<&'a str>), AssetError> {
    for extension in MAP_EXTENSIONS {
        if let Some(file) = folder.find(name, &[extension])? {
            return Ok((file, None));
        }
    }
    if let Some((project, part)) = name.rsplit_once(LEVEL_MARK) {
        return Ok((
            folder.require("LDtk project", project, &["ldtk"])?,
            Some(part),
        ));
    }
    if let Some(file) = folder.find(name, &["json"])? {
        return Err(AssetError::new(
            file,
            "if this is a map from Tiled, rename it to end in .tmj",
        ));
    }
    Ok((folder.require("map", name, MAP_EXTENSIONS)?, None))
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
    /// Notes something that is wrong, but that the editor opens the map in spite of.
    fn mistake(&mut self, mistake: AssetError) {
        let mistake = mistake.to_string();
        if self.mistakes.len() < MAX_MISTAKES && !self.mistakes.contains(&mistake) {
            self.mistakes.push(mistake);
        }
    }

    fn spend_cells(&mut self, element: &Element, cells: u64) -> Result<(), AssetError> {
        self.cells = self.cells.saturating_add(cells);
        if self.cells > MAX_MAP_CELLS {
            return Err(element.error(format!(
                "a map's layers may hold at most {MAX_MAP_CELLS} cells; split it"
            )));
        }
        Ok(())
    }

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
