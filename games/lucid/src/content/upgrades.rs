//! What upgrades.ron says of each upgrade, and how they add up.

use super::bullets::Traits;
use crate::reality::Reality;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub title: String,
    pub blurb: String,
    /// A frame of the image "icons".
    pub icon: String,
    /// It works in this reality alone.
    #[serde(default)]
    pub only_in: Option<Reality>,
    pub gives: Boons,
}

/// upgrades.ron says what each field means.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Boons {
    pub damage: f32,
    pub fire_rate: f32,
    pub range: f32,
    pub speed: f32,
    pub size: f32,
    pub count: u32,
    pub spread: f32,
    pub rear: u32,
    pub dash_ring: u32,
    pub traits: Traits,
    pub hearts: u32,
    pub pace: f32,
}

impl std::ops::Add for Boons {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        // These two multiply, so that a trade of one for the other still costs something late in a run.
        let compound = |a: f32, b: f32| a + b + a * b;
        Self {
            damage: compound(self.damage, other.damage),
            fire_rate: compound(self.fire_rate, other.fire_rate),
            range: self.range + other.range,
            speed: self.speed + other.speed,
            size: self.size + other.size,
            count: self.count + other.count,
            spread: self.spread + other.spread,
            rear: self.rear + other.rear,
            dash_ring: self.dash_ring + other.dash_ring,
            traits: self.traits + other.traits,
            hearts: self.hearts + other.hearts,
            pace: self.pace + other.pace,
        }
    }
}
