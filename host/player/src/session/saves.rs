//! A session's saves, which no rewind takes back, and how they stand to its history.

use crate::runtime::Saves;
use jamjack_abi::command::{MAX_SAVED_BYTES, MAX_SAVES};
use std::collections::HashSet;

/// The most names that one session may store under. A commit holds each, even once it is deleted.
const MAX_NAMES: usize = 16 * MAX_SAVES;

/// The game's saves are at their limit.
pub struct Full;

#[derive(Default)]
pub struct SaveBook {
    latest: Saves,
    /// What has changed since the last commit. Empty bytes delete.
    changes: Saves,
    names: HashSet<String>,
    /// The tick of the last change. A player's rewind stops there.
    pub last_change: u64,
    /// The first tick whose state holds a copy of the saves as they are now.
    pub agree_from: u64,
    /// Whether the game has said that it cannot read one of them.
    pub has_unreadable: bool,
}

impl SaveBook {
    pub fn new(latest: Saves) -> Self {
        Self {
            latest,
            ..Self::default()
        }
    }

    pub fn latest(&self) -> &Saves {
        &self.latest
    }

    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    pub fn take_changes(&mut self) -> Saves {
        std::mem::take(&mut self.changes)
    }

    /// For a game that starts again from tick 0.
    pub fn begin(&mut self) {
        self.last_change = 0;
        self.agree_from = 0;
    }

    /// Stores a value, or deletes it if there are no bytes.
    pub fn store(&mut self, name: &str, bytes: &[u8], tick: u64) -> Result<(), Full> {
        if !bytes.is_empty() {
            self.check_room(name, bytes)?;
            self.names.insert(name.into());
            self.latest.insert(name.into(), bytes.into());
        } else if self.latest.remove(name).is_none() {
            return Ok(());
        }
        self.changes.insert(name.into(), bytes.into());
        self.last_change = tick;
        self.agree_from = tick;
        Ok(())
    }

    fn check_room(&self, name: &str, bytes: &[u8]) -> Result<(), Full> {
        let others = self.latest.iter().filter(|(other, _)| *other != name);
        let taken: usize = others
            .clone()
            .map(|(name, bytes)| name.len() + bytes.len())
            .sum();
        let fits =
            others.count() < MAX_SAVES && taken + name.len() + bytes.len() <= MAX_SAVED_BYTES;
        let is_named = self.names.len() < MAX_NAMES || self.names.contains(name);
        if fits && is_named { Ok(()) } else { Err(Full) }
    }
}
