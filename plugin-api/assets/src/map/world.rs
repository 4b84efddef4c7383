//! Several levels as one map, and Tiled's `.world` files.

use super::element::Element;
use super::object::PLAIN;
use super::stack::{self, Node};
use super::{MAX_COORDINATE, MAX_MAP_LEVELS, Reader, json, references};
use crate::AssetError;
use jamjack_abi::map::{Content, Object, Projection};
use regex_lite::RegexBuilder;
use serde::Deserialize;

/// The layer that has a rectangle for each level, and the class of those.
const LEVELS: (&str, &str) = ("levels", "level");
/// How many ids each map of a world has for its objects.
const IDS_A_MAP: u32 = 1 << 20;
const MAX_PATTERNS: usize = 16;
const MAX_PATTERN_BYTES: usize = 1 << 14;

/// The levels that have been joined so far.
#[derive(Default)]
pub(super) struct World {
    layers: Vec<Node>,
    levels: Vec<Object>,
}

impl World {
    /// `level` has its name, its properties and its place.
    pub fn add(
        &mut self,
        file: &Element,
        level: Object,
        layers: Vec<Node>,
    ) -> Result<(), AssetError> {
        if self.levels.len() == MAX_MAP_LEVELS {
            return Err(file.error(format!("a world may have at most {MAX_MAP_LEVELS} levels")));
        }
        if level
            .position
            .iter()
            .chain(&level.size)
            .any(|length| length.abs() > (MAX_COORDINATE * 16) as f32)
        {
            return Err(file.error(format!(
                "{} is too far from the origin; move it nearer",
                level.name
            )));
        }
        stack::join(
            &mut self.layers,
            layers,
            level.position.map(|length| length as i32),
        );
        self.levels.push(Object {
            class: LEVELS.1.into(),
            ..level
        });
        Ok(())
    }
}

#[derive(Deserialize)]
struct WorldFile {
    #[serde(default)]
    maps: Vec<Placed>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Placed {
    file_name: String,
    x: f32,
    y: f32,
    width: Option<f32>,
    height: Option<f32>,
}

/// Places each file whose name it matches by the two numbers that it captures.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f32>,
    multiplier_y: Option<f32>,
    offset_x: f32,
    offset_y: f32,
}

impl Reader<'_> {
    pub(super) fn tiled_world(
        &mut self,
        file: &Element,
        bytes: &[u8],
    ) -> Result<Vec<Node>, AssetError> {
        let WorldFile { mut maps, patterns } = json::read(&file.file, bytes, "a Tiled world")?;
        if patterns.len() > MAX_PATTERNS {
            return Err(file.error(format!("a world may have at most {MAX_PATTERNS} patterns")));
        }
        for pattern in patterns {
            maps.extend(self.matches(file, &pattern)?);
        }
        let mut world = World::default();
        let mut first = None;
        for (index, placed) in (1_u32..).zip(maps) {
            let path = references::file(file, &placed.file_name)?;
            let Some(mut layers) = self.follow(file, &path, "map", Self::tiled_map)? else {
                continue;
            };
            first.get_or_insert((self.map.tile_size, self.map.background));
            let name = path.rsplit('/').next().unwrap_or_default();
            let own_size =
                |axis: usize| self.map.cells[2 + axis] as f32 * self.map.tile_size[axis] as f32;
            let level = Object {
                id: index.wrapping_mul(IDS_A_MAP),
                name: name.rsplit_once('.').map_or(name, |(stem, _)| stem).into(),
                position: [placed.x, placed.y],
                size: [
                    placed.width.unwrap_or(own_size(0)),
                    placed.height.unwrap_or(own_size(1)),
                ],
                properties: std::mem::take(&mut self.map.properties),
                ..PLAIN
            };
            stack::renumber(&mut layers, level.id);
            world.add(file, level, layers)?;
        }
        (self.map.tile_size, self.map.background) =
            first.ok_or_else(|| file.error("none of its maps is in the asset folder"))?;
        Ok(self.finish_world(world))
    }

    fn matches(&self, file: &Element, pattern: &Pattern) -> Result<Vec<Placed>, AssetError> {
        let expression = RegexBuilder::new(&pattern.regexp)
            .size_limit(MAX_PATTERN_BYTES)
            .build();
        let expression = expression.map_err(|cause| {
            file.error(format!(
                "the pattern {} cannot be used ({cause})",
                pattern.regexp
            ))
        })?;
        let place = |name: &str| {
            let captures = expression.captures(name)?;
            let number = |group| captures.get(group)?.as_str().parse::<i32>().ok();
            Some(Placed {
                file_name: name.into(),
                x: number(1)? as f32 * pattern.multiplier_x.unwrap_or(1.0) + pattern.offset_x,
                y: number(2)? as f32 * pattern.multiplier_y.unwrap_or(1.0) + pattern.offset_y,
                ..Placed::default()
            })
        };
        let beside = self
            .folder
            .files()?
            .iter()
            .filter_map(|path| path.strip_prefix(references::folder_of(&file.file)));
        Ok(beside
            .filter(|name| !name.contains('/'))
            .filter_map(place)
            .collect())
    }

    /// Makes the map as large as its levels, in cells of the size that it already has.
    pub(super) fn finish_world(&mut self, mut world: World) -> Vec<Node> {
        let [(left, width), (top, height)] = [0, 1].map(|axis| {
            let side = self.map.tile_size[axis] as f32;
            let starts = world
                .levels
                .iter()
                .map(|level| (level.position[axis] / side).floor() as i32);
            let ends = world
                .levels
                .iter()
                .map(|level| ((level.position[axis] + level.size[axis]) / side).ceil() as i32);
            let start = starts.min().unwrap_or(0);
            (start, ends.max().unwrap_or(0).max(start) - start)
        });
        self.map.cells = [left, top, width, height];
        self.map.infinite = false;
        self.map.class.clear();
        self.projection = Projection::Orthogonal;
        let content = Content::Objects {
            objects: world.levels,
            top_down: false,
        };
        world
            .layers
            .push(Node::plain(LEVELS.0, content, self.map.tile_size));
        world.layers
    }
}
