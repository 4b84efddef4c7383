//! One game's progress while it is open: what it is now, and what has to be backed up before that is written.

use super::backups::Reason;
use super::store::Stored;
use crate::session::{BuildId, Commit, Run};
use jamjack_api::embed::snapshot;
use std::sync::Arc;

pub struct Ledger {
    pub stored: Stored,
    /// Oldest first.
    pub backups: Vec<(Reason, Stored)>,
    /// Whether `stored` has changed since a write of it began.
    pub changed: bool,
}

impl Ledger {
    pub fn new(stored: Stored) -> Self {
        Self {
            stored,
            backups: Vec::new(),
            changed: false,
        }
    }

    /// Takes in what a session has to store. With `watch_builds`, it backs up what another build wrote.
    pub fn commit(&mut self, commit: Commit, watch_builds: bool) {
        if watch_builds && self.is_from_other_than(commit.build) {
            self.back_up(Reason::Update);
        } else if (commit.is_new_run || commit.run.is_none()) && self.stored.run.is_some() {
            self.back_up(Reason::NewGame);
        }
        if !commit.changes.is_empty() {
            commit.apply_to(Arc::make_mut(&mut self.stored.saves));
        }
        self.stored.build = commit.build;
        self.stored.run = commit.run;
        self.changed = true;
    }

    fn is_from_other_than(&self, build: BuildId) -> bool {
        let Stored { saves, run, .. } = &self.stored;
        (!saves.is_empty() && self.stored.build != build)
            || run.as_ref().is_some_and(|run| run.build != build)
    }

    pub fn back_up(&mut self, reason: Reason) {
        self.push_backup(reason, self.stored.clone());
    }

    fn push_backup(&mut self, reason: Reason, backup: Stored) {
        if !backup.saves.is_empty() || backup.run.is_some() {
            self.backups.push((reason, backup));
            self.changed = true;
        }
    }

    /// Leaves nothing to continue, because the game has quit.
    pub fn end_run(&mut self) {
        if self.stored.run.is_some() {
            self.back_up(Reason::Quit);
            self.stored.run = None;
        }
    }

    /// Moves a run that does not match the saves into a backup, with the saves that it does match.
    pub fn set_run_aside(&mut self) {
        let Some(run) = self.stored.run.take() else {
            return;
        };
        let saves =
            snapshot::saves(&run.snapshot).map_or_else(|| self.stored.saves.clone(), Arc::new);
        let build = run.build;
        let run = Some(Run {
            inputs: Vec::new(),
            ..run
        });
        self.push_backup(Reason::Outdated, Stored { saves, build, run });
    }

    pub fn replace(&mut self, stored: Stored) {
        self.back_up(Reason::BroughtBack);
        self.stored = stored;
        self.changed = true;
    }
}
