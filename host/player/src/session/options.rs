//! How a session begins.

use super::{Persistence, Run};
use crate::runtime::{Confinement, Saves};
use jamjack_assets::replay::Replay;
use serde::{Deserialize, Serialize};
use std::hash::{BuildHasher, RandomState};
use web_time::SystemTime;

#[derive(Clone, Serialize, Deserialize)]
pub struct Options {
    pub seed: u64,
    /// Whether a restart uses the same seed again.
    pub fixed_seed: bool,
    pub saves: Saves,
    /// A run to continue.
    pub resume: Option<Run>,
    /// Gives the start and the input, in place of all the above. Live input follows its end.
    pub replay: Option<Replay>,
    pub persistence: Persistence,
    /// Whether the whole run is kept for [`Session::replay`](super::Session::replay).
    pub record: bool,
    pub confinement: Confinement,
    /// For `dev`: a debugger may attach, and a rewind may pass a save.
    pub developer: bool,
    /// The player's languages, best first, with commas between them.
    pub language: String,
}

impl Options {
    /// A new game that has no saves, and stores nothing.
    pub fn new(confinement: Confinement, seed: Option<u64>) -> Self {
        Self {
            seed: seed.unwrap_or_else(fresh_seed),
            fixed_seed: seed.is_some(),
            saves: Saves::new(),
            resume: None,
            replay: None,
            persistence: Persistence::Nothing,
            record: false,
            confinement,
            developer: false,
            language: String::new(),
        }
    }

    pub(super) fn start_as_replay_does(&mut self) {
        if let Some(replay) = &self.replay {
            self.seed = replay.seed;
            self.fixed_seed = true;
            self.language = replay.language.clone().unwrap_or_default();
            self.saves = replay.saves.clone();
            self.resume = replay
                .snapshot
                .as_deref()
                .map(|state| Run::from_snapshot(state.into()));
        }
    }

    /// For a new game, in place of the run or the replay that it began with.
    pub fn start_afresh(&mut self) {
        if !self.fixed_seed {
            self.seed = fresh_seed();
        }
        self.resume = None;
        self.replay = None;
    }
}

/// Short enough to read out to a friend. It mixes the time in, as not every platform seeds its hashers.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(SystemTime::now()) % 1_000_000_000
}
