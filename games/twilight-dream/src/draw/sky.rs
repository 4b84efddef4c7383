//! The sky: its gradient, stars, aurora, sun and moon, the layers before them, and the motes before all.

use super::View;
use crate::backdrop::{Backdrop, LayerKind};
use crate::palette::{CREAM, INK};
use crate::torus::each_image;
use jamjack_api::prelude::*;

/// How far down the screen each of the palette's colours lies.
const STOPS: [f32; 4] = [0.0, 250.0, 450.0, 620.0];

pub fn draw(view: &View, canvas: &mut Canvas) {
    let sky = view.palette.sky;
    let width = canvas.screen().width();
    canvas.clear(sky[3]);
    for band in 0..3 {
        canvas.gradient(
            Rect::new(0.0, STOPS[band], width, STOPS[band + 1] - STOPS[band]),
            sky[band],
            sky[band + 1],
        );
    }
    stars(view, canvas);
    aurora(view, canvas);
    orb(view, canvas);
    layers(view, canvas);
}

fn stars(view: &View, canvas: &mut Canvas) {
    let amount = view.palette.stars;
    for star in 0..(260.0 * amount) as u32 {
        let roll = |n: u32| hash01((star, n));
        let at = vec2(roll(0) * 1280.0, roll(1) * 540.0);
        // Each comes out in its turn, and the low ones are lost in the glow.
        let out = ((260.0 * amount - star as f32) / 30.0).min(1.0) * (1.15 - at.y / 540.0).min(1.0);
        let twinkle = 0.75 + 0.25 * sin(view.time * (1.0 + roll(2) * 2.5) + star as f32);
        let size = if star % 13 == 0 {
            20.0
        } else {
            5.0 + roll(3) * 6.0
        };
        let color = lerp(Color::hex(0xbfd8ff), CREAM, roll(4)).alpha(out * twinkle);
        canvas
            .sprite("sparkle", at)
            .size(Vec2::splat(size))
            .tint(color)
            .additive();
    }
    let meteor = (view.time / 3.5) as u32;
    let flight = (view.time / 3.5).fract() * 4.0;
    if flight < 1.0 {
        let at = vec2(
            300.0 + hash01((meteor, 0)) * 900.0,
            hash01((meteor, 1)) * 160.0,
        ) + vec2(-340.0, 150.0) * flight;
        let color = CREAM.alpha(sin(flight * std::f32::consts::PI) * amount);
        canvas
            .sprite("streak", at)
            .rotation(2.726)
            .size(vec2(170.0, 5.0))
            .tint(color)
            .additive();
    }
}

/// Curtains of light, hung from a slow wave as upright strips.
fn aurora(view: &View, canvas: &mut Canvas) {
    const STRIP: f32 = 4.0;
    if view.palette.aurora <= 0.0 {
        return;
    }
    for (curtain, height, slope) in [(0, 330.0, -0.13), (7, 130.0, 0.05)] {
        for strip in 0..320 {
            let x = strip as f32 * STRIP;
            let time = view.time;
            let hem = height
                + x * slope
                + noise(curtain, x / 330.0 + time * 0.07) * 70.0
                + noise(curtain + 1, x / 90.0 - time * 0.15) * 13.0;
            let bright = 0.5
                + noise(curtain + 2, x / 200.0 + time * 0.2) * 0.45
                + noise(curtain + 3, x / 26.0 + time * 0.5) * 0.13;
            let size = vec2(STRIP, 120.0 + bright * 80.0);
            canvas
                .sprite("aurora", vec2(x, hem))
                .origin(vec2(0.0, 0.88))
                .size(size)
                .alpha(bright * view.palette.aurora)
                .additive();
        }
    }
}

fn orb(view: &View, canvas: &mut Canvas) {
    let palette = &view.palette;
    // A glowing point costs a software renderer less than a sprite of this size.
    canvas
        .line(palette.orb, palette.orb)
        .width(0.0)
        .color(palette.halo)
        .glow(330.0)
        .glow_strength(1.0);
    if palette.sun > 0.0 {
        canvas
            .sprite("sun", palette.orb)
            .tint(CREAM.alpha(palette.sun));
    }
    if palette.moon > 0.0 {
        canvas
            .sprite("moon", palette.orb)
            .scale(0.8)
            .alpha(palette.moon);
    }
    if palette.eclipse > 0.0 {
        canvas
            .sprite("corona", palette.orb)
            .rotation(view.time * 0.02)
            .alpha(palette.eclipse)
            .additive();
        canvas
            .circle(palette.orb, 104.0)
            .color(INK.brightness(0.5).alpha(palette.eclipse));
    }
}

fn layers(view: &View, canvas: &mut Canvas) {
    let backdrop = Backdrop::read(&canvas.assets);
    let screen = canvas.screen();
    for (layer, &scroll) in backdrop.layers.iter().zip(&view.scene.scrolls) {
        let ([near, far], present) = match layer.stuff {
            LayerKind::Cloud => (view.palette.clouds, 1.0),
            LayerKind::Weather => (view.palette.clouds, view.palette.overcast),
            LayerKind::Ruin => (view.palette.haze, 1.0),
        };
        let shown = layer.arenas.is_empty() || layer.arenas.contains(&view.rules.arena().id);
        if !shown || present <= 0.0 {
            continue;
        }
        let tint = lerp(near, far, layer.distance).alpha(layer.opacity * present);
        for (image, at, scale) in &layer.pieces {
            let reach = canvas.assets.image_size(image) * scale.abs();
            let near_screen = Rect::centered(screen.center(), screen.size() + reach);
            each_image(*at - scroll, layer.tile, near_screen, |at| {
                canvas
                    .sprite(image, at)
                    .stretch(vec2(*scale, scale.abs()))
                    .tint(tint);
            });
        }
    }
}

/// Motes that drift past the lens, and stretch into streaks with speed.
pub fn foreground(view: &View, canvas: &mut Canvas) {
    let backdrop = Backdrop::read(&canvas.assets);
    let Some((layer, &scroll)) = backdrop.layers.iter().zip(&view.scene.scrolls).next_back() else {
        return;
    };
    let velocity = view.dream.dreamer.velocity;
    let screen = canvas.screen().grown(60.0);
    let length = 7.0 + (velocity.length() - 9.0).max(0.0) * 4.0;
    for mote in 0..44u32 {
        let roll = |n: u32| hash01((mote, n, 9));
        let at = vec2(roll(0), roll(1)) * layer.tile + polar(view.time * 0.6 + mote as f32, 16.0);
        let color = lerp(view.palette.light, CREAM, 0.5).alpha(0.2 + roll(2) * 0.4);
        each_image(at - scroll, layer.tile, screen, |at| {
            let size = vec2(length, 7.0) * (0.8 + roll(3));
            canvas
                .sprite("glow", at)
                .size(size)
                .rotation(velocity.to_angle())
                .tint(color)
                .additive();
        });
    }
}
