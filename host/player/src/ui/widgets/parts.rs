//! Small things that several screens draw, and the record of where they went.

use crate::ui;
use jamjack_api::glam::{Vec2, vec2};
use jamjack_api::{Canvas, Color, Rect, TextStyle};

pub const SMALL: TextStyle = TextStyle::new().size(12.0);
pub const BODY: TextStyle = TextStyle::new().size(14.0);
pub const LARGE: TextStyle = TextStyle::new().size(16.0);
pub const HEADING: TextStyle = TextStyle::new().size(22.0);
pub const ROUNDING: f32 = 7.0;
const CAP_HEIGHT: f32 = 19.0;
const GAP: f32 = 7.0;

/// Where the things that can be clicked were last drawn.
pub struct Hits<T>(Vec<(T, Rect)>);

impl<T> Default for Hits<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Hits<T> {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, rect: Rect, target: T) {
        self.0.push((target, rect));
    }

    /// The topmost.
    pub fn at(&self, point: Vec2) -> Option<(T, Rect)> {
        self.0
            .iter()
            .rfind(|(_, rect)| rect.contains(point))
            .copied()
    }
}

/// `text`, cut short with an ellipsis if in `style` it would take more than `room`.
pub fn shortened(canvas: &Canvas, text: &str, style: TextStyle, room: Vec2) -> String {
    let fits = |text: &str| canvas.assets.measure(text, style).cmple(room + 0.5).all();
    if fits(text) {
        return text.into();
    }
    let cut = |end: usize| format!("{}…", text[..end].trim_end());
    let ends: Vec<_> = text.char_indices().map(|(end, _)| end).collect();
    cut(ends
        .get(
            ends.partition_point(|&end| fits(&cut(end)))
                .saturating_sub(1),
        )
        .copied()
        .unwrap_or(0))
}

/// As [`shortened`], for one line.
pub fn within(canvas: &Canvas, text: &str, style: TextStyle, width: f32) -> String {
    shortened(canvas, text, style, vec2(width, f32::MAX))
}

/// A key or a pad's button, and what it does. Either text may be empty.
#[derive(Clone, Copy)]
pub struct Prompt<'a> {
    pub control: &'a str,
    pub on_pad: bool,
    pub label: &'a str,
    pub style: TextStyle<'a>,
}

impl Prompt<'_> {
    fn cap_width(&self, canvas: &Canvas) -> f32 {
        let letters = canvas.assets.measure(self.control, SMALL).x;
        if self.control.is_empty() {
            0.0
        } else {
            (letters + 10.0).max(CAP_HEIGHT)
        }
    }

    pub fn width(&self, canvas: &Canvas) -> f32 {
        let gap = if self.control.is_empty() || self.label.is_empty() {
            0.0
        } else {
            GAP
        };
        self.cap_width(canvas) + gap + canvas.assets.measure(self.label, self.style).x
    }

    /// `at` is the middle of its left edge.
    pub fn draw(&self, canvas: &mut Canvas, at: Vec2, color: Color) {
        let cap = Rect::at(
            at - vec2(0.0, CAP_HEIGHT / 2.0),
            vec2(self.cap_width(canvas), CAP_HEIGHT),
        );
        if !self.control.is_empty() {
            let rounding = if self.on_pad { CAP_HEIGHT / 2.0 } else { 4.0 };
            canvas.rect(cap).color(color.alpha(0.2)).rounded(rounding);
            canvas
                .text(cap.center(), self.control)
                .style(SMALL)
                .color(color)
                .center()
                .middle();
        }
        let end = at + vec2(self.width(canvas), 0.0);
        canvas
            .text(end, self.label)
            .style(self.style)
            .color(color)
            .right()
            .middle();
    }

    /// Draws it in the middle of a button.
    pub fn button(&self, canvas: &mut Canvas, rect: Rect, fill: Color, ink: Color) {
        canvas.rect(rect).color(fill).rounded(ROUNDING);
        self.draw(
            canvas,
            rect.center() - vec2(self.width(canvas) / 2.0, 0.0),
            ink,
        );
    }
}

/// A thin bar that is filled up to `share`.
pub fn meter(canvas: &mut Canvas, rect: Rect, share: f32, color: Color) {
    canvas
        .rect(rect)
        .color(ui::TEXT.alpha(0.14))
        .rounded(rect.height() / 2.0);
    canvas
        .rect(Rect {
            max: rect.point(share, 1.0),
            ..rect
        })
        .color(color)
        .rounded(rect.height() / 2.0);
}
