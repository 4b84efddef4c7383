//! The view and the light that every part of the backdrop is drawn from.

use jamjack_api::prelude::*;

pub const SUNLIGHT: Color = Color::hex(0xffd9a0);
/// The furthest ridge never sinks below this, so no sky is drawn under it.
pub const HORIZON: f32 = 312.0;
/// The sky has its top colour down to here.
pub const ZENITH: f32 = 40.0;

/// What every part of the backdrop is drawn from.
pub struct BackdropView {
    pub seed: u32,
    /// How far the view has come from the start.
    pub camera: Vec2,
    pub ticks: u32,
    pub top: Color,
    pub horizon: Color,
    /// The horizon's colour at its brightest.
    pub glow: Color,
}

impl BackdropView {
    /// A fixed place for each number, which wraps round an area as the view moves.
    pub fn scattered(number: u32, view: Vec2, area: Vec2) -> Vec2 {
        (vec2(hash01((number, 1)), hash01((number, 2))) * area - view).rem_euclid(area)
    }

    pub fn sky_at(&self, y: f32) -> Color {
        self.top.lerp(
            self.horizon.brightness(1.35),
            remap(y, ZENITH..HORIZON, 0.0..1.0),
        )
    }
}
