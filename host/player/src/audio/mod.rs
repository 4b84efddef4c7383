//! What goes into the mixer: a game's sounds, and those of the host's own screens.

mod chimes;
mod speaker;

pub(crate) use chimes::Chimes;
pub use speaker::Speaker;

use jamjack_sound::{ChunkId, Held, Mix, Mixer, Sound, Soundscape};
use parking_lot::Mutex;
use std::sync::Arc;

/// Steers a [`Mixer`], wherever the shell's sound device renders from it. The calls are the mixer's own.
pub trait MixerControl {
    fn play(&self, sound: &Arc<Sound>, mix: Mix);
    fn declare(&self, soundscape: &Soundscape<Held>, rate: f32);
    /// It may give each only once.
    fn missing_chunks(&self) -> Vec<ChunkId>;
    fn supply(&self, chunk: ChunkId, bytes: &[u8]);
    fn stop_all(&self);
    fn set_volumes(&self, master: f32, music: f32, effects: f32);
    fn set_paused(&self, paused: bool);
}

pub type SharedMixer = Arc<dyn MixerControl>;

impl MixerControl for Mutex<Mixer> {
    fn play(&self, sound: &Arc<Sound>, mix: Mix) {
        self.lock().play(sound, mix);
    }

    fn declare(&self, soundscape: &Soundscape<Held>, rate: f32) {
        self.lock().declare(soundscape, rate);
    }

    fn missing_chunks(&self) -> Vec<ChunkId> {
        self.lock().missing_chunks()
    }

    fn supply(&self, chunk: ChunkId, bytes: &[u8]) {
        self.lock().supply(chunk, bytes);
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
