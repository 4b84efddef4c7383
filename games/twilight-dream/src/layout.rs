//! Where and when the menus appear, which their input and their drawing both need.

use crate::rules::Rules;
use jamjack_api::prelude::*;

/// The results ignore presses for this long, as the player's hands are still busy.
pub const WAKING_TICKS: u32 = 50;
pub const RESULTS_MENU: MenuLayout =
    MenuLayout::row(2, vec2(640.0, 632.0), vec2(250.0, 48.0)).gap(24.0);
pub const SCARF_ROW: Rect = Rect {
    min: vec2(76.0, 590.0),
    max: vec2(496.0, 650.0),
};

pub fn title_menu(rules: &Rules) -> MenuLayout {
    MenuLayout::column(rules.arenas.len(), vec2(286.0, 458.0), vec2(420.0, 54.0)).gap(2.0)
}
