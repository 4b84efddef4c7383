//! The interface's colours, lettering and panels.

use crate::reality::Reality;
use jamjack_api::Text;
use jamjack_api::prelude::*;
use std::fmt::Display;

pub const NIGHT: Color = Color::hex(0x1a1030);
pub const PLUM: Color = Color::hex(0x3b2a5e);
pub const LILAC: Color = Color::hex(0xb9a5ee);
pub const PAPER: Color = Color::hex(0xfff8f0);
pub const GOLD: Color = Color::hex(0xffd970);
pub const ROSE: Color = Color::hex(0xff9ec4);
pub const BLOOD: Color = Color::hex(0xff2e5b);
pub const ICE: Color = Color::hex(0x9be8f5);

pub fn accent(reality: Reality) -> Color {
    reality.choose(GOLD, BLOOD)
}

/// Text that reads on any background.
pub fn label<'a, 'c>(canvas: &'a mut Canvas<'c>, at: Vec2, text: impl Display) -> Text<'a, 'c> {
    canvas
        .text(at.round(), text)
        .color(PAPER)
        .outline(NIGHT, 1.0)
}

pub fn small<'a, 'c>(canvas: &'a mut Canvas<'c>, at: Vec2, text: impl Display) -> Text<'a, 'c> {
    label(canvas, at, text).font("tiny").size(6.0)
}

/// The area, moved onto whole pixels.
pub fn snapped(area: Rect) -> Rect {
    Rect::at(area.min.round(), area.size())
}

pub fn panel(canvas: &mut Canvas, area: Rect, rim: Color) {
    canvas
        .rect(area.grown(1.0))
        .rounded(4.0)
        .color(NIGHT.alpha(0.88));
    canvas.rect(area).rounded(3.0).stroke(1.0).color(rim);
}

pub fn bar(canvas: &mut Canvas, area: Rect, share: f32, color: Color) {
    canvas.rect(area.grown(1.0)).color(NIGHT);
    canvas.rect(area).color(PLUM);
    let filled = vec2((area.width() * share.clamp(0.0, 1.0)).ceil(), area.height());
    canvas.rect(Rect::at(area.min, filled)).color(color);
    canvas
        .rect(Rect::at(area.min, filled.with_y(1.0)))
        .color(color.lerp(PAPER, 0.6));
}
