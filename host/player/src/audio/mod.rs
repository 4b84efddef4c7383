//! What goes into the mixer: a game's sounds, and those of the host's own screens.

mod chimes;
mod speaker;

pub(crate) use chimes::Chimes;
pub use speaker::Speaker;

use jamjack_sound::{Held, Mix, Mixer, Sound};
use parking_lot::Mutex;
use std::sync::Arc;

/// Steers a [`Mixer`], wherever the shell's sound device renders from it. The calls are the mixer's own.
pub trait MixerControl {
    fn play(&self, sound: &Arc<Sound>, mix: Mix);
    fn declare(&self, loops: &[Held], music: Option<&Held>, fade_seconds: f32);
    fn stop_all(&self);
    fn set_volumes(&self, master: f32, music: f32, effects: f32);
    fn set_paused(&self, paused: bool);
}

pub type SharedMixer = Arc<dyn MixerControl>;

impl MixerControl for Mutex<Mixer> {
    fn play(&self, sound: &Arc<Sound>, mix: Mix) {
        self.lock().play(sound, mix);
    }

    fn declare(&self, loops: &[Held], music: Option<&Held>, fade_seconds: f32) {
        let mut mixer = self.lock();
        mixer.set_loops(loops);
        mixer.set_music(music, fade_seconds);
    }

    fn stop_all(&self) {
        self.lock().stop_all();
    }

    fn set_volumes(&self, master: f32, music: f32, effects: f32) {
        self.lock().set_volumes(master, music, effects);
    }

    fn set_paused(&self, paused: bool) {
        self.lock().set_paused(paused);
    }
}
