//! LDtk projects: which levels are wanted, and where they lie.

mod fields;
mod layers;
mod schema;
mod tilesets;

use super::element::Element;
use super::object::PLAIN;
use super::stack::Node;
use super::world::World;
use super::{Reader, json, references};
use crate::{AssetError, suggest, text};
use jamjack_abi::map::Object;
use layers::LevelReader;
use schema::{Level, Project};

impl Reader<'_> {
    /// The level or the world named `part`, or else the project's first world.
    pub(super) fn ldtk(
        &mut self,
        file: &Element,
        bytes: &[u8],
        part: Option<&str>,
    ) -> Result<Vec<Node>, AssetError> {
        let Project {
            json_version,
            defs,
            levels,
            world_layout,
            default_grid_size,
            mut worlds,
        } = json::read(&file.file, bytes, "an LDtk project")?;
        if json_version.starts_with("0.") {
            return Err(file.error(format!(
                "this is from LDtk {json_version}; save it again in LDtk 1.0 or later"
            )));
        }
        if worlds.is_empty() {
            worlds.push(schema::World {
                identifier: "World".into(),
                levels,
                world_layout,
            });
        }
        let levels = choose(worlds, part).map_err(|cause| file.error(cause))?;
        self.map.background = levels
            .first()
            .and_then(|level| text::hex_color(&level.bg_color));

        let mut world = World::default();
        let mut reader = LevelReader::new(self, file, &defs, default_grid_size);
        let is_alone = levels.len() == 1;
        for mut level in levels {
            if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
                let path = references::file(file, path)?;
                let Some(bytes) = reader.parent.read(file, &path)? else {
                    continue;
                };
                level = Level {
                    world_x: level.world_x,
                    world_y: level.world_y,
                    ..json::read(&path, &bytes, "an LDtk level")?
                };
            }
            let layers = reader.layers(&level)?;
            let properties = reader.level_properties(&level);
            if is_alone {
                reader.parent.map.properties.clone_from(&properties);
            }
            let place = Object {
                id: fields::id_of(&level.iid),
                position: [level.world_x as f32, level.world_y as f32],
                size: [level.px_wid as f32, level.px_hei as f32],
                name: level.identifier,
                properties,
                ..PLAIN
            };
            world.add(file, place, layers)?;
        }
        self.map.tile_size = [reader.cell_side(); 2];
        Ok(self.finish_world(world))
    }
}

/// One level is put at the origin.
fn choose(mut worlds: Vec<schema::World>, part: Option<&str>) -> Result<Vec<Level>, String> {
    let Some(part) = part else {
        return Ok(lay_out(worlds.swap_remove(0)));
    };
    if let Some(index) = worlds.iter().position(|world| world.identifier == part) {
        return Ok(lay_out(worlds.swap_remove(index)));
    }
    let mut levels: Vec<_> = worlds.into_iter().flat_map(|world| world.levels).collect();
    let Some(index) = levels.iter().position(|level| level.identifier == part) else {
        let hint = suggest(part, levels.iter().map(|level| level.identifier.as_str()));
        return Err(format!("there is no level \"{part}\"{hint}"));
    };
    Ok(vec![Level {
        world_x: 0,
        world_y: 0,
        ..levels.swap_remove(index)
    }])
}

/// A linear layout saves no positions, so its levels are put edge to edge.
fn lay_out(mut world: schema::World) -> Vec<Level> {
    let mut next = 0_i32;
    for level in &mut world.levels {
        let length;
        (level.world_x, level.world_y, length) = match world.world_layout.as_deref() {
            Some("LinearHorizontal") => (next, 0, level.px_wid),
            Some("LinearVertical") => (0, next, level.px_hei),
            _ => break,
        };
        next = next.saturating_add_unsigned(length);
    }
    world.levels
}
