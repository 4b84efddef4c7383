//! What lies behind the room: the great clock among the stars, and the morning after.

use super::pixels::{dot, fill, stroke};
use crate::palette::{CREAM, DUSK, LILAC, NIGHT, VIOLET, YELLOW};
use jamjack_api::prelude::*;
use std::f32::consts::TAU;

/// `hand` is how far round the dial the long hand is, from 0 to 1.
pub fn night(canvas: &mut Canvas, hand: f32) {
    let middle = canvas.screen().center();
    let ticks = canvas.ticks();
    canvas.sprite("dial", middle);
    for (index, at) in [vec2(6.0, 18.0), vec2(124.0, 112.0), vec2(0.0, 116.0)]
        .into_iter()
        .enumerate()
    {
        canvas
            .sprite("gear", at)
            .animation("default", ticks)
            .flip_x(index == 1);
    }
    stroke(
        canvas,
        middle,
        middle + polar((hand - 0.25) * TAU, 52.0),
        2.0,
        NIGHT,
    );
    for star in 0..44u32 {
        // The brighter ones are nearer, and so rise faster.
        let depth = star as usize % 4;
        let rise = (ticks % (128 * 240)) as f32 * (depth + 1) as f32 / 240.0;
        let at = vec2(
            hash01((star, 1)) * 128.0,
            (hash01((star, 2)) * 128.0 - rise).rem_euclid(128.0),
        );
        let twinkle = usize::from(hash01((star, (ticks as u32 + star * 7) / 24)) > 0.85);
        dot(
            canvas,
            at,
            [DUSK, DUSK, VIOLET, VIOLET, LILAC][depth + twinkle],
        );
    }
}

pub fn sunrise(canvas: &mut Canvas) {
    let ticks = canvas.ticks();
    canvas.sprite("sunrise", canvas.screen().center());
    for (index, y) in [(0u32, 9.0), (1, 19.0), (2, 14.0)] {
        let x = ((ticks / (24 + 9 * u64::from(index)) + 57 * u64::from(index)) % 160) as f32 - 16.0;
        canvas.sprite("cloud", vec2(x, y)).flip_x(index == 1);
    }
    for glint in 0..26u32 {
        let moment = (ticks as u32 + glint * 11) / 40;
        let depth = hash01((glint, moment, 1));
        let in_sun = glint % 2 == 0;
        let spread = if in_sun { 12.0 + depth * 22.0 } else { 128.0 };
        let at = vec2(
            62.0 + (hash01((glint, moment, 2)) - 0.5) * spread,
            36.0 + depth * 15.0,
        );
        fill(
            canvas,
            at,
            vec2(2.0 + depth * 3.0, 1.0),
            if in_sun { YELLOW } else { CREAM },
        );
    }
}
