//! The player's settings, which hold for every game.

use super::document::Format;
use serde::{Deserialize, Serialize};

pub use jamjack_assets::manifest::Scaling;

/// How the library is sorted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SortOrder {
    Name,
    LastPlayed,
}

/// The numbers are percentages.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    format: Format,
    pub master: u8,
    pub music: u8,
    pub effects: u8,
    pub fullscreen: bool,
    #[serde(skip_serializing_if = "Scaling::is_automatic")]
    pub scaling: Scaling,
    pub vsync: bool,
    pub shake: u8,
    pub flash: u8,
    pub speed: u8,
    pub order: SortOrder,
    /// A tag such as `pt-BR`. With none, games speak the system's language.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub language: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Format::default(),
            master: 100,
            music: 100,
            effects: 100,
            fullscreen: false,
            scaling: Scaling::Automatic,
            vsync: true,
            shake: 100,
            flash: 100,
            speed: 100,
            order: SortOrder::Name,
            language: String::new(),
        }
    }
}

fn share(percent: u8) -> f32 {
    f32::from(percent.min(100)) / 100.0
}

impl Settings {
    pub const SLOWEST: u8 = 50;
    /// For when neither the player nor the game has chosen. A page's frame is seldom a multiple of the game's
    /// size, and a phone has no room to spare.
    pub const USUAL_SCALING: Scaling = if cfg!(target_arch = "wasm32") {
        Scaling::Fit
    } else {
        Scaling::Whole
    };

    /// Master, music and effects. Squared, so that equal steps sound about equal.
    pub fn gains(&self) -> [f32; 3] {
        [self.master, self.music, self.effects].map(|volume| share(volume).powi(2))
    }

    /// The chosen language, a comma, and then the `system`'s.
    pub fn wanted_languages(&self, system: &str) -> String {
        format!("{},{system}", self.language)
    }

    /// From 0 to 1.
    pub fn shake_and_flash(&self) -> (f32, f32) {
        (share(self.shake), share(self.flash))
    }

    /// The game's ticks in a hundred of real time.
    pub fn ticks_per_hundred(&self) -> u32 {
        self.speed.clamp(Self::SLOWEST, 100).into()
    }
}
