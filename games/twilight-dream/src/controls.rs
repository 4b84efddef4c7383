//! What the player asks of the dreamer, from whichever device they hold.

use jamjack_api::prelude::*;

#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    /// Of length 1.
    pub aim: Vec2,
    pub grapple: bool,
    /// 1 reels in, and -1 pays out.
    pub reel: f32,
    /// From -1 (left) to 1.
    pub lean: f32,
}

impl Controls {
    /// `pointing` is whether the mouse is in use, and `on_screen` is where the dreamer is drawn.
    pub fn read(input: &Input, pointing: bool, on_screen: Vec2, velocity: Vec2) -> Self {
        let axes = input.axes();
        let aimed = if pointing || input.on_pad() {
            input.aim_from(on_screen)
        } else {
            None
        };
        // With nothing to aim by, the hook goes ahead and above, where a swing is usually wanted.
        let ahead = vec2(axes.x + velocity.x * 0.05, axes.y * 1.6 - 0.7).normalize_or(Vec2::NEG_Y);
        Self {
            aim: aimed.unwrap_or(ahead),
            grapple: input.held("grapple"),
            reel: if input.held("reel") {
                1.0
            } else {
                (-axes.y).round()
            },
            lean: axes.x,
        }
    }
}
