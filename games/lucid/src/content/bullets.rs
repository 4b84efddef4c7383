//! What bullets.ron says of each kind of bullet.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// bullets.ron says what each field means.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BulletKind {
    pub sprite: String,
    pub color: Color,
    pub radius: f32,
    pub facing: Facing,
    pub thrust: f32,
    pub curve: f32,
    pub weave: f32,
    pub returns: bool,
    pub swats: bool,
    pub shove: f32,
    pub trail: f32,
    pub traits: Traits,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub enum Facing {
    #[default]
    Upright,
    Forward,
    Spinning,
}

/// What a bullet gets both from its kind and from upgrades.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Traits {
    pub pierce: u32,
    pub bounces: u32,
    pub homing: f32,
    pub blast: f32,
    pub chill: u32,
    pub chain: u32,
}

impl std::ops::Add for Traits {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            pierce: self.pierce + other.pierce,
            bounces: self.bounces + other.bounces,
            homing: self.homing + other.homing,
            blast: self.blast + other.blast,
            chill: self.chill + other.chill,
            chain: self.chain + other.chain,
        }
    }
}
