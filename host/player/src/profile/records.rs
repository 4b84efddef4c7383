//! How much each game has been played, and how well.

use super::document::Format;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Records {
    format: Format,
    pub games: BTreeMap<String, Record>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// Time played, without pauses.
    pub seconds: u64,
    /// The highest score that the game has reported.
    pub best: Option<i64>,
    /// In milliseconds since 1970. Zero is never.
    pub last_played: u64,
}
