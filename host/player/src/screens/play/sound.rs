//! The sound of the game being played.

use crate::assets::SoundEvent;
use crate::audio::{SharedMixer, Speaker};
use crate::game::Game;
use crate::runtime::Confinement;
use crate::session::{Cue, Soundscape};
use std::time::Duration;
use web_time::Instant;

/// A sound that has been edited is decoded in the background, which a resting window has to look out for.
const POLL: Duration = Duration::from_millis(100);
const LONGEST_DECODE: Duration = Duration::from_secs(5);

pub struct GameSound {
    mixer: SharedMixer,
    /// It has the game's sounds parsed, so there is none until the game is known to be confined.
    speaker: Option<Speaker>,
    assets_changed: Option<Instant>,
}

impl GameSound {
    pub fn new(game: &Game, confinement: Confinement, mixer: SharedMixer) -> Self {
        let mut sound = Self {
            mixer,
            speaker: None,
            assets_changed: None,
        };
        if confinement != Confinement::Required {
            sound.allow(game);
        }
        sound
    }

    /// Says that the game's files may be parsed.
    pub fn allow(&mut self, game: &Game) {
        self.speaker
            .get_or_insert_with(|| Speaker::new(game.package.sounds(), self.mixer.clone(), false));
    }

    pub fn declare(&mut self, soundscape: Soundscape) {
        if let Some(speaker) = &mut self.speaker {
            speaker.declare(soundscape);
        }
    }

    pub fn play(&mut self, cue: Cue, now: Instant) {
        if let Some(speaker) = &mut self.speaker {
            speaker.play(cue, now);
        }
    }

    /// Says that these paths within the asset folder have changed.
    pub fn refresh(&mut self, paths: Vec<String>, now: Instant) {
        self.assets_changed = Some(now);
        if let Some(speaker) = &self.speaker {
            speaker.refresh(paths);
        }
    }

    /// Brings the mixer up to date. Call it on every frame. `rate` is the game's seconds in one of real time.
    pub fn update(&mut self, paused: bool, rate: f32, now: Instant) -> Vec<SoundEvent> {
        self.mixer.set_paused(paused);
        self.speaker
            .as_mut()
            .map(|speaker| speaker.update(rate, now))
            .unwrap_or_default()
    }

    /// How long it can do without an [`update`](Self::update).
    pub fn idle_time(&self, now: Instant) -> Duration {
        if self
            .assets_changed
            .is_some_and(|since| now < since + LONGEST_DECODE)
        {
            POLL
        } else {
            Duration::MAX
        }
    }
}
