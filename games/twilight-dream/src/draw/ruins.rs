//! The arena: islands and their waterfalls, wheels, hoops and lanterns.

use super::{DENSITY, View, glow};
use crate::palette::{AMBER, EMBER, FROST};
use jamjack_api::prelude::*;
use std::f32::consts::TAU;

pub fn draw(view: &View, canvas: &mut Canvas) {
    let arena = view.rules.arena();
    let light = view.palette.light;
    for wheel in &arena.wheels {
        let angle = (view.dream.ticks as f32 / wheel.period).fract() * TAU;
        view.images(
            view.dream.way_to(wheel.at, view.rules),
            wheel.radius + 30.0,
            |at| {
                canvas
                    .sprite("wheel", at)
                    .size(Vec2::splat(wheel.radius * 2.1))
                    .rotation(angle)
                    .tint(light);
            },
        );
    }
    for (name, place) in &arena.islands {
        let reach = canvas.assets.image_size(name).max_element() / DENSITY;
        view.images(view.dream.way_to(*place, view.rules), reach, |at| {
            canvas.sprite(name, at).scale(1.0 / DENSITY).tint(light);
            for &spring in view
                .rules
                .ruins
                .get(name)
                .iter()
                .flat_map(|ruin| &ruin.waterfalls)
            {
                waterfall(view, canvas, at + spring);
            }
        });
    }
    let awake = if view.dream.dreamer.wakes_hoops(&view.rules.tuning.dreamer) {
        1.0
    } else {
        0.25
    };
    for &hoop in &arena.hoops {
        let size = view.rules.tuning.dreamer.hoop_radius * 2.5;
        view.images(view.dream.way_to(hoop, view.rules), size, |at| {
            canvas
                .sprite("hoop", at)
                .size(Vec2::splat(size))
                .rotation(view.time * 0.8)
                .alpha(awake);
            let inward = (view.time * 0.9).fract();
            let color = FROST.alpha(sin(inward * TAU / 2.0) * 0.5 * awake);
            canvas
                .sprite("hoop", at)
                .size(Vec2::splat(size * (0.85 - inward * 0.6)))
                .rotation(-view.time)
                .tint(color)
                .additive();
        });
    }
}

/// Water that thins to mist long before it could land on anything.
fn waterfall(view: &View, canvas: &mut Canvas, spring: Vec2) {
    let color = lerp(view.palette.light, FROST, 0.45);
    canvas
        .sprite("waterfall", spring)
        .origin(vec2(0.5, 0.0))
        .tint(color);
    for drop in 0..14u32 {
        let fallen = (view.time * 0.55 + hash01((drop, 1))).fract();
        let at = spring
            + vec2(
                (hash01((drop, 2)) - 0.5) * (24.0 + fallen * 26.0),
                14.0 + fallen * fallen * 400.0,
            );
        let size = vec2(24.0 + fallen * 70.0, 4.0);
        canvas
            .sprite("streak", at)
            .size(size)
            .rotation(TAU / 4.0)
            .tint(color.alpha(0.8 - fallen * 0.8))
            .additive();
    }
}

pub fn lanterns(view: &View, canvas: &mut Canvas) {
    let rope = view.dream.dreamer.grapple.rope;
    for (index, lantern) in view.dream.lanterns.iter().enumerate() {
        let held = rope.filter(|rope| rope.lantern == Some(index));
        let flame = if lantern.lit {
            0.25 + 0.75 * lantern.flame
        } else {
            0.0
        };
        let flicker = 1.0 + noise(index as u32, view.time * 3.0) * 0.08;
        view.images(view.way_to(lantern.at), 130.0, |at| {
            let sway = sin(view.time * 1.4 + index as f32 * 2.0) * 0.12;
            glow(
                canvas,
                at,
                195.0 * flame * flicker,
                lerp(EMBER, AMBER, 0.4).alpha(if held.is_some() { 1.0 } else { 0.7 }),
            );
            if flame < 1.0 {
                canvas
                    .sprite("lantern", at)
                    .named("dark")
                    .scale(1.0 / DENSITY)
                    .rotation(sway);
            }
            canvas
                .sprite("lantern", at)
                .scale(1.0 / DENSITY)
                .rotation(sway)
                .alpha(flame);
            if lantern.flame < 1.0 {
                let color = AMBER.alpha(
                    if lantern.lit { 0.9 } else { 0.3 } * remap(lantern.flame, 1.0..0.9, 0.0..1.0),
                );
                canvas
                    .arc(at, 42.0, -TAU / 4.0, lantern.flame * TAU)
                    .stroke(3.0)
                    .color(color);
            }
        });
    }
}
