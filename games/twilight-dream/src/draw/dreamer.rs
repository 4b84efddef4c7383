//! The dreamer, with her rope, her scarf and her trail of fire.

use super::{View, glow};
use crate::palette::{AMBER, CREAM, EMBER, INK};
use crate::rules::bestiary::Heat;
use crate::scene::{TRAIL, fire};
use jamjack_api::prelude::*;
use std::f32::consts::{FRAC_PI_2, PI};

/// Ticks that the hook is seen to fly. It holds from the first.
const THROW_TICKS: f32 = 4.0;

pub fn draw(view: &View, canvas: &mut Canvas) {
    let dreamer = &view.dream.dreamer;
    let scene = view.scene;
    trail(view, canvas);
    let hand = polar(scene.tilt - FRAC_PI_2, 40.0);
    if let Some(held) = dreamer.grapple.rope {
        let age = held.age as f32;
        let hook = lerp(
            hand,
            dreamer.at.to(held.anchor),
            ((age + 1.0) / THROW_TICKS).min(1.0),
        );
        rope(canvas, hand, hook, 26.0 * exp(-age / 5.0) * cos(age * 0.9));
    } else if scene.miss.0.is_running() {
        let out = sin(scene.miss.0.progress() * PI);
        rope(
            canvas,
            hand,
            hand + scene.miss.1 * view.rules.tuning.grapple.reach * 0.7 * out,
            22.0,
        );
    }

    let burning = scene.blaze.min(1.0);
    let color = fire(scene.blaze);
    // A pool of shade keeps her readable inside her own fire, and against the sun.
    canvas
        .sprite("shade", Vec2::ZERO)
        .size(Vec2::splat(150.0))
        .tint(INK.alpha(0.2 + burning * 0.3));
    glow(
        canvas,
        Vec2::ZERO,
        200.0 + scene.blaze * 50.0,
        lerp(CREAM.alpha(0.16), color.alpha(0.22), burning),
    );
    if burning > 0.0 {
        let size = view.rules.tuning.dreamer.strike_radius * view.rules.scarf().reach / 64.0
            * (1.0 + sin(view.time * 22.0) * 0.03);
        canvas
            .sprite("comet", Vec2::ZERO)
            .rotation(dreamer.velocity.to_angle())
            .scale(size)
            .tint(color.alpha(burning));
    }
    for (color, extra) in [(INK.alpha(0.8), 2.4), (view.rules.scarf().color, 0.0)] {
        for (link, ends) in scene.scarf.windows(2).enumerate() {
            let twist = 0.75 + 0.25 * sin(view.time * 9.0 - link as f32);
            canvas
                .line(ends[0], ends[1])
                .width((8.5 - link as f32 * 0.45) * twist + extra)
                .color(color);
        }
    }
    let pose = match (dreamer.grapple.rope, dreamer.grounded) {
        (Some(_), _) => "swing",
        (None, true) if dreamer.velocity.x.abs() > 1.0 => "run",
        (None, true) => "stand",
        _ if dreamer.heat() > Heat::Cold => "soar",
        _ => "fall",
    };
    // A slow pulse and not a blink, which would be a flash.
    let opacity = if dreamer.mercy.is_running() {
        0.65 + 0.3 * sin(view.time * 15.0)
    } else {
        1.0
    };
    let body = canvas
        .sprite("dreamer", Vec2::ZERO)
        .animation(pose, view.dream.ticks)
        .scale(0.74);
    body.stretch(scene.squash.scale())
        .flip_x(scene.faces_left)
        .rotation(scene.tilt)
        .alpha(opacity);
}

fn rope(canvas: &mut Canvas, hand: Vec2, hook: Vec2, quiver: f32) {
    let side = (hook - hand).perp().clamp_length_max(400.0) / 400.0 * quiver;
    let links = if quiver.abs() > 0.3 { 16 } else { 1 };
    let along = (0..=links).map(|link| link as f32 / links as f32);
    let points = along.map(|t| lerp(hand, hook, t) + side * sin(t * PI) * sin(t * PI * 3.0));
    canvas
        .polyline(points)
        .width(3.0)
        .color(AMBER)
        .hot(0.75)
        .glow(9.0)
        .glow_strength(0.45);
    canvas
        .sprite("sparkle", hook)
        .size(Vec2::splat(84.0))
        .tint(CREAM)
        .additive();
}

/// A haze and three ribbons, one inside another, that taper and cool along the way she came.
fn trail(view: &View, canvas: &mut Canvas) {
    let trail = &view.scene.trail;
    for (n, &(at, blaze)) in trail
        .iter()
        .enumerate()
        .skip(2)
        .step_by(3)
        .filter(|(_, (_, blaze))| *blaze > 0.0)
    {
        let fresh = 1.0 - n as f32 / TRAIL as f32;
        let color = lerp(EMBER, Color::hex(0x3a8cff), (blaze - 1.0).max(0.0));
        glow(
            canvas,
            at,
            70.0 + 130.0 * fresh,
            color.alpha(0.3 * fresh * blaze.min(1.0)),
        );
    }
    for (width, opacity, core) in [(27.0, 0.5, 0.0), (13.0, 0.6, 0.5), (3.0, 0.9, 1.0)] {
        let edge = |n: usize| {
            let (at, blaze) = trail[n];
            let along = trail[n.saturating_sub(1)].0 - trail[(n + 1).min(TRAIL - 1)].0;
            let fresh = 1.0 - n as f32 / (TRAIL - 1) as f32;
            let side = along.normalize_or_zero().perp()
                * width
                * fresh
                * (core * 0.4 + blaze.min(1.0) * (1.0 - core * 0.4));
            (at - side, at + side, fresh, blaze)
        };
        let mut front = edge(0);
        for n in 1..TRAIL {
            let back = edge(n);
            let (left, right, fresh, blaze) = front;
            let tail = lerp(
                lerp(EMBER, Color::hex(0xff3f8e), 1.0 - fresh),
                Color::hex(0x3a5cff),
                (blaze - 1.0).clamp(0.0, 1.0),
            );
            let color = lerp(
                lerp(tail, fire(blaze), fresh * core),
                CREAM,
                core * core * core,
            );
            let color = color.alpha(opacity * fresh.sqrt() * (0.3 + 0.7 * blaze.min(1.0)));
            canvas
                .polygon([left, right, back.1, back.0])
                .color(color)
                .additive();
            front = back;
        }
    }
}
