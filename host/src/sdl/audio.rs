//! Feeds a mixer to the sound device.

use jamjack_sound::{Mixer, RATE};
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};
use sdl2::{AudioSubsystem, Sdl};
use std::sync::{Arc, Mutex};

/// About 11 ms of sound.
const BUFFER_FRAMES: u16 = 512;

struct Feed(Arc<Mutex<Mixer>>);

impl AudioCallback for Feed {
    type Channel = f32;

    fn callback(&mut self, stereo: &mut [f32]) {
        match self.0.lock() {
            Ok(mut mixer) => mixer.render(stereo),
            Err(_) => stereo.fill(0.0),
        }
    }
}

/// Plays until it is dropped. While there is no device it is silent, and it takes up the next to come.
pub struct Audio {
    device: Option<AudioDevice<Feed>>,
    mixer: Arc<Mutex<Mixer>>,
    subsystem: AudioSubsystem,
}

impl Audio {
    pub(super) fn new(sdl: &Sdl, mixer: Arc<Mutex<Mixer>>) -> Result<Self, String> {
        Ok(Self { device: None, mixer, subsystem: sdl.audio()? })
    }

    pub(super) fn is_playing(&self) -> bool {
        self.device.as_ref().is_some_and(|device| device.status() == AudioStatus::Playing)
    }

    /// Opens the default device, unless one is playing.
    pub(super) fn find_device(&mut self) -> Result<(), String> {
        if self.is_playing() {
            return Ok(());
        }
        let wanted =
            AudioSpecDesired { freq: Some(RATE as i32), channels: Some(2), samples: Some(BUFFER_FRAMES) };
        self.device = None;
        self.device
            .insert(self.subsystem.open_playback(None, &wanted, |_| Feed(self.mixer.clone()))?)
            .resume();
        Ok(())
    }
}
