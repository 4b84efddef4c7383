//! What drifts or falls through the air, between the land and the lines.

use super::view::{BackdropView, SUNLIGHT};
use crate::journey::Weather;
use jamjack_api::prelude::*;

pub fn draw(weather: Weather, view: &BackdropView, canvas: &mut Canvas) {
    // How many there are, their own motion in a tick, and how far they wander from it.
    let (count, velocity, wander) = match weather {
        Weather::Dust => (26, vec2(0.0, -0.12), 30.0),
        Weather::Rain => (90, vec2(-1.3, 6.5), 0.0),
        Weather::Snow => (80, vec2(-0.35, 0.5), 26.0),
        Weather::Fireflies => (34, Vec2::ZERO, 70.0),
        Weather::Embers => (46, vec2(0.2, -0.7), 34.0),
    };
    let time = view.ticks as f32;
    for speck in 0..count {
        let nearness = lerp(0.55, 1.0, hash01(speck));
        let sway = vec2(
            noise(speck, time * 0.004),
            noise(speck + count, time * 0.003) * 0.5,
        ) * wander;
        let moved = (view.camera * 0.6 - velocity * time) * nearness + sway;
        let at = BackdropView::scattered(speck + 1000, moved, canvas.screen().size());
        let pulse = 0.5 + 0.5 * sin(time * 0.05 * nearness + speck as f32);
        match weather {
            Weather::Dust => canvas.halo(at, 2.5, SUNLIGHT.alpha(0.25)),
            Weather::Rain => {
                let color = Color::hex(0x9db8ff).alpha(0.2 * nearness);
                canvas
                    .line(at, at + velocity * 1.8 * nearness)
                    .width(0.6)
                    .color(color);
            }
            Weather::Snow => {
                _ = canvas
                    .circle(at, 1.1 * nearness)
                    .color(Color::hex(0xdfe4ff).alpha(0.4))
            }
            Weather::Fireflies => {
                canvas.halo(at, 4.5 * nearness, Color::hex(0x7dffb8).alpha(0.8 * pulse))
            }
            Weather::Embers => canvas.halo(
                at,
                3.2 * nearness,
                Color::hex(0xff6a30).alpha(0.4 + 0.5 * pulse),
            ),
        }
    }
}
