//! The game's one voice for text, and how it writes numbers.

use crate::palette::{CREAM, INK};
use jamjack_api::Text;
use jamjack_api::prelude::*;
use std::fmt::{self, Display};

/// Text with its middle level with `at`, which reads against any sky.
pub fn write<'a, 'c>(
    canvas: &'a mut Canvas<'c>,
    at: Vec2,
    size: f32,
    text: impl Display,
) -> Text<'a, 'c> {
    canvas
        .text(at, text)
        .font("dream")
        .size(size)
        .middle()
        .color(CREAM)
        .shadow(INK.alpha(0.7), vec2(0.0, 1.0 + size / 30.0))
}

/// A pool of shade for text to lie on.
pub fn shade(canvas: &mut Canvas, at: Vec2, size: Vec2, opacity: f32) {
    canvas
        .sprite("shade", at)
        .size(size)
        .tint(INK.alpha(opacity));
}

/// An ornamental line.
pub fn rule(canvas: &mut Canvas, at: Vec2, width: f32, color: Color) {
    canvas
        .sprite("rule", at)
        .size(vec2(width, 14.0))
        .tint(color);
}

/// A number with its thousands set apart.
pub struct Grouped(pub u64);

impl Display for Grouped {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            ..1000 => write!(out, "{}", self.0),
            _ => write!(out, "{},{:03}", Self(self.0 / 1000), self.0 % 1000),
        }
    }
}
