//! The sounds of the host's own screens.

use super::SharedMixer;
use jamjack_assets::Folder;
use jamjack_sound::{Mix, Sound};
use std::collections::HashMap;
use std::sync::Arc;

const VOLUME: f32 = 0.3;

/// Each is synthesised when it is first played.
pub struct Chimes {
    pub mixer: SharedMixer,
    sounds: HashMap<&'static str, Option<Arc<Sound>>>,
}

impl Chimes {
    pub fn new(mixer: SharedMixer) -> Self {
        Self {
            mixer,
            sounds: HashMap::new(),
        }
    }

    /// `preset` names a built-in effect.
    pub fn play(&mut self, preset: &'static str) {
        let synthesise = || {
            jamjack_sound::load_basic(&Folder::empty(), preset)
                .ok()
                .map(Arc::new)
        };
        if let Some(sound) = self.sounds.entry(preset).or_insert_with(synthesise) {
            self.mixer.play(
                sound,
                Mix {
                    volume: VOLUME,
                    pitch: 1.0,
                    pan: 0.0,
                },
            );
        }
    }
}
