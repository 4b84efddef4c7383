//! Where a menu's items are, and which is next to which.

use crate::Rect;
use glam::{IVec2, Vec2, vec2};
use serde::{Deserialize, Serialize};

/// A menu's items: a column, a row or a grid of equal boxes, in screen coordinates. Give the same one
/// to [`Menu::update`](super::Menu::update) and to the drawing. Any field may be left out of its RON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MenuLayout {
    /// How many items there are.
    pub count: usize,
    /// How many go in a row.
    pub columns: usize,
    /// The middle of the whole menu.
    pub center: Vec2,
    /// One item's width and height.
    pub item_size: Vec2,
    /// The space between items.
    pub gap: f32,
    /// Whether moving off one end comes in at the other.
    pub wrap: bool,
    /// A bit for each item that cannot be chosen. [`disable_if`](Self::disable_if) sets them.
    #[serde(skip)]
    pub disabled: u128,
}

impl MenuLayout {
    /// `count` items, one below another.
    pub const fn column(count: usize, center: Vec2, item_size: Vec2) -> Self {
        Self::grid(count, 1, center, item_size)
    }

    /// `count` items, side by side.
    pub const fn row(count: usize, center: Vec2, item_size: Vec2) -> Self {
        Self::grid(count, count, center, item_size)
    }

    /// `count` items in rows of `columns`.
    pub const fn grid(count: usize, columns: usize, center: Vec2, item_size: Vec2) -> Self {
        Self {
            count,
            columns,
            center,
            item_size,
            gap: 2.0,
            wrap: true,
            disabled: 0,
        }
    }

    /// With this much space between items.
    #[must_use]
    pub const fn gap(self, gap: f32) -> Self {
        Self { gap, ..self }
    }

    /// Items for which `disabled` is true can be selected but not chosen. It covers the first 128.
    #[must_use]
    pub fn disable_if(self, mut disabled: impl FnMut(usize) -> bool) -> Self {
        let items = (0..self.count.min(u128::BITS as usize)).filter(|&item| disabled(item));
        Self {
            disabled: items.fold(self.disabled, |bits, item| bits | 1 << item),
            ..self
        }
    }

    /// Whether an item can be chosen.
    pub fn is_enabled(&self, item: usize) -> bool {
        item >= u128::BITS as usize || self.disabled >> item & 1 == 0
    }

    /// The box round all the items. Its corner is on a whole pixel.
    pub fn bounds(&self) -> Rect {
        let cells = vec2(self.across() as f32, self.rows() as f32);
        let size = cells * (self.item_size + self.gap) - self.gap;
        Rect::at((self.center - size * 0.5).floor(), size)
    }

    /// An item's box.
    pub fn rect(&self, item: usize) -> Rect {
        let cell = vec2((item % self.across()) as f32, (item / self.across()) as f32);
        Rect::at(
            self.bounds().min + cell * (self.item_size + self.gap),
            self.item_size,
        )
    }

    /// The item under `point`.
    pub fn item_at(&self, point: Vec2) -> Option<usize> {
        (0..self.count).find(|&item| self.rect(item).contains(point))
    }

    fn across(&self) -> usize {
        self.columns.min(self.count).max(1)
    }

    fn rows(&self) -> usize {
        self.count.div_ceil(self.across()).max(1)
    }

    /// The item that is `step` from `item`, which must exist.
    pub(super) fn neighbor(&self, item: usize, step: IVec2) -> usize {
        let shift = |place: usize, by: i32, length: usize| {
            let place = place as i64 + i64::from(by);
            let length = length as i64;
            (if self.wrap {
                place.rem_euclid(length)
            } else {
                place.clamp(0, length - 1)
            }) as usize
        };
        let first = shift(item / self.across(), step.y, self.rows()) * self.across();
        let in_row = self.across().min(self.count - first);
        first + shift((item % self.across()).min(in_row - 1), step.x, in_row)
    }
}

impl Default for MenuLayout {
    fn default() -> Self {
        Self::column(0, vec2(160.0, 90.0), vec2(96.0, 14.0))
    }
}
