//! The city's floor, the moss on it and the air above it.

use super::ui;
use crate::rules::Rules;
use crate::run::moss::{CELL, Moss};
use crate::run::{Mode, Run};
use crate::screen::SCREEN;
use jamjack_api::prelude::*;

/// The moss sheet has a row of 16 corner patterns for each of these.
const MOSS_VARIANTS: f32 = 4.0;
const FLOWER_KINDS: f32 = 8.0;
const SMOG_SIDE: f32 = 512.0;

pub fn draw(canvas: &mut Canvas, run: &Run, rules: &Rules) {
    let dawn = run
        .ending
        .as_ref()
        .filter(|ending| ending.won)
        .map_or(0.0, |ending| ending.age as f32 / 150.0);
    let light = rules
        .tuning
        .daylight
        .at(run.seconds())
        .lerp(Color::WHITE, dawn.min(1.0));
    tile(canvas, "ground", rules.ruins.block, light);
    if run.mode != Mode::Swarm {
        moss(canvas, &run.moss, light.lerp(Color::WHITE, 0.6));
        for (prop, obstacle) in rules.ruins.around(run.frog.at) {
            if let Some((offset, color)) = prop.light {
                let flicker =
                    1.0 + noise(obstacle.center.x as i32 as u32, run.seconds() * 5.0) * 0.12;
                canvas.halo(
                    obstacle.center + vec2(offset.x, 0.0),
                    84.0 * flicker,
                    color.alpha(0.34),
                );
            }
        }
    }
    canvas.halo(run.frog.at, 150.0, Color::hex(0xb8f0a0).alpha(0.16));
}

/// Covers what can be seen with copies of a square image.
fn tile(canvas: &mut Canvas, image: &str, side: f32, tint: Color) {
    let view = canvas.visible();
    let first = (view.min / side).floor().as_ivec2();
    let last = (view.max / side).floor().as_ivec2();
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            canvas
                .sprite(image, ivec2(x, y).as_vec2() * side)
                .origin(Vec2::ZERO)
                .size(Vec2::splat(side))
                .tint(tint);
        }
    }
}

/// Each tile lies between the centres of four cells, and shows which of them are green.
fn moss(canvas: &mut Canvas, moss: &Moss, light: Color) {
    let view = canvas.visible();
    let (first, last) = (Moss::cell(view.min) - 1, Moss::cell(view.max));
    let breeze = (canvas.ticks() / 28) as usize;
    for y in first.y..=last.y {
        let column = |x| usize::from(moss.has(x, y)) | usize::from(moss.has(x, y + 1)) << 2;
        let mut left = column(first.x);
        for x in first.x..=last.x {
            let right = column(x + 1);
            let corners = left | right << 1;
            left = right;
            if corners == 0 {
                continue;
            }
            let at = vec2((x as f32 + 0.5) * CELL, (y as f32 + 0.5) * CELL);
            let chance = hash01((x, y));
            canvas
                .sprite("moss", at)
                .frame(corners + 16 * (chance * MOSS_VARIANTS) as usize)
                .tint(light);
            let flower = hash01((y, x, 1)) * 3.5;
            if corners == 15 && flower < 1.0 {
                let sway = (breeze + (x & 1) as usize) % 2;
                let spot = at - vec2(chance * 40.0 % 5.0, chance * 90.0 % 5.0).floor();
                canvas
                    .sprite("flowers", spot)
                    .frame((flower * FLOWER_KINDS) as usize * 2 + sway);
            }
        }
    }
}

/// Smog and embers, nearer to the eye than the ground and so faster.
pub fn air(canvas: &mut Canvas, run: &Run) {
    let drift = vec2(-0.22, 0.06) * run.clock as f32;
    canvas.scoped(|canvas| {
        canvas.translate((drift - run.fx.camera.center * 1.3).round());
        tile(canvas, "smog", SMOG_SIDE, Color::WHITE);
    });
    for mote in 0..28_u32 {
        let depth = 1.3 + hash01((mote, 2)) * 0.7;
        let home = vec2(hash01((mote, 0)), hash01((mote, 1))) * SCREEN.size();
        let flutter = Vec2::Y * wave(u64::from(run.clock + mote * 37), 190) * 6.0;
        let at = (home + (drift * 2.0 - run.fx.camera.center) * depth + flutter)
            .rem_euclid(SCREEN.size());
        let color = if mote.is_multiple_of(3) {
            Color::hex(0xff9a4a)
        } else {
            ui::MIST
        };
        canvas
            .rect(Rect::at(at.floor(), Vec2::splat((depth + 0.2).floor())))
            .color(color.alpha(0.45));
    }
}
