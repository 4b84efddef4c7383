//! What weapons.ron says of each weapon.

use super::bullets::BulletKind;
use crate::name::{Catalog, Name};
use serde::Deserialize;

pub const MOST_IN_A_FAN: u32 = 200;

/// weapons.ron says what each field means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub title: String,
    #[serde(default)]
    pub blurb: String,
    pub fire_rate: f32,
    pub range: f32,
    pub spread: f32,
    pub count: u32,
    pub damage: f32,
    pub speed: f32,
    pub bullet: Name,
    pub sprite: String,
    pub animation: String,
    pub sound: String,
    #[serde(default)]
    pub wobble: f32,
    #[serde(default)]
    pub kick: f32,
}

pub fn check(
    weapons: Catalog<Weapon>,
    bullets: &Catalog<BulletKind>,
) -> Result<Catalog<Weapon>, String> {
    for (name, weapon) in &weapons {
        weapon.bullet.require(bullets, "bullets.ron", name)?;
        if !(1..=MOST_IN_A_FAN).contains(&weapon.count) {
            return Err(format!(
                "\"{name}\": make `count` from 1 to {MOST_IN_A_FAN}"
            ));
        }
        if ![weapon.fire_rate, weapon.speed, weapon.range]
            .iter()
            .all(|&value| value > 0.0)
        {
            return Err(format!(
                "\"{name}\": make `fire_rate`, `speed` and `range` more than 0"
            ));
        }
    }
    Ok(weapons)
}
