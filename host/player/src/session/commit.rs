//! Hands a session's saves and its run over to be stored, always together, and continues a stored run.

use super::commands::CommandFilter;
use super::engine::Build;
use super::history::Checkpoint;
use super::travel::TICKS_PER_CALL;
use super::{Event, Session};
use crate::runtime::{Call, Fault, Saves};
use jamjack_abi::input::InputFrame;
use jamjack_api::TICKS_PER_SECOND;
use jamjack_api::embed::snapshot;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A state of up to this size takes a fraction of a millisecond to capture, so each commit does.
const SMALL_STATE: usize = 256 << 10;
/// A larger one is handed over at no more than this rate. In between, a commit holds the input since.
const SNAPSHOT_BYTES_PER_SECOND: u64 = 2 << 20;
/// How far before a fault a player goes on from.
const BEFORE_FAULT_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;

/// Tells one build of a game, with its assets, from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BuildId(pub u64);

impl BuildId {
    /// For what was stored without one.
    pub const UNKNOWN: Self = Self(0);
}

/// A moment of play: a snapshot, and the input that leads on from it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    #[serde(with = "super::wire::snapshot")]
    pub snapshot: Arc<[u8]>,
    pub inputs: Vec<InputFrame>,
    /// The one on which that input leads there.
    pub build: BuildId,
}

impl Run {
    pub fn from_snapshot(snapshot: Arc<[u8]>) -> Self {
        Self {
            snapshot,
            inputs: Vec::new(),
            build: BuildId::UNKNOWN,
        }
    }
}

/// Saves that have changed, and a run that is no older than they are.
#[derive(Serialize, Deserialize)]
pub struct Commit {
    /// Empty bytes delete.
    pub changes: Saves,
    pub run: Option<Run>,
    pub build: BuildId,
    /// Whether it is the first of a run that does not continue the stored one.
    pub is_new_run: bool,
}

impl Commit {
    pub fn apply_to(&self, saves: &mut Saves) {
        for (name, bytes) in &self.changes {
            if bytes.is_empty() {
                saves.remove(name);
            } else {
                saves.insert(name.clone(), bytes.clone());
            }
        }
    }
}

/// What a session commits.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Persistence {
    Nothing,
    Saves,
    SavesAndRun,
}

/// What the next commit needs to know of the earlier ones.
#[derive(Default)]
pub(super) struct Committed {
    /// The one whose snapshot was handed over last.
    base: Option<Checkpoint>,
    /// The tick on which that first was.
    base_since: u64,
    pub is_new_run: bool,
    build_id: Option<(Build, BuildId)>,
}

impl Committed {
    /// Says that input alone no longer leads from any checkpoint at or after `tick` to the present.
    pub fn forget_from(&mut self, tick: u64) {
        self.base.take_if(|base| base.tick >= tick);
    }
}

impl Session {
    /// Commits the present moment, at a cost that does not grow with the state.
    pub fn commit(&mut self) {
        self.commit_with(self.costs.snapshot_bytes <= SMALL_STATE);
    }

    /// Commits a snapshot of the present moment, or of one a little before a fault, as the run is to stop.
    pub fn commit_last(&mut self) {
        if self.fault.is_some() && self.options.persistence == Persistence::SavesAndRun {
            self.go_back();
        }
        self.commit_with(true);
    }

    /// Commits if the game has stored anything. Call it before a tick's news is handed over.
    pub fn commit_saves(&mut self) {
        if self.saves.has_changes() {
            self.commit();
        }
    }

    /// Goes to a few seconds before the present.
    pub fn go_back(&mut self) {
        self.seek(self.time.tick.saturating_sub(BEFORE_FAULT_TICKS));
    }

    /// With `capture`, it takes a snapshot of the present, whatever that costs.
    pub(super) fn commit_with(&mut self, capture: bool) {
        let run = match self.options.persistence {
            Persistence::SavesAndRun => self.run(capture),
            Persistence::Saves => None,
            Persistence::Nothing => return,
        };
        let changes = self.saves.take_changes();
        if run.is_some() || !changes.is_empty() {
            let is_new_run = std::mem::take(&mut self.time.committed.is_new_run);
            let build = self.build_id();
            self.emit(Event::Commit(Commit {
                changes,
                run,
                build,
                is_new_run,
            }));
        }
    }

    /// The present as a run, unless the game never started.
    fn run(&mut self, capture: bool) -> Option<Run> {
        self.time.history.start()?;
        if let Some(exit) = self.time.looping.exit() {
            return Some(Run {
                build: self.build_id(),
                ..Run::from_snapshot(exit)
            });
        }
        let present = self.engine.build().ok()?;
        let is_other_builds = self
            .time
            .history
            .before(self.time.tick)
            .is_none_or(|last| last.build != present);
        let captured = (capture || is_other_builds)
            .then(|| self.attempt_running(|session| session.capture(false)));
        let tick = match self.fault {
            Some(_) => self
                .time
                .tick
                .saturating_sub(BEFORE_FAULT_TICKS)
                .max(self.reach().0),
            None => self.time.tick,
        };
        let base = captured.flatten().or_else(|| self.base_for(tick))?;
        let inputs = self.time.history.inputs(base.tick, tick).collect();
        let snapshot = base.state.clone();
        if !self
            .time
            .committed
            .base
            .as_ref()
            .is_some_and(|last| Arc::ptr_eq(&last.state, &snapshot))
        {
            self.time.committed.base_since = tick;
        }
        self.time.committed.base = Some(base);
        Some(Run {
            snapshot,
            inputs,
            build: self.build_id(),
        })
    }

    /// The checkpoint that was handed over last, for as long as input leads from it to `tick` and another
    /// would be too soon. Otherwise the latest in the history.
    fn base_for(&self, tick: u64) -> Option<Checkpoint> {
        let serves = |base: &&Checkpoint| {
            let too_soon =
                base.state.len() as u64 * u64::from(TICKS_PER_SECOND) / SNAPSHOT_BYTES_PER_SECOND;
            let interrupts =
                |later: &Checkpoint| later.forced && (base.tick + 1..=tick).contains(&later.tick);
            (self.time.history.journal_start()..=tick).contains(&base.tick)
                && tick.saturating_sub(self.time.committed.base_since) < too_soon
                && !self.time.history.checkpoints().iter().any(interrupts)
        };
        self.time
            .committed
            .base
            .as_ref()
            .filter(serves)
            .or(self.time.history.before(tick))
            .cloned()
    }

    fn build_id(&mut self) -> BuildId {
        let Ok(build) = self.engine.build() else {
            return BuildId::UNKNOWN;
        };
        self.time
            .committed
            .build_id
            .take_if(|(known, _)| *known != build);
        let identify = || (build.clone(), BuildId(build.code.fingerprint()));
        self.time.committed.build_id.get_or_insert_with(identify).1
    }

    /// Gives the runner a run's state. Returns whether that can go on, which it cannot if the copy of the
    /// saves in it differs from the saves: it would store its older progress over them.
    pub(super) fn continue_run(&mut self, run: &Run) -> Result<bool, Fault> {
        let migration = self.restore(&run.snapshot)?;
        // On another build the same input leads somewhere else, so then the run goes on from its snapshot.
        if !run.inputs.is_empty() && run.build == self.build_id() {
            for inputs in run.inputs.chunks(TICKS_PER_CALL as usize) {
                let done = self.engine.running()?.call_quietly(&Call::Step {
                    inputs: inputs.into(),
                    draw: None,
                })?;
                self.apply_commands(done.commands, CommandFilter::Declared);
            }
        }
        let mut checkpoint = self.capture(true)?;
        let own_saves = snapshot::saves(&checkpoint.state);
        if self.options.replay.is_none() && own_saves.as_ref() != Some(self.saves.latest()) {
            if self.options.persistence == Persistence::SavesAndRun && own_saves.is_some() {
                return Ok(false);
            }
            self.call(&Call::ReplaceSaves(self.saves.latest().clone()))?;
            checkpoint = self.capture(true)?;
        }
        self.emit_losses(migration);
        self.branch_at(checkpoint);
        Ok(true)
    }
}
