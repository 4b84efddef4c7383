//! The size of the screen, as `game.ron` gives it.

use jamjack_api::prelude::*;

pub const SCREEN: Rect = Rect::new(0.0, 0.0, 640.0, 360.0);
