//! Lines flicker in as the player nears, out as they leave, and now and then for no reason.

use crate::level::Level;
use crate::line::Material;
use crate::tuning::Look;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// How long a chance flicker lasts.
const STUTTER_TICKS: u32 = 4;

/// Each line's place on the timeline, which plays forward to light it and backward to put it out.
#[derive(Default, Serialize, Deserialize)]
pub struct Flicker(pub Vec<u8>);

impl Flicker {
    pub fn update(&mut self, level: &Level, player: Vec2, reveal: f32, look: &Look) {
        let end = look.flicker_in.length().clamp(1, u8::MAX.into()) as u8;
        self.0.resize(level.lines.len(), 0);
        for (phase, line) in self.0.iter_mut().zip(&level.lines) {
            // A thorn is never a surprise, however dark it is.
            let reach = reveal / look.layer(line.depth).scale
                + if line.material == Material::Thorn {
                    60.0
                } else {
                    0.0
                };
            let near = line.segment.closest_point(player).distance_squared(player) < reach * reach;
            *phase = if near {
                phase.saturating_add(1).min(end)
            } else {
                phase.saturating_sub(1)
            };
        }
    }
}

/// A line's brightness from 0 to 1. `flash` is the player's setting: at 0, lines only fade.
pub fn brightness(
    phase: u8,
    index: usize,
    ticks: u32,
    chance: f32,
    flash: f32,
    look: &Look,
) -> f32 {
    let fade = f32::from(phase) / look.flicker_in.length().max(1) as f32;
    if fade < 1.0 {
        lerp(
            fade,
            look.flicker_in.latest(phase.into()).copied().unwrap_or(0.0),
            flash,
        )
    } else if hash01((index, ticks / STUTTER_TICKS)) < chance {
        1.0 - 0.55 * flash
    } else {
        1.0
    }
}
