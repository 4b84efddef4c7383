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
const FADE_OUT_SECONDS: f32 = 0.6;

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

    /// Brings the mixer up to date. Call it on every frame.
    pub fn update(&mut self, now: Instant) -> Vec<SoundEvent> {
        let mut events = self.bank.poll();
        std::mem::take(&mut self.late)
            .into_iter()
            .for_each(|(cue, asked)| self.play_since(cue, asked, now));
        let Soundscape { music, loops } = self.soundscape.clone();
        let loops: Vec<Held> = loops.into_iter().filter_map(|cue| self.held(cue)).collect();
        let (music, fade) = music.map_or((None, FADE_OUT_SECONDS), |(cue, fade)| {
            (self.held(cue), fade)
        });
        events.extend(self.bank.poll());
        self.mixer.declare(&loops, music.as_ref(), fade);
        events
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

    fn held(&mut self, Cue { name, mix }: Cue) -> Option<Held> {
        Some(Held {
            sound: self.sound(&name)?,
            name,
            mix,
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
