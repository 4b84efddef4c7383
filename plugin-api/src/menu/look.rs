//! The look that a menu has unless its game draws its own.

use super::{Menu, MenuLayout};
use crate::timer::share;
use crate::{Canvas, Color, Ease};
use glam::vec2;
use serde::{Deserialize, Serialize};
use std::fmt::Display;

/// Ticks that the highlight takes to open out on a newly selected item.
const OPENING_TICKS: u32 = 6;
const RIM_ALPHA: f32 = 0.5;

/// The colours and type of [`Canvas::menu`]. Any field may be left out of its RON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MenuStyle {
    /// The font's name, or empty for the default font.
    pub font: String,
    /// The size of the text, or 0 for the font's own.
    pub size: f32,
    /// A label.
    pub text: Color,
    /// The selected item's label.
    pub selected_text: Color,
    /// An item's box.
    pub fill: Color,
    /// The selected item's box.
    pub selected_fill: Color,
    /// The opacity of a disabled item.
    pub disabled_alpha: f32,
    /// The radius of a box's corners.
    pub rounding: f32,
    /// How far light spreads from the selected box.
    pub glow: f32,
}

impl Default for MenuStyle {
    fn default() -> Self {
        Self {
            font: String::new(),
            size: 0.0,
            text: Color::hex(0xd8dcec),
            selected_text: Color::hex(0x14121f),
            fill: Color::hex(0x14121f).alpha(0.7),
            selected_fill: Color::GOLD,
            disabled_alpha: 0.4,
            rounding: 2.0,
            glow: 0.0,
        }
    }
}

impl Canvas<'_> {
    /// Draws a menu with a label on each item. For a look of your own, draw in [`MenuLayout::rect`].
    pub fn menu(
        &mut self,
        menu: &Menu,
        layout: &MenuLayout,
        style: &MenuStyle,
        labels: impl IntoIterator<Item: Display>,
    ) {
        for (item, label) in (0..layout.count).zip(labels) {
            self.menu_item(menu, layout, style, item, &label);
        }
    }

    fn menu_item(
        &mut self,
        menu: &Menu,
        layout: &MenuLayout,
        style: &MenuStyle,
        item: usize,
        label: &dyn Display,
    ) {
        let rect = layout.rect(item);
        let selected = item == menu.selected().min(layout.count - 1);
        let alpha = if layout.is_enabled(item) {
            1.0
        } else {
            style.disabled_alpha
        };
        self.rect(rect)
            .rounded(style.rounding)
            .color(style.fill)
            .alpha(alpha);
        // The rim keeps a dark box visible on a dark scene.
        let rim = style
            .text
            .alpha(RIM_ALPHA * f32::from(style.fill.a) / 255.0);
        self.rect(rect)
            .rounded(style.rounding)
            .stroke(1.0)
            .color(rim)
            .alpha(alpha);
        if selected {
            let closed = Ease::OutCubic.between(0.08, 0.0, share(menu.age(), OPENING_TICKS));
            let inset = vec2((rect.width() * closed).round(), 0.0);
            let highlight = crate::Rect {
                min: rect.min + inset,
                max: rect.max - inset,
            };
            self.rect(highlight)
                .rounded(style.rounding)
                .glow(style.glow)
                .color(style.selected_fill)
                .alpha(alpha);
        }
        let mut text = self.text(rect.center(), label).center().middle();
        if !style.font.is_empty() {
            text = text.font(&style.font);
        }
        if style.size > 0.0 {
            text = text.size(style.size);
        }
        if selected {
            text.color(style.selected_text)
        } else {
            text.color(style.text).alpha(alpha)
        };
    }
}
