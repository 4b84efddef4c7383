//! The numbers of tuning.ron.

use serde::Deserialize;

/// tuning.ron, which says what each number means.
#[derive(Deserialize)]
pub struct Tuning {
    pub dreamer: DreamerTuning,
    pub grapple: GrappleTuning,
    pub lanterns: LanternTuning,
    pub stars: StarTuning,
    pub score: ScoreTuning,
}

#[derive(Deserialize)]
pub struct DreamerTuning {
    pub radius: f32,
    pub hearts: u32,
    pub most_hearts: u32,
    pub mercy_ticks: u32,
    pub knockback: f32,
    pub hurt_radius: f32,
    pub scare_radius: f32,
    pub fall_speed: f32,
    pub drift: f32,
    pub drift_speed: f32,
    pub air_drag: f32,
    pub rope_drag: f32,
    pub top_speed: f32,
    pub bounce: f32,
    pub bounce_speed: f32,
    pub friction: f32,
    pub ablaze_speed: f32,
    pub white_hot_speed: f32,
    pub ember_ticks: u32,
    pub strike_radius: f32,
    pub hoop_radius: f32,
    pub hoop_speed: f32,
    pub hoop_airtime: u32,
}

#[derive(Deserialize)]
pub struct GrappleTuning {
    pub reach: f32,
    pub shortest: f32,
    pub close_assist: f32,
    pub wide_assist: f32,
    pub reel_speed: f32,
    pub pump: f32,
    pub catch: f32,
    pub jolt: f32,
}

#[derive(Deserialize)]
pub struct LanternTuning {
    pub burn_ticks: f32,
    pub relight_ticks: f32,
}

#[derive(Deserialize)]
pub struct StarTuning {
    pub gap_ticks: u32,
    pub life_ticks: u32,
    pub radius: (f32, f32),
    pub spacing: f32,
    pub tilt: f32,
    pub reach: f32,
    pub guard_distance: f32,
    pub nova_radius: f32,
    pub per_heart: u32,
}

#[derive(Deserialize)]
pub struct ScoreTuning {
    pub per_second: u64,
    pub per_star: u64,
    pub per_constellation: u64,
    pub per_phase: u64,
    pub combo_ticks: f32,
    pub cold_drain: f32,
    pub strikes_per_step: u32,
    pub top_multiplier: u32,
}
