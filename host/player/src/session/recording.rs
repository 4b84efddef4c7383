//! Playing a replay into a session, and getting one out.

use super::history::Checkpoint;
use super::{Event, Session};
use crate::runtime::{Call, Fault, Saves};
use jamjack_abi::input::InputFrame;
use jamjack_abi::tables::form;
use jamjack_api::embed::snapshot;
use jamjack_assets::replay::{CHECKPOINT_SPACING, Replay};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The last moment from which input alone explains the present.
#[derive(Default)]
pub(super) struct Recording {
    tick: u64,
    seed: u64,
    saves: Saves,
    state: Option<Arc<[u8]>>,
    /// State hashes, by the session's tick.
    hashes: BTreeMap<u64, u64>,
}

impl Recording {
    pub fn from_seed(seed: u64, saves: Saves) -> Self {
        Self {
            seed,
            saves,
            ..Self::default()
        }
    }

    pub fn from_checkpoint(checkpoint: &Checkpoint) -> Self {
        Self {
            tick: checkpoint.tick,
            state: Some(checkpoint.state.clone()),
            ..Self::default()
        }
    }

    pub fn truncate(&mut self, tick: u64) {
        self.hashes.split_off(&(tick + 1));
    }
}

impl Session {
    /// The longest replay that leads to the present tick on the present build.
    pub fn replay(&self) -> Replay {
        let fallback;
        let mut origin = &self.time.recording;
        if !(self.time.history.journal_start()..=self.time.tick).contains(&origin.tick) {
            let past = self
                .time
                .history
                .checkpoints()
                .iter()
                .filter(|checkpoint| checkpoint.tick <= self.time.tick);
            let start = past
                .clone()
                .rfind(|checkpoint| checkpoint.forced)
                .or(past.into_iter().next());
            fallback = start.map_or(
                Recording {
                    tick: self.time.tick,
                    ..Recording::default()
                },
                Recording::from_checkpoint,
            );
            origin = &fallback;
        }
        let hashes = origin.hashes.range(origin.tick..=self.time.tick);
        let store = self.engine.store.borrow();
        let generation = self
            .time
            .history
            .before(self.time.tick)
            .map_or(store.generation(), |last| last.build.assets);
        Replay {
            game: self.manifest.id.clone(),
            language: store
                .languages(generation)
                .map(|languages| languages.chosen),
            seed: origin.seed,
            saves: origin.saves.clone(),
            snapshot: origin.state.as_deref().map(Vec::from),
            inputs: self
                .time
                .history
                .inputs(origin.tick, self.time.tick)
                .collect(),
            checkpoints: hashes
                .map(|(tick, &hash)| (tick - origin.tick, hash))
                .collect(),
        }
    }

    /// As [`replay`](Self::replay), with a checkpoint on its last tick.
    pub fn finished_replay(&mut self) -> Replay {
        if let Some(hash) = self.state_hash() {
            self.time.recording.hashes.insert(self.time.tick, hash);
        }
        self.replay()
    }

    /// Equal for two runs that are in the same state.
    pub fn state_hash(&mut self) -> Option<u64> {
        self.attempt_running(Self::hash)
    }

    fn hash(&mut self) -> Result<u64, Fault> {
        Ok(snapshot::hash(
            &self.call(&Call::Snapshot(form::FINGERPRINT))?.bytes,
        ))
    }

    /// The length of the replay that is supplying the input, if one is.
    pub fn replaying(&self) -> Option<u64> {
        Some(self.options.replay.as_ref()?.inputs.len()).filter(|&length| self.time.tick < length)
    }

    pub(super) fn replayed_input(&self) -> Option<InputFrame> {
        self.options
            .replay
            .as_ref()?
            .inputs
            .get(self.time.tick)
            .copied()
    }

    /// After a tick: notes its hash for a recording, and compares it with a replay's.
    pub(super) fn check_replay(&mut self) -> Result<(), Fault> {
        let expected = self
            .options
            .replay
            .as_ref()
            .and_then(|replay| replay.checkpoints.get(&self.time.tick))
            .copied();
        let wanted = self.options.record && self.time.tick.is_multiple_of(CHECKPOINT_SPACING);
        if !wanted && expected.is_none() {
            return Ok(());
        }
        let hash = self.hash()?;
        if wanted {
            self.time.recording.hashes.insert(self.time.tick, hash);
        }
        if expected.is_some_and(|expected| expected != hash) {
            // Only the first divergence means anything.
            self.options
                .replay
                .iter_mut()
                .for_each(|replay| replay.checkpoints.clear());
            self.emit(Event::Diverged(self.time.tick));
        }
        Ok(())
    }
}
