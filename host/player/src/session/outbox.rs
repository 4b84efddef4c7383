//! What a session has to tell whoever is running it.

use super::{Commit, Options};
use crate::printable::printable_within;
use crate::runtime::Fault;
use jamjack_assets::replay::Replay;
use jamjack_render::{Frame, Uploads};
use jamjack_sound::Mix;
use jamjack_state::Value;
use serde::{Deserialize, Serialize};
use std::time::Duration;
use web_time::Instant;

/// The most mistakes that are reported between two reloads.
const MAX_PROBLEMS: usize = 50;
const MAX_PROBLEM_LENGTH: usize = 600;

/// A sound by name, and how to play it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    pub name: String,
    pub mix: Mix,
}

/// The music and the loops that should be sounding.
pub type Soundscape = jamjack_sound::Soundscape<Cue>;

/// The paths in a state that did not survive a change to its types.
#[derive(Default, Serialize, Deserialize)]
pub struct Migration {
    /// Those whose values no longer fit.
    pub reset: Vec<String>,
    /// The fields that the types no longer have.
    pub dropped: Vec<String>,
}

/// Something that happened. All text is safe to print.
#[derive(Serialize, Deserialize)]
pub enum Event {
    /// The game began, or began again.
    Started,
    /// New code is running.
    Reloaded {
        #[serde(with = "super::wire::instant")]
        noticed: Instant,
        migration: Migration,
    },
    /// A state from another build was restored, and some of it did not survive.
    Migrated(Migration),
    /// The run to continue did not match the saves, so a new game follows.
    RunOutdated,
    /// New code could not be loaded. What was running still is.
    CodeRefused(Fault),
    /// These paths within the asset folder have changed, and these files were loaded again.
    AssetsChanged {
        paths: Vec<String>,
        reloaded: Vec<String>,
    },
    Faulted {
        fault: Fault,
        replay: Option<Box<Replay>>,
    },
    /// A replay first differed from its recording at this checkpoint.
    Diverged(u64),
    Play(Cue),
    Commit(Commit),
    UnreadableSave,
    Score(i64),
    Rumble {
        player: usize,
        strength: f32,
        seconds: f32,
    },
    Quit,
    /// What the game printed.
    Output(String),
    /// A mistake that the author should mend. It stands until `ProblemsCleared`.
    Problem(String),
    ProblemsCleared,
    /// Answers [`Request::Inspect`](super::Request::Inspect), with the time that it took.
    Inspected(
        #[serde(with = "super::wire::state_tree")] Option<Value>,
        Duration,
    ),
    /// Answers [`Request::Leave`](super::Request::Leave), in a session that records.
    Recorded(Box<Replay>),
    /// Answers [`Request::CarryOver`](super::Request::CarryOver).
    CarriedOver(Box<Options>),
}

/// Everything since it was last asked.
#[derive(Default, Serialize, Deserialize)]
pub struct Updates {
    /// Each with the tick that the game was on.
    pub events: Vec<(u64, Event)>,
    pub uploads: Uploads,
    /// The last frame drawn. Its records stay where they are until the session is next called.
    #[serde(with = "super::wire::frame")]
    pub frame: Option<Frame>,
    /// If it has changed.
    pub soundscape: Option<Soundscape>,
}

/// Gathers the updates, and leaves out what has been said before.
#[derive(Default)]
pub(super) struct Outbox {
    pub updates: Updates,
    soundscape: Soundscape,
    problems: Vec<String>,
}

impl Outbox {
    pub fn declare(&mut self, soundscape: Soundscape) {
        if soundscape != self.soundscape {
            self.updates.soundscape = Some(soundscape.clone());
            self.soundscape = soundscape;
        }
    }

    pub fn problem(&mut self, tick: u64, message: &str) {
        let message = printable_within(message, MAX_PROBLEM_LENGTH);
        if self.problems.len() < MAX_PROBLEMS && !self.problems.contains(&message) {
            self.problems.push(message.clone());
            self.updates.events.push((tick, Event::Problem(message)));
        }
    }

    pub fn clear_problems(&mut self, tick: u64) {
        self.problems.clear();
        self.updates.events.push((tick, Event::ProblemsCleared));
    }
}
