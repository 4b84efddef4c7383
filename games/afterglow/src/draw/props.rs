//! Lanterns, motes, the ember, the door and the signs. All are at the middle depth, so none is scaled.

use super::{INK, SHADE, diamond, ring};
use crate::level::Level;
use crate::scene::Scene;
use crate::stage::HEART;
use crate::tuning::Look;
use jamjack_api::prelude::*;

pub fn draw(scene: &Scene, level: &Level, look: &Look, canvas: &mut Canvas) {
    let stage = &scene.stage;
    let view = canvas.visible().grown(90.0);
    let time = scene.ticks as f32;
    let shown = |at: Vec2| view.contains(at);
    for (index, (&foot, &lit)) in level.lanterns.iter().zip(&stage.lit).enumerate() {
        if shown(foot) {
            let current = stage
                .checkpoint
                .is_some_and(|(lantern, _)| lantern == index);
            lantern(
                foot,
                if current { 1.0 } else { f32::from(lit) * 0.45 },
                time,
                look,
                canvas,
            );
            // Standing by an old lantern means a tumble down a tower.
            let alpha = remap(foot.distance(stage.player.at), 60.0..110.0, 1.0..0.0);
            if lit
                && !current
                && alpha > 0.0
                && stage.checkpoint.is_some_and(|(last, _)| {
                    level
                        .lanterns
                        .get(last)
                        .is_some_and(|last| last.y < foot.y - 100.0)
                })
            {
                sign(
                    foot + HEART * 2.6,
                    "retry",
                    "back to the last lantern",
                    alpha,
                    canvas,
                );
            }
        }
    }
    if let Some(foot) = level.door.filter(|&foot| shown(foot)) {
        door(foot, time, scene.leaving as f32, look, canvas);
    }
    if let Some(at) = level
        .ember
        .filter(|&at| shown(at) && !stage.player.blaze.learned)
    {
        canvas.halo(at, 70.0 + sin(time * 0.07) * 6.0, look.flame.alpha(0.6));
        for (radius, sides, speed) in [
            (7.0, 4, 0.05),
            (14.0, 3, -0.03),
            (14.0, 3, 0.03),
            (24.0, 6, 0.01),
        ] {
            canvas
                .polyline(ring(at, Vec2::splat(radius), sides, time * speed))
                .color(look.flame)
                .glow(5.0)
                .hot(0.6);
        }
    }
    let motes = || {
        level
            .motes
            .iter()
            .zip(&stage.taken)
            .filter(|&(&at, &taken)| !taken && shown(at))
    };
    let bob = |at: Vec2| at + Vec2::Y * sin(time * 0.06 + at.x * 0.05) * 1.5;
    for (&at, _) in motes() {
        canvas.halo(bob(at), 12.0, look.flame.alpha(0.42));
    }
    for (&at, _) in motes() {
        let width = 0.6 + 2.0 * sin(time * 0.05 + at.x * 0.02).abs();
        canvas
            .polygon(diamond(bob(at), vec2(width, 4.0)))
            .color(look.flame.lerp(Color::WHITE, 0.6));
    }
    for words in level.signs.iter().filter(|sign| shown(sign.at)) {
        let untaught = words.actions.contains("blaze") && !stage.player.blaze.learned;
        let alpha = remap(words.at.distance(stage.player.at), 170.0..270.0, 1.0..0.0);
        if alpha > 0.0 && !untaught {
            sign(words.at, &words.actions, &words.words, alpha, canvas);
        }
    }
}

fn lantern(foot: Vec2, flame: f32, time: f32, look: &Look, canvas: &mut Canvas) {
    let heart = foot + HEART + Vec2::Y * (sin(time * 0.04) * 1.5 - 8.0);
    let frame = look
        .middle
        .color
        .lerp(look.flame, flame)
        .alpha(0.55 + 0.45 * flame);
    for way in [-1.0, 1.0] {
        let arm = [(6.0, 0.0), (1.5, -4.0), (1.5, -17.0), (8.0, -24.0)];
        canvas
            .polyline(arm.map(|(x, y)| foot + vec2(x * way, y)))
            .width(0.8)
            .color(frame.alpha(0.7));
    }
    canvas
        .polyline(diamond(heart, vec2(6.0, 10.0)))
        .color(frame)
        .glow(4.0)
        .glow_strength(0.3);
    if flame > 0.0 {
        let breath = 1.0 + noise(7, time * 0.12) * 0.15;
        canvas.halo(heart, 50.0 * breath * flame, look.flame.alpha(0.5));
        canvas
            .polygon(diamond(heart, vec2(2.6, 5.0) * breath))
            .color(look.flame.lerp(Color::WHITE, flame * 0.8));
    }
}

fn door(foot: Vec2, time: f32, opened: f32, look: &Look, canvas: &mut Canvas) {
    canvas.halo(foot + HEART, 80.0 + opened * 3.0, look.flame.alpha(0.45));
    let arch = |size: f32| {
        let half = [
            (-20.0, 0.0),
            (-20.0, -40.0),
            (-13.0, -55.0),
            (0.0, -66.0),
            (13.0, -55.0),
            (20.0, -40.0),
            (20.0, 0.0),
        ];
        half.map(|(x, y)| foot + vec2(x, y) * size)
    };
    canvas
        .polygon(arch(1.0))
        .color(look.flame.alpha(0.14 + opened * 0.03))
        .additive();
    // Arches recede into it without end.
    for step in 0..4 {
        let depth = (step as f32 / 4.0 + time * 0.004).fract();
        canvas
            .polyline(arch(1.0 - depth * 0.9))
            .width(0.8)
            .color(look.flame.alpha(sin(depth * 3.1) * 0.8))
            .additive();
    }
    canvas
        .polyline(arch(1.0))
        .width(1.8)
        .color(look.flame)
        .glow(9.0)
        .hot(0.7);
}

/// A key for each action, and then the words.
fn sign(at: Vec2, actions: &str, words: &str, alpha: f32, canvas: &mut Canvas) {
    let style = TextStyle::new().size(9.5).tracking(0.6);
    let key_width = |canvas: &Canvas, action| {
        (canvas.assets.measure(canvas.binding(action), style).x + 9.0).max(16.0)
    };
    let keys: f32 = actions
        .split_whitespace()
        .map(|action| key_width(canvas, action) + 5.0)
        .sum();
    let mut pen = at - Vec2::X * (keys + canvas.assets.measure(words, style).x) / 2.0;
    for action in actions.split_whitespace() {
        let width = key_width(canvas, action);
        let name = canvas.binding(action);
        let key = Rect::at(pen - Vec2::Y * 8.0, vec2(width, 16.0));
        canvas
            .rect(key)
            .rounded(3.5)
            .stroke(1.0)
            .color(INK.alpha(alpha * 0.8));
        canvas
            .text(key.center(), name)
            .style(style)
            .center()
            .middle()
            .color(INK)
            .alpha(alpha);
        pen.x += width + 5.0;
    }
    let weight = if actions.is_empty() { 0.8 } else { 0.9 };
    canvas
        .text(pen, words)
        .style(style)
        .middle()
        .color(INK)
        .outline(SHADE.alpha(0.7), 1.0)
        .alpha(alpha * weight);
}
