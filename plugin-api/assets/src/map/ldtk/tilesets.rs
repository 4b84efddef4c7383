//! LDtk's tilesets, and the values of its integer grids, as tiles.

use super::schema::{BackgroundPosition, LayerDefinition, TilesetDefinition};
use crate::map::element::Element;
use crate::map::{Reader, properties, tileset};
use crate::{AssetError, text};
use jamjack_abi::map::{Decal, Property, Tile, Tileset};
use std::collections::BTreeMap;

/// What the values of an integer grid have for an image. It is only ever seen in the message that it is missing.
const NO_PICTURE: &str = "an IntGrid value";

/// Where a tileset's tiles are, in its image and in the map's list.
#[derive(Clone, Copy)]
pub struct Cut {
    index: u32,
    padding: u32,
    step: u32,
    columns: u32,
}

impl Cut {
    /// The index of the tile whose corner is at `source` in the image.
    pub fn find(self, tiles: &[Tile], source: [u32; 2]) -> Option<u32> {
        let [column, row] =
            source.map(|length| Some(length.checked_sub(self.padding)? / self.step));
        let id = row?
            .checked_mul(self.columns)?
            .checked_add(column.filter(|&column| column < self.columns)?)?;
        tileset::find(tiles, self.index, id)
    }
}

impl Reader<'_> {
    fn start_tileset(&mut self, name: &str) -> u32 {
        self.map.tilesets.push(Tileset {
            name: name.into(),
            ..Tileset::default()
        });
        self.map.tilesets.len() as u32 - 1
    }

    /// None if it has no image.
    pub(super) fn cut_tileset(
        &mut self,
        file: &Element,
        definition: &TilesetDefinition,
    ) -> Result<Option<Cut>, AssetError> {
        let Some(path) = &definition.rel_path else {
            let name = &definition.identifier;
            self.mistake(file.error(format!(
                "the tileset {name} is not a file, so its tiles are left out; give it an image"
            )));
            return Ok(None);
        };
        let Some((image, size)) = self.picture_file(file, path, None)? else {
            return Ok(None);
        };
        let side = u32::from(definition.tile_grid_size).max(1);
        let padding = u32::from(definition.padding);
        let step = side + u32::from(definition.spacing);
        // LDtk counts a tile that the image's edge cuts short.
        let [columns, rows] =
            size.map(|length| u32::from(length).saturating_sub(2 * padding).div_ceil(step));
        let index = self.start_tileset(&definition.identifier);
        for id in 0..columns * rows {
            let [left, top] = [id % columns, id / columns].map(|cell| padding + cell * step);
            let rect = [
                left,
                top,
                side.min(u32::from(size[0]) - left),
                side.min(u32::from(size[1]) - top),
            ];
            self.add_tile(
                file,
                Tile {
                    tileset: index,
                    id,
                    image,
                    rect: rect.map(|length| length as u16),
                    ..Tile::default()
                },
            )?;
        }
        self.describe_tiles(file, definition, index)?;
        Ok(Some(Cut {
            index,
            padding,
            step,
            columns,
        }))
    }

    fn describe_tiles(
        &mut self,
        file: &Element,
        definition: &TilesetDefinition,
        tileset: u32,
    ) -> Result<(), AssetError> {
        let mut described = BTreeMap::<u32, Vec<_>>::new();
        for tag in &definition.enum_tags {
            self.spend(
                file,
                tag.tile_ids
                    .len()
                    .saturating_mul(tag.enum_value_id.len() + size_of::<Property>()),
            )?;
            for &id in &tag.tile_ids {
                described
                    .entry(id)
                    .or_default()
                    .push((tag.enum_value_id.clone(), Property::Bool(true)));
            }
        }
        for custom in &definition.custom_data {
            described
                .entry(custom.tile_id)
                .or_default()
                .push(("data".into(), Property::Text(custom.data.clone())));
        }
        for (id, found) in described {
            if let Some(index) = tileset::find(&self.map.tiles, tileset, id) {
                let tile = &mut self.map.tiles[index as usize];
                if let (first_tag, Property::Bool(_)) = &found[0] {
                    tile.class.clone_from(first_tag);
                }
                properties::fill_in(&mut tile.properties, found);
            }
        }
        Ok(())
    }

    /// A tileset with a tile for each value of an integer grid. Gives its index.
    pub(super) fn value_tileset(
        &mut self,
        file: &Element,
        definition: &LayerDefinition,
    ) -> Result<u32, AssetError> {
        let tileset = self.start_tileset(&definition.identifier);
        let image = self.map.images.len() as u32;
        self.map.images.push(NO_PICTURE.into());
        let by_value: BTreeMap<_, _> = definition
            .int_grid_values
            .iter()
            .map(|value| (value.value, value))
            .collect();
        for (id, value) in by_value {
            let color =
                text::hex_color(&value.color).map(|color| ("color".into(), Property::Color(color)));
            let class = value.identifier.clone().unwrap_or_default();
            self.add_tile(
                file,
                Tile {
                    tileset,
                    id,
                    image,
                    rect: [0, 0, 1, 1],
                    class,
                    properties: Vec::from_iter(color),
                    ..Tile::default()
                },
            )?;
        }
        Ok(tileset)
    }

    /// A level's background image, cropped and scaled.
    pub(super) fn backdrop(
        &mut self,
        file: &Element,
        path: &str,
        position: &BackgroundPosition,
    ) -> Result<Option<Decal>, AssetError> {
        let Some((image, size)) = self.picture_file(file, path, None)? else {
            return Ok(None);
        };
        let BackgroundPosition {
            crop_rect,
            scale,
            top_left_px,
        } = position;
        let [left, top] = [0, 1].map(|axis| (crop_rect[axis].round() as u16).min(size[axis] - 1));
        let width = (crop_rect[2].round() as u16).clamp(1, size[0] - left);
        let height = (crop_rect[3].round() as u16).clamp(1, size[1] - top);
        let tileset = self.start_tileset(path);
        self.add_tile(
            file,
            Tile {
                tileset,
                image,
                rect: [left, top, width, height],
                ..Tile::default()
            },
        )?;
        Ok(Some(Decal {
            cell: self.map.tiles.len() as u32,
            area: [
                top_left_px[0],
                top_left_px[1],
                crop_rect[2] * scale[0],
                crop_rect[3] * scale[1],
            ],
            opacity: 1.0,
        }))
    }
}
