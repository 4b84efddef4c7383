//! The interface's colours, and the pieces that its screens are built from.

use jamjack_api::prelude::*;
use std::fmt::Display;

pub const NIGHT: Color = Color::hex(0x100c1c);
pub const SLATE: Color = Color::hex(0x262338);
pub const STEEL: Color = Color::hex(0x565d78);
pub const MIST: Color = Color::hex(0xa9b4c8);
pub const CREAM: Color = Color::hex(0xf6f4dc);
pub const MOSS: Color = Color::hex(0x1f5c45);
pub const LIME: Color = Color::hex(0xa8e84e);
pub const AQUA: Color = Color::hex(0x5ee6e0);
pub const GOLD: Color = Color::hex(0xffd75e);
pub const DANGER: Color = Color::hex(0xff3b4e);

/// Text that can be read over anything.
pub fn label<'a, 'c>(
    canvas: &'a mut Canvas<'c>,
    at: Vec2,
    text: impl Display,
) -> jamjack_api::Text<'a, 'c> {
    canvas.text(at, text).color(CREAM).outline(NIGHT, 1.0)
}

pub fn panel(canvas: &mut Canvas, rect: Rect, fill: Color, edge: Color) {
    canvas.rect(rect.grown(1.0)).color(NIGHT);
    canvas.rect(rect).color(edge);
    canvas.rect(rect.grown(-1.0)).color(fill);
    canvas
        .rect(Rect::at(rect.min + 1.0, vec2(rect.width() - 2.0, 1.0)))
        .color(fill.lerp(edge, 0.4));
    canvas
        .rect(Rect::at(
            rect.point(0.0, 1.0) + vec2(1.0, -3.0),
            vec2(rect.width() - 2.0, 2.0),
        ))
        .color(NIGHT.alpha(0.35));
}

pub fn bar(canvas: &mut Canvas, rect: Rect, share: f32, color: Color) {
    let filled = (rect.width() * share.clamp(0.0, 1.0)).ceil();
    canvas.rect(rect.grown(1.0)).color(NIGHT);
    canvas.rect(rect).color(SLATE);
    canvas
        .rect(Rect::at(rect.min, vec2(filled, rect.height())))
        .color(color.lerp(NIGHT, 0.3));
    canvas
        .rect(Rect::at(
            rect.min,
            vec2(filled, (rect.height() * 0.6).ceil()),
        ))
        .color(color);
}

/// The item of `menu` at `place`.
pub fn button(
    canvas: &mut Canvas,
    menu: &Menu,
    layout: &MenuLayout,
    place: usize,
    text: impl Display,
) {
    let rect = layout.rect(place);
    let selected = menu.selected() == place;
    let (fill, edge, color) = if selected {
        (MOSS, LIME, CREAM)
    } else {
        (SLATE, STEEL, MIST)
    };
    panel(canvas, rect, fill, edge);
    label(canvas, rect.center(), text)
        .center()
        .middle()
        .color(color);
    if selected {
        let nudge = wave(canvas.ticks(), 50) * 1.5;
        canvas.sprite("vine", rect.min + vec2(10.0, 6.0));
        canvas
            .sprite("vine", rect.max - vec2(10.0, 6.0))
            .flip_x(true)
            .flip_y(true);
        canvas.halo(rect.center(), 60.0 + nudge * 4.0, LIME.alpha(0.12));
    }
}

/// A row of dots, centred `at`, of which `lit` are filled.
pub fn pips(canvas: &mut Canvas, at: Vec2, size: f32, lit: usize, all: usize) {
    let left = (at.x - (all as f32 * (size + 1.0) - 1.0) * 0.5).floor();
    canvas
        .rect(Rect::new(left, at.y, all as f32 * (size + 1.0) - 1.0, size).grown(1.0))
        .color(NIGHT);
    for pip in 0..all {
        let color = match pip < lit {
            true if lit == all => GOLD,
            true => LIME,
            false => STEEL,
        };
        canvas
            .rect(Rect::new(
                left + pip as f32 * (size + 1.0),
                at.y,
                size,
                size,
            ))
            .color(color);
    }
}
