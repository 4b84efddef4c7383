//! What a character of a level's map stands for: the defaults in tiles.ron, and a level's overrides.

use super::{Dir, Tag};
use jamjack_api::prelude::*;
use serde::Deserialize;
use std::collections::BTreeMap;

/// What lies in a cell for good, whatever the loop does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Ground {
    /// Bullets cross it, and feet do not.
    #[default]
    Void,
    Floor,
    Wall,
    /// A floor with scenery on it that stops everything, as a wall does.
    Prop,
    /// The void, drawn as water.
    Sea,
}

impl Ground {
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Prop)
    }
}

/// How an entity fills its cell. A bullet meets the tallest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Body {
    /// Can be stood on, even over the void.
    Platform,
    /// Lies on the ground.
    Flat,
    #[default]
    Open,
    /// Is in the way while it is on.
    Solid,
}

/// A step of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Order {
    Go(Dir),
    Stop,
    /// Raises pins, or opens a spout.
    On,
    Off,
    Appear,
    Vanish,
}

/// A tile as a file writes it. Whatever is left out comes from the tile beneath.
#[derive(Clone, Default, Deserialize)]
#[serde(rename = "Tile", default, deny_unknown_fields)]
pub struct Written {
    pub like: Option<char>,
    sprite: Option<String>,
    ground: Option<Ground>,
    body: Option<Body>,
    tags: BTreeMap<Tag, bool>,
    pace: Option<u16>,
    pattern: Option<Timeline<Order>>,
    says: Option<String>,
}

pub type Legend = BTreeMap<char, Written>;

#[derive(Clone, Default)]
pub struct Tile {
    pub sprite: String,
    pub ground: Ground,
    pub body: Body,
    /// The tags that are true, in the order in which they update.
    pub tags: Vec<Tag>,
    /// Beats from one step to the next.
    pub pace: u16,
    pub pattern: Timeline<Order>,
    pub says: String,
}

impl Tile {
    /// Writes each layer over the one before.
    pub fn layered<'a>(layers: impl Iterator<Item = &'a Written>) -> Self {
        let mut tile = Self {
            ground: Ground::Floor,
            pace: 1,
            ..Self::default()
        };
        let mut tags = BTreeMap::new();
        for layer in layers.cloned() {
            tile.sprite = layer.sprite.unwrap_or(tile.sprite);
            tile.ground = layer.ground.unwrap_or(tile.ground);
            tile.body = layer.body.unwrap_or(tile.body);
            tile.pace = layer.pace.unwrap_or(tile.pace);
            tile.pattern = layer.pattern.unwrap_or(tile.pattern);
            tile.says = layer.says.unwrap_or(tile.says);
            tags.extend(layer.tags);
        }
        tile.tags = tags
            .into_iter()
            .filter_map(|(tag, set)| set.then_some(tag))
            .collect();
        tile
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.tags.contains(&tag)
    }

    /// Scenery does nothing, so there is nothing about it for the loop to put back.
    pub fn is_scenery(&self) -> bool {
        self.tags.is_empty()
    }
}
