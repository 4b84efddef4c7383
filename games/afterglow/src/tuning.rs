//! The numbers in `tuning.ron` and `look.ron`, which explain each one.

use crate::line::Depth;
use jamjack_api::prelude::*;
use serde::Deserialize;
use std::rc::Rc;

/// How the player moves. Lengths are in pixels and times in ticks.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub run: f32,
    pub floor_grip: f32,
    pub air_grip: f32,
    pub air_drag: f32,
    pub gravity: f32,
    pub apex_speed: f32,
    pub fall: f32,
    pub jump: f32,
    pub jump_cut: f32,
    pub coyote: u32,
    pub buffer: u32,
    pub wall_reach: f32,
    pub wall_slide: f32,
    pub kick: Vec2,
    pub kick_lock: u32,
    pub repeated_kick: f32,
    pub blaze: BlazeTuning,
    pub thorn_reach: f32,
    pub mote_reach: f32,
    pub lantern_reach: f32,
    pub door_reach: f32,
    pub respawn: u32,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlazeTuning {
    pub ticks: u32,
    pub freeze: u32,
    pub speed: f32,
    pub leap: f32,
    pub leap_lock: u32,
    pub carry: f32,
    pub gravity: f32,
    pub pull: f32,
}

/// How it all looks. Nothing here changes the rules.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub far: Layer,
    pub middle: Layer,
    pub near: Layer,
    pub thorn: Color,
    pub flame: Color,
    pub flicker_in: Timeline<f32>,
    pub split_every: u32,
    pub split_shortest: f32,
    pub split_shift: f32,
    pub echoes: u32,
    pub echo_turn: f32,
    pub head_rate: f32,
    pub camera_rate: f32,
    pub camera_lead: Vec2,
    pub blaze_zoom: f32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub scale: f32,
    pub color: Color,
}

impl Tuning {
    pub fn get(assets: &Assets) -> Rc<Self> {
        assets.data("tuning")
    }
}

impl Look {
    pub fn get(assets: &Assets) -> Rc<Self> {
        assets.data("look")
    }

    pub fn layer(&self, depth: Depth) -> Layer {
        match depth {
            Depth::Far => self.far,
            Depth::Middle => self.middle,
            Depth::Near => self.near,
        }
    }
}
