//! The numbers in tuning.ron. Times are in ticks.

use jamjack_api::prelude::*;
use serde::Deserialize;
use std::num::NonZeroU32;
use std::rc::Rc;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub beat: NonZeroU32,
    pub bullet_speed: f32,
    pub input_buffer: u32,
    pub hit_stop: u32,
    pub hurry: u32,
    pub opening_pause: u32,
    pub undo_pause: u32,
    pub undo_repeat: u32,
    pub undo_depth: usize,
    pub hint_after: u32,
    pub caption_time: u32,
    pub result_time: u32,
    pub open_ahead: usize,
    pub music_volume: f32,
}

impl Tuning {
    pub fn load(assets: &Assets) -> Rc<Self> {
        assets.data("tuning")
    }
}
