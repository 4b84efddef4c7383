//! What floors.ron says of each floor: its look, its size and who lives there.

use super::bestiary::Species;
use crate::name::{Catalog, Name};
use crate::reality::Both;
use crate::room::RoomKind;
use jamjack_api::prelude::*;
use serde::Deserialize;

const MOST_ROOMS: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Floor {
    pub title: String,
    pub motto: String,
    pub look: Both<Look>,
    /// The fewest and the most rooms with a fight in them.
    #[serde(default)]
    pub fights: (usize, usize),
    /// Dead ends to add to those, in order.
    #[serde(default)]
    pub specials: Vec<RoomKind>,
    /// Each species' weight in the draw.
    pub enemies: Catalog<f32>,
    /// What a wave's enemies cost in all, next to the start and far from it.
    #[serde(default)]
    pub budget: (f32, f32),
    #[serde(default)]
    pub waves: (u32, u32),
    /// Multiplies the health of all but bosses.
    pub toughness: f32,
    #[serde(default)]
    pub bosses: Vec<Name>,
    /// Makes the floor one long room, to be run through.
    #[serde(default)]
    pub chase: Option<Chase>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub tiles: String,
    pub props: String,
    pub sky: String,
    pub clouds: String,
    /// An image in the sky that turns to follow the dreamer, and where it rests.
    #[serde(default)]
    pub iris: Option<(String, Vec2)>,
    pub motes: Color,
    pub music: String,
    pub boss_music: String,
}

pub fn check(floors: Vec<Floor>, species: &Catalog<Species>) -> Result<Vec<Floor>, String> {
    if floors.is_empty() {
        return Err("there are no floors; add one".into());
    }
    for floor in &floors {
        let title = &floor.title;
        for name in floor.enemies.keys().chain(&floor.bosses) {
            name.require(species, "enemies.ron", title)?;
        }
        if floor.fights.0 > floor.fights.1 || floor.waves.0 > floor.waves.1 {
            return Err(format!(
                "\"{title}\": write `fights` and `waves` as (fewest, most)"
            ));
        }
        if floor.fights.1.max(floor.specials.len()) > MOST_ROOMS {
            return Err(format!(
                "\"{title}\" is too large; use at most {MOST_ROOMS} fights"
            ));
        }
        if floor.chase.is_none()
            && (floor.bosses.is_empty() || !floor.specials.contains(&RoomKind::Boss))
        {
            return Err(format!(
                "\"{title}\" has no way out; give it `bosses` and a Boss in `specials`"
            ));
        }
    }
    Ok(floors)
}

/// floors.ron says what each field means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chase {
    pub speed: Both<f32>,
    pub head_start: f32,
    pub leash: f32,
    pub ambush: u32,
    pub lasts: Both<u32>,
}
