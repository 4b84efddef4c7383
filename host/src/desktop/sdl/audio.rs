//! Feeds a mixer to the sound device.

use jamjack_sound::{Mixer, RATE};
use parking_lot::Mutex;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};
use sdl2::{AudioSubsystem, Sdl};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// About 11 ms of sound.
const BUFFER_FRAMES: u16 = 512;

/// A device that goes this soon after it was opened is faulty, and opening it again would never end.
const SHORT_LIFE: Duration = Duration::from_secs(5);

struct Feed(Arc<Mutex<Mixer>>);

impl AudioCallback for Feed {
    type Channel = f32;

    fn callback(&mut self, stereo: &mut [f32]) {
        self.0.lock().render(stereo);
    }
}

/// Plays until it is dropped. While there is no device it is silent, and it takes up the next to come.
pub struct Audio {
    device: Option<AudioDevice<Feed>>,
    opened: Instant,
    mixer: Arc<Mutex<Mixer>>,
    subsystem: AudioSubsystem,
}

impl Audio {
    pub(super) fn new(sdl: &Sdl, mixer: Arc<Mutex<Mixer>>) -> Result<Self, String> {
        Ok(Self {
            device: None,
            opened: Instant::now(),
            mixer,
            subsystem: sdl.audio()?,
        })
    }

    pub(super) fn is_playing(&self) -> bool {
        self.device
            .as_ref()
            .is_some_and(|device| device.status() == AudioStatus::Playing)
    }

    /// Moves on to another device, if the one that has gone is the one that was playing.
    pub(super) fn lose_device(&mut self) {
        if self.opened.elapsed() > SHORT_LIFE {
            _ = self.find_device();
        } else if !self.is_playing() {
            self.device = None;
        }
    }

    /// Opens the default device, unless one is playing.
    pub(super) fn find_device(&mut self) -> Result<(), String> {
        if self.is_playing() {
            return Ok(());
        }
        let wanted = AudioSpecDesired {
            freq: Some(RATE as i32),
            channels: Some(2),
            samples: Some(BUFFER_FRAMES),
        };
        self.device = None;
        self.opened = Instant::now();
        self.device
            .insert(
                self.subsystem
                    .open_playback(None, &wanted, |_| Feed(self.mixer.clone()))?,
            )
            .resume();
        Ok(())
    }
}
