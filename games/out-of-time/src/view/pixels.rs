//! Drawing in whole pixels and flat colours, as a fantasy console does.

use crate::palette::{CYAN, INK};
use jamjack_api::prelude::*;
use jamjack_api::{Sprite, TICKS_PER_SECOND};
use std::fmt::{self, Display};

const AROUND: [Vec2; 4] = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
pub const TINY: TextStyle = TextStyle::new().font("tiny").size(6.0);

pub fn fill(canvas: &mut Canvas, corner: Vec2, size: Vec2, color: Color) {
    canvas
        .rect(Rect::at(corner.round(), size.round()))
        .color(color);
}

pub fn dot(canvas: &mut Canvas, at: Vec2, color: Color) {
    fill(canvas, at.floor(), Vec2::ONE, color);
}

/// A box with a border and clipped corners.
pub fn panel(canvas: &mut Canvas, rect: Rect, inside: Color, border: Color) {
    fill(
        canvas,
        rect.min + Vec2::X,
        rect.size() - Vec2::X * 2.0,
        border,
    );
    fill(
        canvas,
        rect.min + Vec2::Y,
        rect.size() - Vec2::Y * 2.0,
        border,
    );
    fill(canvas, rect.min + 1.0, rect.size() - 2.0, inside);
}

/// A line of squares, `width` pixels across.
pub fn stroke(canvas: &mut Canvas, from: Vec2, to: Vec2, width: f32, color: Color) {
    let steps = (to - from).abs().max_element().ceil().max(1.0);
    for step in 0..=steps as u32 {
        fill(
            canvas,
            from.lerp(to, step as f32 / steps) - width / 2.0,
            Vec2::splat(width),
            color,
        );
    }
}

/// A sprite with a rim, so that it reads on any floor.
pub fn rimmed(
    canvas: &mut Canvas,
    image: &str,
    at: Vec2,
    rim: Color,
    pose: impl Fn(Sprite) -> Sprite,
) {
    let at = at.round();
    for offset in AROUND {
        pose(canvas.sprite(image, at + offset)).flash(rim, 1.0);
    }
    pose(canvas.sprite(image, at));
}

/// A cyan halo, outside a dark rim, for small things that one bright rim would swallow.
pub fn haloed(canvas: &mut Canvas, image: &str, at: Vec2, pose: impl Fn(Sprite) -> Sprite) {
    for offset in AROUND {
        rimmed(canvas, image, at + offset, CYAN, &pose);
    }
    rimmed(canvas, image, at, INK, pose);
}

/// Small text, centred on `x`.
pub fn label(canvas: &mut Canvas, x: f32, y: f32, color: Color, text: impl Display) {
    canvas
        .text(vec2(x, y), text)
        .style(TINY)
        .wrap(124.0)
        .center()
        .color(color)
        .outline(INK, 1.0);
}

/// Large text, centred on the screen.
pub fn heading(canvas: &mut Canvas, y: f32, color: Color, text: impl Display) {
    canvas
        .text(vec2(64.0, y), text)
        .center()
        .color(color)
        .outline(INK, 1.0);
}

/// Ticks, written as seconds and tenths.
pub struct Seconds(pub u32);

impl Display for Seconds {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let tenths = self.0.div_ceil(TICKS_PER_SECOND / 10);
        write!(out, "{}.{}", tenths / 10, tenths % 10)
    }
}
