//! The layers of one LDtk level.

use super::fields::Context;
use super::schema::{Definitions, Layer, LayerDefinition, Level, TilesetDefinition};
use super::tilesets::Cut;
use crate::AssetError;
use crate::map::element::Element;
use crate::map::stack::{CHUNK_CELLS, Node, set_cell};
use crate::map::{MAX_COORDINATE, Reader, tileset};
use jamjack_abi::map::{Content, Decal, FLIP_X, FLIP_Y, Properties};
use std::collections::BTreeMap;

/// The layer that holds levels' background images.
const BACKGROUND: &str = "background";
const USUAL_GRID_SIZE: u16 = 16;

pub(super) struct LevelReader<'a, 'f> {
    pub parent: &'a mut Reader<'f>,
    file: &'a Element,
    /// These four are by uid. A tileset is read when a layer first uses it.
    tileset_definitions: BTreeMap<i64, &'a TilesetDefinition>,
    layer_definitions: BTreeMap<i64, &'a LayerDefinition>,
    tilesets: BTreeMap<i64, Option<Cut>>,
    value_tilesets: BTreeMap<i64, u32>,
    uids_by_path: BTreeMap<&'a str, i64>,
    default_grid_size: u16,
    /// The grid size of the first integer grid, and of the first other layer of tiles.
    first_sides: [Option<u16>; 2],
}

impl<'a, 'f> LevelReader<'a, 'f> {
    pub fn new(
        parent: &'a mut Reader<'f>,
        file: &'a Element,
        definitions: &'a Definitions,
        default_grid_size: Option<u16>,
    ) -> Self {
        let tilesets = definitions.tilesets.iter();
        Self {
            parent,
            file,
            tileset_definitions: tilesets
                .clone()
                .map(|tileset| (tileset.uid, tileset))
                .collect(),
            layer_definitions: definitions
                .layers
                .iter()
                .map(|layer| (layer.uid, layer))
                .collect(),
            tilesets: BTreeMap::new(),
            value_tilesets: BTreeMap::new(),
            uids_by_path: tilesets
                .filter_map(|tileset| Some((tileset.rel_path.as_deref()?, tileset.uid)))
                .collect(),
            default_grid_size: default_grid_size.unwrap_or(USUAL_GRID_SIZE).max(1),
            first_sides: [None; 2],
        }
    }

    /// The side of the map's own cells. Games ask most of their integer grids.
    pub fn cell_side(&self) -> u32 {
        let [values, tiles] = self.first_sides;
        values.or(tiles).unwrap_or(self.default_grid_size).into()
    }

    pub fn level_properties(&self, level: &Level) -> Properties {
        self.context(level, [0.0; 2], self.default_grid_size)
            .properties(&level.field_instances)
    }

    fn context(&self, level: &Level, offset: [f32; 2], grid_size: u16) -> Context<'a> {
        Context {
            file: &self.file.file,
            corner: [
                level.world_x as f32 + offset[0],
                level.world_y as f32 + offset[1],
            ],
            grid_size: grid_size.into(),
        }
    }

    pub fn layers(&mut self, level: &Level) -> Result<Vec<Node>, AssetError> {
        let mut nodes = Vec::new();
        if let (Some(path), Some(position)) = (&level.bg_rel_path, &level.bg_pos) {
            let mut node = Node::plain(BACKGROUND, Content::Tiles(Vec::new()), [1, 1]);
            node.arrangement.decals = Some(Vec::from_iter(
                self.parent.backdrop(self.file, path, position)?,
            ));
            nodes.push(node);
        }
        for layer in level.layer_instances.iter().flatten().rev() {
            nodes.push(self.layer(level, layer)?);
        }
        Ok(nodes)
    }

    fn layer(&mut self, level: &Level, layer: &Layer) -> Result<Node, AssetError> {
        if layer.grid_size == 0 {
            return Err(self.about(level, layer, "it has no grid size; save it again"));
        }
        let mut node = Node::plain(
            &layer.identifier,
            Content::Tiles(Vec::new()),
            [layer.grid_size.into(); 2],
        );
        node.layer.class.clone_from(&layer.kind);
        node.layer.visible = layer.visible.unwrap_or(true);
        node.layer.opacity = layer.opacity.unwrap_or(1.0).clamp(0.0, 1.0);
        node.layer.offset = [layer.offset_x as f32, layer.offset_y as f32];
        match layer.kind.as_str() {
            "Entities" => {
                let context = self.context(level, node.layer.offset, layer.grid_size);
                let objects = layer
                    .entity_instances
                    .iter()
                    .map(|entity| context.object(entity))
                    .collect();
                node.layer.content = Content::Objects {
                    objects,
                    top_down: false,
                };
            }
            "IntGrid" => {
                self.first_sides[0].get_or_insert(layer.grid_size);
                node.arrangement.decals = Some(self.decals(level, layer)?);
                self.add_values(level, layer, &mut node)?;
            }
            "Tiles" | "AutoLayer" => {
                self.first_sides[1].get_or_insert(layer.grid_size);
                let decals = self.decals(level, layer)?;
                for Decal { cell, area, .. } in &decals {
                    let middle = [0, 1].map(|axis| area[axis] + area[2 + axis] / 2.0);
                    self.set(
                        &mut node,
                        middle.map(|length| (length / f32::from(layer.grid_size)).floor() as i32),
                        *cell,
                    )?;
                }
                node.arrangement.decals = Some(decals);
            }
            other => {
                return Err(self.about(
                    level,
                    layer,
                    &format!("the type \"{other}\" is unknown; remove it"),
                ));
            }
        }
        Ok(node)
    }

    fn add_values(
        &mut self,
        level: &Level,
        layer: &Layer,
        node: &mut Node,
    ) -> Result<(), AssetError> {
        let uid = layer.layer_def_uid;
        if !self.value_tilesets.contains_key(&uid) {
            let definition = self.layer_definitions.get(&uid);
            let definition = definition.ok_or_else(|| {
                self.about(
                    level,
                    layer,
                    "the project does not define it; save it again",
                )
            })?;
            self.value_tilesets
                .insert(uid, self.parent.value_tileset(self.file, definition)?);
        }
        let values = self.value_tilesets[&uid];
        let columns = layer.columns.max(1);
        let mut unknown = None;
        for (index, &value) in (0_u32..)
            .zip(&layer.int_grid_csv)
            .filter(|(_, value)| **value != 0)
        {
            match tileset::find(&self.parent.map.tiles, values, value) {
                Some(tile) => self.set(
                    node,
                    [index % columns, index / columns].map(|cell| cell as i32),
                    tile + 1,
                )?,
                None => unknown = Some(value),
            }
        }
        if let Some(value) = unknown {
            self.parent.mistake(self.about(
                level,
                layer,
                &format!("the value {value} is not defined; erase it"),
            ));
        }
        Ok(())
    }

    fn decals(&mut self, level: &Level, layer: &Layer) -> Result<Vec<Decal>, AssetError> {
        let mut decals = Vec::new();
        if layer.grid_tiles.is_empty() && layer.auto_layer_tiles.is_empty() {
            return Ok(decals);
        }
        let cut = self.tileset(layer)?;
        let definition = self
            .layer_definitions
            .get(&layer.layer_def_uid)
            .filter(|_| layer.kind == "Tiles");
        let pivot = definition.map_or([0.0; 2], |layer| [layer.tile_pivot_x, layer.tile_pivot_y]);
        let written = layer.grid_tiles.iter().chain(&layer.auto_layer_tiles);
        for tile in written.clone() {
            let Some(index) = cut.and_then(|cut| cut.find(&self.parent.map.tiles, tile.source))
            else {
                continue;
            };
            let [_, _, size @ ..] = self.parent.map.tiles[index as usize].rect.map(f32::from);
            let corner = |axis: usize| {
                tile.position[axis] as f32 + pivot[axis] * (f32::from(layer.grid_size) - size[axis])
            };
            let flip = |bit: u8, flag| if tile.flips & bit == 0 { 0 } else { flag };
            decals.push(Decal {
                cell: (index + 1) | flip(1, FLIP_X) | flip(2, FLIP_Y),
                area: [corner(0), corner(1), size[0], size[1]],
                opacity: tile.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            });
        }
        if decals.len() < written.count() {
            self.parent.mistake(self.about(
                level,
                layer,
                "some tiles are in no tileset; erase them, or restore their tileset",
            ));
        }
        Ok(decals)
    }

    fn tileset(&mut self, layer: &Layer) -> Result<Option<Cut>, AssetError> {
        let uid = layer.tileset_uid.or_else(|| {
            self.uids_by_path
                .get(layer.tileset_path.as_deref()?)
                .copied()
        });
        let Some(&definition) = uid.and_then(|uid| self.tileset_definitions.get(&uid)) else {
            return Ok(None);
        };
        if !self.tilesets.contains_key(&definition.uid) {
            self.tilesets.insert(
                definition.uid,
                self.parent.cut_tileset(self.file, definition)?,
            );
        }
        Ok(self.tilesets[&definition.uid])
    }

    fn set(&mut self, node: &mut Node, at: [i32; 2], cell: u32) -> Result<(), AssetError> {
        if at.iter().any(|cell| cell.unsigned_abs() > MAX_COORDINATE) {
            return Err(self.file.error(format!(
                "tiles may be at most {MAX_COORDINATE} cells from the origin"
            )));
        }
        let chunks = node.cells.len();
        set_cell(&mut node.cells, at, cell);
        self.parent.spend_cells(
            self.file,
            ((node.cells.len() - chunks) * CHUNK_CELLS) as u64,
        )
    }

    fn about(&self, level: &Level, layer: &Layer, cause: &str) -> AssetError {
        self.file.error(format!(
            "level \"{}\", layer \"{}\": {cause}",
            level.identifier, layer.identifier
        ))
    }
}
