//! The player: two drawn images, tinted by the side that they are on, or else a spark.

use super::ring;
use crate::figure::NECK;
use crate::scene::Scene;
use crate::tuning::Look;
use jamjack_api::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

/// The images have four pixels to each of the game's.
const DETAIL: f32 = 0.25;
const RUN_FRAMES: f32 = 8.0;

pub fn draw(scene: &Scene, look: &Look, canvas: &mut Canvas) {
    let player = &scene.stage.player;
    let figure = &scene.figure;
    let presence = remap(scene.leaving as f32, 0.0..14.0, 1.0..0.0);
    if scene.stage.gone.is_running() || presence == 0.0 {
        return;
    }
    let color = scene.side_color(look);
    canvas.halo(
        figure.middle(),
        46.0 * figure.scale,
        color.alpha(0.3 * presence),
    );
    for (age, ends) in figure
        .trail
        .windows(2)
        .enumerate()
        .filter(|(_, ends)| ends[0] != ends[1])
    {
        let left = 1.0 - age as f32 / figure.trail.len() as f32;
        let tint = color
            .lerp(look.flame, left * figure.heat)
            .alpha(left * left * lerp(0.22, 1.0, figure.heat));
        canvas
            .line(ends[0], ends[1])
            .width(left * lerp(1.5, 4.0, figure.heat))
            .color(tint)
            .additive();
    }
    if figure.heat < 1.0 {
        body(scene, color, presence * (1.0 - figure.heat), canvas);
    }
    if figure.heat > 0.0 {
        let at = figure.middle();
        let size = figure.heat * figure.scale;
        canvas.halo(at, 30.0 * size, look.flame.alpha(0.9));
        canvas
            .polyline(ring(
                at,
                Vec2::splat(7.5 * size),
                3,
                scene.ticks as f32 * 0.3,
            ))
            .color(color)
            .glow(3.0);
        canvas.circle(at, 3.6 * size).glow(5.0);
        let fuel = player.blaze.fuel.fade();
        let gauge = if fuel < 0.25 { look.thorn } else { look.flame };
        canvas
            .arc(at, 17.0, -FRAC_PI_2, fuel * TAU)
            .stroke(1.5)
            .color(gauge.alpha(figure.heat * 0.9));
    }
}

/// The ghost of the fastest crossing, on whichever depth it was made.
pub fn rival(scene: &Scene, canvas: &mut Canvas) {
    let seen = |ago: u32| {
        let print = scene.rival.at(scene.stage.ticks.checked_sub(ago)?)?;
        Some((scene.figure.project(print.at, print.scale), print.scale))
    };
    let Some((feet, scale)) = seen(0) else { return };
    let Some((before, _)) = seen(3) else { return };
    let tint = Color::hex(0xbfffe6).alpha(0.45);
    let leftward = feet.x < before.x - 0.5;
    let neck = feet + NECK * scale;
    let stride = (feet.x - before.x).abs() > 1.0;
    canvas.halo(feet.midpoint(neck), 26.0 * scale, tint.alpha(0.5));
    let frame = if stride {
        scene.ticks / 3 % RUN_FRAMES as u32
    } else {
        0
    };
    canvas
        .sprite("body", feet)
        .frame(frame as usize)
        .scale(DETAIL * scale)
        .flip_x(leftward)
        .tint(tint);
    canvas
        .sprite("head", neck)
        .scale(DETAIL * scale)
        .flip_x(leftward)
        .tint(tint);
}

fn body(scene: &Scene, color: Color, alpha: f32, canvas: &mut Canvas) {
    let player = &scene.stage.player;
    let figure = &scene.figure;
    let scale = DETAIL * figure.scale * (1.0 - figure.heat * 0.6);
    let tint = color.lerp(Color::WHITE, 0.2).alpha(alpha);
    let facing = player
        .wall
        .filter(|_| player.velocity.y > 0.0)
        .unwrap_or(player.facing);
    let sprite = canvas.sprite("body", figure.anchor);
    let posed = match (player.floor, player.wall) {
        (Some(_), _) if player.velocity.x.abs() > 0.3 => {
            sprite.frame((figure.stride / 2.0 * RUN_FRAMES) as usize)
        }
        (Some(_), _) => sprite.animation("idle", scene.ticks),
        (None, Some(_)) if player.velocity.y > 0.0 => sprite.named("slide"),
        _ if player.velocity.y < -1.2 => sprite.named("rise"),
        _ if player.velocity.y < 1.5 => sprite.named("float"),
        _ => sprite.animation("fall", scene.ticks),
    };
    posed
        .scale(scale)
        .stretch(figure.squash.scale())
        .flip_x(facing < 0.0)
        .rotation(figure.lean)
        .tint(tint);

    let at = figure.head + Vec2::Y * sin(scene.ticks as f32 * 0.06) * 0.5;
    let charged = player.blaze.learned && !player.blaze.spent;
    canvas.halo(
        at,
        if charged { 19.0 } else { 11.0 },
        Color::hex(0xffe9c0).alpha(alpha * 0.5),
    );
    let head = canvas
        .sprite("head", at)
        .animation(if charged { "aflame" } else { "calm" }, scene.ticks);
    head.scale(scale)
        .flip_x(facing < 0.0)
        .rotation(-figure.lean * 1.6)
        .alpha(alpha);
}
