//! The constellation that is waiting to be gathered.

use super::{View, glow};
use crate::dream::constellation::STARS;
use crate::palette::FROST;
use jamjack_api::prelude::*;

pub fn draw(view: &View, canvas: &mut Canvas) {
    let Some(constellation) = &view.dream.constellation else {
        return;
    };
    let tuning = &view.rules.tuning.stars;
    let left = tuning.life_ticks.saturating_sub(constellation.age) as f32;
    let shown = |star: usize| {
        remap(
            constellation.age as f32 - star as f32 * 5.0,
            0.0..16.0,
            0.0..1.0,
        ) * (left / 90.0).min(1.0)
    };
    view.images(
        view.way_to(constellation.center),
        tuning.radius.1 + 80.0,
        |center| {
            let at = |star: usize| center + constellation.stars[star];
            for star in 1..STARS {
                let joined = constellation.taken[star] && constellation.taken[star - 1];
                let color = FROST.alpha(shown(star) * if joined { 0.95 } else { 0.55 });
                canvas
                    .line(at(star - 1), at(star))
                    .width(if joined { 3.5 } else { 2.0 })
                    .color(color);
            }
            for star in 0..STARS {
                if constellation.taken[star] {
                    canvas
                        .sprite("sparkle", at(star))
                        .size(Vec2::splat(34.0))
                        .tint(FROST.alpha(shown(star)));
                    continue;
                }
                let beat = sin(view.time * 4.0 - star as f32 * 0.8);
                let size = Ease::OutBack.at(shown(star)) * (1.0 + beat * 0.1);
                glow(
                    canvas,
                    at(star),
                    130.0 * size,
                    Color::hex(0x3aa8ff).alpha(0.6),
                );
                canvas
                    .sprite("star", at(star))
                    .scale(0.7 * size)
                    .rotation(beat * 0.15);
            }
        },
    );
}
