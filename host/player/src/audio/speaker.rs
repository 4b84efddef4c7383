//! Plays what one game asks for through a mixer.

use super::SharedMixer;
use crate::assets::{SoundBank, SoundEvent};
use crate::session::{Cue, Soundscape};
use jamjack_sound::{Held, Sound};
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;

/// An effect that is still being decoded after this long has missed its moment.
const TOO_LATE: Duration = Duration::from_millis(250);
const MAX_LATE: usize = 64;

pub struct Speaker {
    mixer: SharedMixer,
    bank: SoundBank,
    /// Whether to wait for sounds to be decoded, which makes the mix the same on every run.
    offline: bool,
    soundscape: Soundscape,
    late: Vec<(Cue, Instant)>,
}

impl Speaker {
    pub fn new(bank: SoundBank, mixer: SharedMixer, offline: bool) -> Self {
        Self {
            mixer,
            bank,
            offline,
            soundscape: Soundscape::default(),
            late: Vec::new(),
        }
    }

    pub fn play(&mut self, cue: Cue, now: Instant) {
        self.play_since(cue, now, now);
    }

    /// Decodes a sound without playing it, so that [`update`](Self::update) says if it is broken.
    pub fn load(&mut self, name: &str) {
        self.sound(name);
    }

    pub fn declare(&mut self, soundscape: Soundscape) {
        self.soundscape = soundscape;
    }

    /// Says that these paths within the asset folder have changed.
    pub fn refresh(&self, paths: Vec<String>) {
        self.bank.refresh(paths);
    }

    /// Brings the mixer up to date. Call it on every frame. `rate` is the game's seconds in one of real time.
    pub fn update(&mut self, rate: f32, now: Instant) -> Vec<SoundEvent> {
        let mut events = self.bank.poll();
        std::mem::take(&mut self.late)
            .into_iter()
            .for_each(|(cue, asked)| self.play_since(cue, asked, now));
        let soundscape = std::mem::take(&mut self.soundscape);
        let held = soundscape.filter_map(|cue| self.held(cue));
        self.soundscape = soundscape;
        self.mixer.declare(&held, rate);
        self.supply_chunks();
        self.mixer
            .missing_chunks()
            .into_iter()
            .for_each(|chunk| self.bank.fetch(chunk));
        if self.offline {
            self.bank.wait_for_chunks();
        }
        events.extend(self.bank.poll());
        self.supply_chunks();
        events
    }

    fn supply_chunks(&mut self) {
        for (chunk, samples) in self.bank.take_chunks() {
            self.mixer.supply(chunk, &samples);
        }
    }

    fn play_since(&mut self, cue: Cue, asked: Instant, now: Instant) {
        if let Some(sound) = self.sound(&cue.name) {
            self.mixer.play(&sound, cue.mix);
        } else if self.bank.is_awaited(&cue.name)
            && now < asked + TOO_LATE
            && self.late.len() < MAX_LATE
        {
            self.late.push((cue, asked));
        }
    }

    fn held(&mut self, cue: &Cue) -> Option<Held> {
        Some(Held {
            sound: self.sound(&cue.name)?,
            name: cue.name.clone(),
            mix: cue.mix,
        })
    }

    fn sound(&mut self, name: &str) -> Option<Arc<Sound>> {
        if self.offline {
            self.bank.wait_for(name)
        } else {
            self.bank.get(name)
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.mixer.stop_all();
    }
}
