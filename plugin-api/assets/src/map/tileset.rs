//! Tilesets, and the numbers that a file calls their tiles by.

use super::element::Element;
use super::tiled::tile_size;
use super::{MAX_MAP_TILES, Reader, references};
use crate::AssetError;
use jamjack_abi::map::{
    FLIP_DIAGONAL, FLIP_X, FLIP_Y, Projection, TILE_MASK, TURN_120, Tile, Tileset,
};
use std::collections::BTreeMap;

/// The index of a tileset whose file is missing. No tile has it.
const MISSING: u32 = u32::MAX;

/// A file's tilesets: the first number of each, in order, and its index in the map.
#[derive(Default)]
pub(super) struct Numbering(Vec<(u32, u32)>);

impl Numbering {
    /// A cell as Tiled wrote it, as a cell of the description.
    pub fn cell(&self, tiles: &[Tile], written: u32) -> Result<u32, String> {
        let number = written & TILE_MASK;
        if number == 0 {
            return Ok(0);
        }
        let earlier = &self.0[..self.0.partition_point(|&(first, _)| first <= number)];
        let index = earlier
            .last()
            .and_then(|&(first, tileset)| find(tiles, tileset, number - first));
        let index = index.ok_or_else(|| {
            format!("tile {number} is in no tileset; erase it, or restore its tileset")
        })?;
        Ok((index + 1) | written & (FLIP_X | FLIP_Y | FLIP_DIAGONAL | TURN_120))
    }
}

pub(super) fn find(tiles: &[Tile], tileset: u32, id: u32) -> Option<u32> {
    tiles
        .binary_search_by_key(&(tileset, id), |tile| (tile.tileset, tile.id))
        .ok()
        .map(|index| index as u32)
}

impl Reader<'_> {
    /// Reads the tilesets of a map or a template.
    pub(super) fn numbering(&mut self, owner: &Element) -> Result<Numbering, AssetError> {
        let mut firsts = Vec::new();
        for element in owner.children("tileset") {
            firsts.push((element.required("firstgid")?, self.tileset(element)?));
        }
        firsts.sort();
        Ok(Numbering(firsts))
    }

    fn tileset(&mut self, element: &Element) -> Result<u32, AssetError> {
        let Some(source) = element.get("source") else {
            return self.add_tileset(element);
        };
        let file = references::file(element, source)?;
        if let Some(&known) = self.tilesets.get(&file) {
            return Ok(known);
        }
        let index = self
            .follow(element, &file, "tileset", Self::tileset)?
            .unwrap_or(MISSING);
        self.tilesets.insert(file, index);
        Ok(index)
    }

    fn add_tileset(&mut self, element: &Element) -> Result<u32, AssetError> {
        let index = self.map.tilesets.len() as u32;
        let offset = element
            .child("tileoffset")
            .map(|offset| offset.pair(["x", "y"], [0.0; 2]));
        let tileset = Tileset {
            name: element.string("name"),
            class: element.string("class"),
            offset: offset.transpose()?.unwrap_or_default(),
            object_anchor: anchor(element.get("objectalignment"), self.projection),
            fit_to_cell: element.get("tilerendersize") == Some("grid"),
            keep_aspect: element.get("fillmode") == Some("preserve-aspect-fit"),
            properties: self.classed_properties(element, element.get("class"))?,
        };
        self.map.tilesets.push(tileset);
        match element.child("image") {
            Some(image) => self.add_grid(element, image, index)?,
            None => self.add_collection(element, index)?,
        }
        for tile in element.children("tile") {
            self.describe_tile(tile, index)?;
        }
        Ok(index)
    }

    fn add_grid(
        &mut self,
        element: &Element,
        image: &Element,
        tileset: u32,
    ) -> Result<(), AssetError> {
        let [width, height] = tile_size(element)?.map(|side| side as u16);
        let margin = element.integer("margin")?.unwrap_or(0);
        let spacing = element.integer("spacing")?.unwrap_or(0);
        let source = image.string("source");
        let Some((image, size)) = self.image(image)? else {
            return Ok(());
        };
        let grid = |size: [u16; 2]| {
            crate::image::grid(size.map(u32::from), [width, height], margin, spacing)
        };
        let columns = grid(size).take_while(|cell| cell[1] == margin).count();
        if let Some(saved) = element
            .integer("columns")?
            .filter(|&saved: &usize| saved != 0 && saved != columns)
        {
            self.mistake(element.error(format!(
                "{source} now has {columns} columns of tiles and not {saved}, so tiles may have moved; open the map in Tiled, let it adjust them, and save"
            )));
        }
        let cells = grid(size);
        for (id, rect) in (0..).zip(cells) {
            self.add_tile(
                element,
                Tile {
                    tileset,
                    id,
                    image,
                    rect,
                    ..Tile::default()
                },
            )?;
        }
        Ok(())
    }

    fn add_collection(&mut self, element: &Element, tileset: u32) -> Result<(), AssetError> {
        // Tiled lets a collection be rearranged, so its ids come in any order.
        let by_id = element
            .children("tile")
            .map(|tile| Ok((tile.required("id")?, tile)));
        for (id, tile) in by_id.collect::<Result<BTreeMap<u32, _>, AssetError>>()? {
            let Some(image) = tile.child("image") else {
                continue;
            };
            let Some((image, size)) = self.image(image)? else {
                continue;
            };
            let span = |start, length, side: u16| {
                let start = tile.integer(start)?.unwrap_or(0).min(side - 1);
                Ok((
                    start,
                    tile.integer(length)?.unwrap_or(side).clamp(1, side - start),
                ))
            };
            let (left, width) = span("x", "width", size[0])?;
            let (top, height) = span("y", "height", size[1])?;
            self.add_tile(
                tile,
                Tile {
                    tileset,
                    id,
                    image,
                    rect: [left, top, width, height],
                    ..Tile::default()
                },
            )?;
        }
        Ok(())
    }

    pub(super) fn add_tile(&mut self, element: &Element, tile: Tile) -> Result<(), AssetError> {
        if self.map.tiles.len() == MAX_MAP_TILES {
            return Err(element.error(format!(
                "a map's tilesets may hold at most {MAX_MAP_TILES} tiles"
            )));
        }
        self.map.tiles.push(tile);
        Ok(())
    }

    fn describe_tile(&mut self, element: &Element, tileset: u32) -> Result<(), AssetError> {
        // Tiled keeps what it knew of a tile after the image has shrunk past it.
        let Some(index) = find(&self.map.tiles, tileset, element.required("id")?) else {
            return Ok(());
        };
        let mut animation = Vec::new();
        for frame in element
            .children("animation")
            .flat_map(|frames| frames.children("frame"))
        {
            let shown = find(&self.map.tiles, tileset, frame.required("tileid")?);
            match shown {
                Some(shown) => animation.push((shown, frame.required("duration")?)),
                None => {
                    self.mistake(frame.error("this frame's tile is not in the tileset; remove it"))
                }
            }
        }
        let shapes = element
            .child("objectgroup")
            .map(|group| self.objects(group, &Numbering::default()));
        let shapes = shapes.transpose()?.unwrap_or_default();
        let properties = self.classed_properties(element, element.class())?;
        let class = element.class().unwrap_or_default().into();
        let tile = &mut self.map.tiles[index as usize];
        *tile = Tile {
            class,
            properties,
            animation,
            shapes,
            ..*tile
        };
        Ok(())
    }
}

fn anchor(alignment: Option<&str>, projection: Projection) -> [f32; 2] {
    let usual = match projection {
        Projection::Isometric { .. } => "bottom",
        _ => "bottomleft",
    };
    let alignment = alignment
        .filter(|&name| name != "unspecified")
        .unwrap_or(usual);
    [["left", "right"], ["top", "bottom"]].map(|[near, far]| match () {
        () if alignment.contains(near) => 0.0,
        () if alignment.contains(far) => 1.0,
        () => 0.5,
    })
}
