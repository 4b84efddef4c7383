//! Plays a game as fast as it goes, with no window, sound device or storage, and sums up how that went.

use crate::assets::{SoundBank, SoundEvent};
use crate::audio::{SharedMixer, Speaker};
use crate::input::{Bindings, KeyLabels};
use crate::printable::printable;
use crate::runtime::View;
use crate::session::{Event, Migration, Session};
use jamjack_abi::input::InputFrame;
use jamjack_assets::manifest::Manifest;
use jamjack_assets::replay::Replay;
use jamjack_render::{Frame, Uploads};
use jamjack_sound::Mixer;
use parking_lot::Mutex;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::Arc;
use web_time::Instant;

/// A session that draws on every tick, and what has come of it.
pub struct HeadlessRun {
    pub session: Session,
    /// The mistakes that the window would have shown.
    pub problems: Vec<String>,
    pub score: Option<i64>,
    pub diverged_at: Option<u64>,
    pub crash_replay: Option<Box<Replay>>,
    /// Those that no scene has been given yet, and the last frame.
    pub uploads: Uploads,
    pub frame: Frame,
    pub view: View,
    /// Takes what the game prints, and each problem.
    print: fn(&str),
    speaker: Speaker,
    listening: bool,
    /// How many ticks took each number of microseconds.
    tick_times: BTreeMap<u128, u64>,
}

impl HeadlessRun {
    /// It draws at `scale` times the logical size. Sounds are always decoded, and played if there is a `mixer`.
    pub fn new(
        session: Session,
        game: &Manifest,
        scale: u32,
        sounds: SoundBank,
        mixer: Option<SharedMixer>,
        print: fn(&str),
    ) -> Self {
        let (bindings, mistakes) = Bindings::new(&game.all_actions());
        let resolution = if game.pixel_art { 1.0 } else { scale as f32 };
        let mut run = Self {
            session,
            problems: Vec::new(),
            score: None,
            diverged_at: None,
            crash_replay: None,
            uploads: Uploads::default(),
            frame: Frame::default(),
            view: View {
                resolution,
                shake: 1.0,
                flash: 1.0,
                bindings: bindings.prompts(false, &KeyLabels::default()),
            },
            print,
            listening: mixer.is_some(),
            speaker: Speaker::new(
                sounds,
                mixer.unwrap_or_else(|| Arc::new(Mutex::new(Mixer::new()))),
                true,
            ),
            tick_times: BTreeMap::new(),
        };
        mistakes.iter().for_each(|mistake| run.problem(mistake));
        run.session.draw(&run.view);
        run.take_updates();
        run
    }

    pub fn step(&mut self, input: &InputFrame) {
        self.session.step(input, Some(&self.view));
        let costs = self.session.costs();
        *self
            .tick_times
            .entry((costs.update + costs.draw).as_micros())
            .or_default() += 1;
        self.session.after_frame();
        self.take_updates();
    }

    /// Takes in the session's updates. Call it after using the session directly.
    pub fn take_updates(&mut self) {
        let updates = self.session.take_updates();
        self.uploads.append(updates.uploads);
        self.frame = updates.frame.unwrap_or(std::mem::take(&mut self.frame));
        for (_, event) in updates.events {
            match event {
                Event::Output(text) => (self.print)(&text),
                Event::Problem(message) => self.problem(&message),
                Event::Migrated(Migration { reset, .. }) if !reset.is_empty() => self.problem(
                    &format!("the snapshot's {} no longer fit", reset.join(", ")),
                ),
                Event::Play(cue) if self.listening => self.speaker.play(cue, Instant::now()),
                Event::Play(cue) => self.speaker.load(&cue.name),
                Event::Score(score) => self.score = self.score.max(Some(score)),
                Event::Diverged(tick) => self.diverged_at = Some(tick),
                Event::Faulted { replay, .. } => self.crash_replay = replay,
                _ => {}
            }
        }
        match updates.soundscape {
            Some(soundscape) if self.listening => self.speaker.declare(soundscape),
            Some(soundscape) => soundscape
                .sounds()
                .for_each(|cue| self.speaker.load(&cue.name)),
            None => {}
        }
        for event in self.speaker.update(1.0, Instant::now()) {
            if let SoundEvent::Broken(error) = event {
                self.problem(&error.to_string());
            }
        }
    }

    fn problem(&mut self, message: &str) {
        let message = printable(message);
        (self.print)(&format!("warning: {message}\n"));
        self.problems.push(message);
    }

    /// The milliseconds within which this share of the ticks updated and drew.
    fn tick_ms(&self, share: f64) -> f64 {
        let wanted = (self.tick_times.values().sum::<u64>() as f64 * share).ceil() as u64;
        let mut seen = 0;
        let reached = self.tick_times.iter().find(|(_, count)| {
            seen += **count;
            seen >= wanted
        });
        reached.map_or(0.0, |(&micros, _)| micros as f64 / 1000.0)
    }

    /// What `jamjack run` prints. `hash` is that of the last state.
    pub fn summary(&self, game: &Manifest, seed: u64, hash: Option<u64>, engine: &str) -> Value {
        json!({
            "game": game.id,
            "ticks": self.session.tick(),
            "seed": seed,
            "engine": engine,
            "state_hash": hash.map(|hash| format!("{hash:016x}")),
            "tick_ms_median": self.tick_ms(0.5),
            "tick_ms_p99": self.tick_ms(0.99),
            "tick_ms_max": self.tick_ms(1.0),
            "score": self.score,
            "problems": self.problems,
            "diverged_at": self.diverged_at,
        })
    }
}
