//! How much each game has been played, and how well.

use super::document::Format;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::SystemTime;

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
    /// As [`now`] gives it. Zero is never.
    pub last_played: u64,
}

/// Milliseconds since 1970.
pub fn now() -> u64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0, |since| since.as_millis() as u64)
}
