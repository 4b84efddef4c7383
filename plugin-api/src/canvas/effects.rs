//! Effects that the host applies to the whole picture.

use super::Canvas;
use crate::Color;
use serde::{Deserialize, Serialize};

/// A colour grade. The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grade {
    /// 0 is grey.
    pub saturation: f32,
    /// Above 1 pushes lights and darks apart.
    pub contrast: f32,
    /// Multiplies every channel.
    pub brightness: f32,
    /// Multiplies each channel.
    pub tint: Color,
}

impl Default for Grade {
    fn default() -> Self {
        Self {
            saturation: 1.0,
            contrast: 1.0,
            brightness: 1.0,
            tint: Color::WHITE,
        }
    }
}

/// Each of these lasts for one frame, and it does not matter when in the frame it is called.
impl Canvas<'_> {
    /// Lets areas brighter than `threshold` (0 to 1) bleed light. A `strength` of 0.5 is gentle.
    pub fn bloom(&mut self, strength: f32, threshold: f32) {
        self.header.effects.bloom = strength;
        self.header.effects.bloom_threshold = threshold;
    }

    /// Darkens the corners, from 0 to 1.
    pub fn vignette(&mut self, strength: f32) {
        self.header.effects.vignette = strength;
    }

    /// Parts red from blue toward the edges, by up to this many logical pixels.
    pub fn chromatic_shift(&mut self, pixels: f32) {
        self.header.effects.chromatic_shift = pixels;
    }

    /// Grades the picture's colours.
    pub fn grade(&mut self, grade: Grade) {
        let effects = &mut self.header.effects;
        effects.saturation = grade.saturation - 1.0;
        effects.contrast = grade.contrast - 1.0;
        let Color { r, g, b, .. } = grade.tint;
        effects.gain = [r, g, b].map(|channel| f32::from(channel) / 255.0 * grade.brightness - 1.0);
    }

    /// Covers the picture with `color`, by an `amount` from 0 to 1. The strongest fade of a frame wins.
    pub fn fade(&mut self, color: Color, amount: f32) {
        let fade = color.alpha(amount.min(1.0));
        if fade.a > self.header.effects.fade[3] {
            self.header.effects.fade = fade.to_bytes();
        }
    }

    /// A [`fade`](Self::fade) for sudden light, weakened as far as the player has asked.
    pub fn flash(&mut self, color: Color, amount: f32) {
        self.fade(color, amount * self.view.flash);
    }
}
