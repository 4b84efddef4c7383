//! Feeds a mixer to the sound device.

use jamjack_sound::{Mixer, RATE};
use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};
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

/// Plays until it is dropped.
pub struct Audio {
    _device: AudioDevice<Feed>,
}

impl Audio {
    pub(super) fn open(sdl: &Sdl, mixer: Arc<Mutex<Mixer>>) -> Result<Self, String> {
        let wanted =
            AudioSpecDesired { freq: Some(RATE as i32), channels: Some(2), samples: Some(BUFFER_FRAMES) };
        let device = sdl.audio()?.open_playback(None, &wanted, |_| Feed(mixer))?;
        device.resume();
        Ok(Self { _device: device })
    }
}
