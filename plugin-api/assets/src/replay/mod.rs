//! Replays: how a run began and the input of each tick, which is enough to play it again.

mod file;
mod inputs;

pub use inputs::{Inputs, follow};

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The newest version of the file format that this host reads.
pub const FORMAT: u32 = 2;
/// The largest replay file, in bytes.
pub const MAX_BYTES: u64 = 128 << 20;
/// The longest replay: a day of play.
pub const MAX_TICKS: u64 = 24 * 60 * 60 * 60;
/// How many ticks a recording leaves between two checkpoints.
pub const CHECKPOINT_SPACING: u64 = 300;

/// A run of one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The game's id.
    pub game: String,
    /// Seeds the game's generator.
    pub seed: u64,
    /// The language that a game with translations was played in. With none it is the game's default.
    pub language: Option<String>,
    /// The saves that the game started with.
    pub saves: BTreeMap<String, Vec<u8>>,
    /// A state to start from, in place of the seed and the saves.
    pub snapshot: Option<Vec<u8>>,
    /// Each tick's input.
    pub inputs: Inputs,
    /// The hash that the state had after some numbers of ticks.
    pub checkpoints: BTreeMap<u64, u64>,
}
