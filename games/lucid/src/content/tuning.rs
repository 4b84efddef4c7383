//! The numbers in tuning.ron, which says what each one means.

use crate::motor::{Dash, Gait};
use crate::name::Name;
use crate::reality::Both;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub dreamer: DreamerTuning,
    pub reality: RealityTuning,
    pub loot: LootTuning,
    pub fights: FightTuning,
    pub gentle: GentleTuning,
    pub score: ScoreTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DreamerTuning {
    pub gait: Gait,
    pub dash: Dash,
    pub stroll: f32,
    pub dash_buffer: u32,
    pub dash_grace: u32,
    pub radius: f32,
    pub hearts: u32,
    pub invulnerable: u32,
    pub weapon: Name,
    pub aim_assist: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RealityTuning {
    pub lasts: Both<u32>,
    pub warning: u32,
    pub top_charge: u32,
    pub thorn_delay: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LootTuning {
    pub dust: Both<f32>,
    pub magnet: f32,
    pub heart_chance: f32,
    pub heart_price: u32,
    pub upgrade_price: u32,
    pub weapon_price: u32,
    pub price_rise: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FightTuning {
    pub arrival: u32,
    pub clearance: f32,
    pub aim_lock: u32,
    pub chilled_speed: f32,
    pub chain_reach: f32,
    pub splash: f32,
    pub bracing: f32,
    pub shrine_budget: f32,
    pub crowd: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GentleTuning {
    pub hearts: u32,
    pub bullet_speed: f32,
    pub score: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreTuning {
    pub kill: Both<u32>,
    pub room: u32,
    pub escape: u32,
    pub half_heart: u32,
    pub par_seconds: u32,
    pub second_saved: u32,
}
