//! The sounds of the host's own screens.

use jamjack_assets::Folder;
use jamjack_sound::{Mix, Mixer, Sound};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;

const VOLUME: f32 = 0.3;

/// Each is synthesised when it is first played.
#[derive(Default)]
pub struct Chimes(HashMap<&'static str, Option<Arc<Sound>>>);

impl Chimes {
    /// `preset` names a built-in effect.
    pub fn play(&mut self, preset: &'static str, mixer: &Mutex<Mixer>) {
        let synthesise = || {
            jamjack_sound::load(&Folder::empty(), preset)
                .ok()
                .map(Arc::new)
        };
        if let Some(sound) = self.0.entry(preset).or_insert_with(synthesise) {
            mixer.lock().play(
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
