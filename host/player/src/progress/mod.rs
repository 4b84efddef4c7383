//! What the player has earned in each game: its saves, and the run that Continue goes on with.
//!
//! The two are only ever stored together, since a run holds its own copy of what has been saved, and an
//! older one would store that over the saves. One window at a time has a game's progress. Whatever
//! replaces it leaves a backup first.

mod backups;
mod format;
mod ledger;
mod sealed;
mod slot;
mod store;
mod transfer;

pub use backups::{Backup, Reason};
pub use format::parse_saves;
pub use slot::Slot;
pub use store::{MAX_FILE_BYTES, Stored};
pub use transfer::{EXPORT_EXTENSION, import};

use crate::session::Commit;
use crate::storage::WRITE_POLL;
use crate::storage::{Lock, Storage, Writer};
use anyhow::{Result, bail};
use backups::Source;
use ledger::Ledger;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use store::Store;
use web_time::Instant;

/// Starts each message that says so.
pub const CANNOT_SAVE: &str = "Progress cannot be saved";
/// A game that saves on every tick causes a write only this often.
const WRITE_SPACING: Duration = Duration::from_millis(250);
/// And large saves less often still, so that no game wears the disk faster than this.
const SAVED_BYTES_PER_SECOND: f32 = 1e6;
const RETRY_SPACING: Duration = Duration::from_secs(2);

/// Another window is playing the game.
pub struct InUse;

/// What came of a write.
struct Written {
    store: Store,
    /// Those that it could not write.
    backups: Vec<(Reason, Stored)>,
    result: Result<()>,
}

/// A game that is being played, or whose last write is not done.
struct OpenGame {
    slot: Slot,
    ledger: Ledger,
    store: Store,
    /// None where the storage cannot be written.
    _lock: Option<Lock>,
    playing: bool,
    writing: Option<Receiver<Written>>,
    next_write: Option<Instant>,
    /// Why the last write failed, if it did.
    failure: Option<String>,
}

pub struct Progress {
    storage: Arc<dyn Storage>,
    writer: Rc<dyn Writer>,
    open: Vec<OpenGame>,
    /// See [`Storage::failure`].
    storage_failure: Option<String>,
    warnings: Vec<String>,
}

impl Progress {
    pub fn new(storage: Arc<dyn Storage>, writer: Rc<dyn Writer>) -> Self {
        Self {
            storage,
            writer,
            open: Vec::new(),
            storage_failure: None,
            warnings: Vec::new(),
        }
    }

    fn find(&self, slot: &Slot) -> Option<&OpenGame> {
        self.open.iter().find(|game| game.slot == *slot)
    }

    fn change(&mut self, slot: &Slot, change: impl FnOnce(&mut OpenGame)) {
        self.open
            .iter_mut()
            .find(|game| game.slot == *slot)
            .map(change);
    }

    /// Whether there is a run to continue.
    pub fn has_run(&self, slot: &Slot) -> bool {
        match self.find(slot) {
            Some(game) => game.ledger.stored.run.is_some(),
            None => self.storage.contains(&slot.files().run),
        }
    }

    /// Takes a game's progress for this window, until [`close`](Self::close).
    pub fn open(&mut self, slot: &Slot) -> Result<(), InUse> {
        if self.find(slot).is_none() {
            let lock = self.storage.try_lock(&slot.lock());
            let lock = lock.map_or(Ok(None), |taken| taken.map(Some).ok_or(InUse))?;
            let (store, stored) = Store::open(&*self.storage, slot.clone(), &mut self.warnings);
            self.open.push(OpenGame {
                slot: slot.clone(),
                ledger: Ledger::new(stored),
                store,
                _lock: lock,
                playing: true,
                writing: None,
                next_write: None,
                failure: None,
            });
        }
        self.change(slot, |game| game.playing = true);
        Ok(())
    }

    /// The progress of a game that is open.
    pub fn stored(&self, slot: &Slot) -> Stored {
        self.find(slot)
            .map(|game| game.ledger.stored.clone())
            .unwrap_or_default()
    }

    pub fn commit(&mut self, slot: &Slot, commit: Commit) {
        // Under `dev`, every reload is another build.
        self.change(slot, |game| game.ledger.commit(commit, !slot.developer));
    }

    /// Makes a backup, because the game cannot read all of its saves.
    pub fn back_up_unreadable(&mut self, slot: &Slot) {
        self.change(slot, |game| game.ledger.back_up(Reason::Unreadable));
    }

    /// Moves the run into a backup, because it does not match the saves.
    pub fn set_run_aside(&mut self, slot: &Slot) {
        self.change(slot, |game| game.ledger.set_run_aside());
    }

    /// Moves the run into a backup, because the game has quit.
    pub fn end_run(&mut self, slot: &Slot) {
        self.change(slot, |game| game.ledger.end_run());
    }

    /// Lets other windows have the game, once all of its progress is written.
    pub fn close(&mut self, slot: &Slot) {
        self.change(slot, |game| {
            game.playing = false;
            game.next_write = None;
        });
    }

    /// The progress of other games that claim this one's id, the newest first.
    pub fn other_versions(&self, key: &str) -> Vec<Backup> {
        backups::other_versions(&*self.storage, key)
    }

    /// All that can be brought back for a game, the newest first.
    pub fn backups(&mut self, slot: &Slot, now: Instant) -> Vec<Backup> {
        self.flush(now);
        let mut all = backups::list(&*self.storage, slot);
        if !slot.developer {
            all.extend(self.other_versions(&slot.key));
        }
        all
    }

    /// Puts a backup in the place of an open game's progress, which becomes a backup itself.
    pub fn bring_back(&mut self, slot: &Slot, backup: &Backup) -> Result<()> {
        let stored = match &backup.source {
            Source::Files(files) => store::read_whole(&*self.storage, files)?,
            Source::Loaded(stored) => stored.clone(),
        };
        self.change(slot, |game| game.ledger.replace(stored));
        Ok(())
    }

    /// The progress of the game with this id, as a file for [`import`].
    pub fn export(&self, slot: &Slot, id: &str) -> Result<Vec<u8>> {
        let files = slot.files();
        let stored = match self.find(slot) {
            Some(game) => game.ledger.stored.clone(),
            None if self.storage.contains(&files.saves) || self.storage.contains(&files.run) => {
                store::read_whole(&*self.storage, &files)?
            }
            None => bail!("There is no progress to export yet"),
        };
        Ok(transfer::export(id, &stored))
    }

    /// Why progress is not reaching the storage, for as long as it is not.
    pub fn failure(&self) -> Option<&str> {
        self.open
            .iter()
            .find_map(|game| game.failure.as_deref())
            .or(self.storage_failure.as_deref())
    }

    /// Starts the writes that are due, and returns what the player should be told.
    pub fn poll(&mut self, now: Instant) -> Vec<String> {
        for game in &mut self.open {
            self.warnings.extend(game.collect(now));
            if game.next_write.is_none_or(|due| due <= now) {
                game.write(&*self.writer);
            }
        }
        self.warnings.extend(follow_failure(
            &mut self.storage_failure,
            self.storage.failure(),
        ));
        self.open
            .retain(|game| game.playing || game.ledger.changed || game.writing.is_some());
        std::mem::take(&mut self.warnings)
    }

    /// How long it can do without a [`poll`](Self::poll).
    pub fn idle_time(&self, now: Instant) -> Duration {
        let wait = |game: &OpenGame| match game.next_write {
            _ if game.writing.is_some() => WRITE_POLL,
            _ if !game.ledger.changed => Duration::MAX,
            due => due.unwrap_or(now).saturating_duration_since(now),
        };
        self.open.iter().map(wait).min().unwrap_or(Duration::MAX)
    }

    fn flush(&mut self, now: Instant) {
        for game in &mut self.open {
            self.writer.flush();
            self.warnings.extend(game.collect(now));
            game.write(&*self.writer);
            self.writer.flush();
            self.warnings.extend(game.collect(now));
        }
    }

    /// Writes everything, and waits for that.
    pub fn finish(&mut self, now: Instant) -> Result<()> {
        self.flush(now);
        if let Some(cause) = self.failure() {
            bail!("the latest progress could not be saved: {cause}. What was saved before is safe");
        }
        Ok(())
    }
}

impl OpenGame {
    /// Starts a write, if there is something new and none is under way.
    fn write(&mut self, writer: &dyn Writer) {
        if self.writing.is_some() || !std::mem::take(&mut self.ledger.changed) {
            return;
        }
        let (done, writing) = channel();
        let mut store = self.store.clone();
        let mut backups = std::mem::take(&mut self.ledger.backups);
        let stored = self.ledger.stored.clone();
        let slot = self.slot.clone();
        writer.push(Box::new(move |storage| {
            let backs_up = !backups.is_empty();
            let result = store.write(storage, &mut backups, &stored);
            // Only now, since one of them may be what has just been brought back.
            if backs_up && result.is_ok() {
                _ = backups::prune(storage, &slot);
            }
            _ = done.send(Written {
                store,
                backups,
                result,
            });
        }));
        self.writing = Some(writing);
    }

    /// Takes in a write that has ended, and returns what the player should be told of it.
    fn collect(&mut self, now: Instant) -> Option<String> {
        let Written {
            store,
            backups,
            result,
        } = self.writing.as_ref()?.try_recv().ok()?;
        self.writing = None;
        self.store = store;
        self.ledger.backups.splice(..0, backups);
        let failure = result.err().map(|error| format!("{error:#}"));
        let bytes: usize = self.ledger.stored.saves.values().map(Vec::len).sum();
        let wear = Duration::from_secs_f32(bytes as f32 / SAVED_BYTES_PER_SECOND);
        self.next_write = match failure {
            Some(_) => Some(now + RETRY_SPACING.max(wear)),
            None => self.playing.then(|| now + WRITE_SPACING.max(wear)),
        };
        self.ledger.changed |= failure.is_some();
        follow_failure(&mut self.failure, failure)
    }
}

/// Notes why writes are failing now, and returns what to tell the player if they have begun or ceased to.
fn follow_failure(known: &mut Option<String>, failure: Option<String>) -> Option<String> {
    let failed_before = std::mem::replace(known, failure).is_some();
    match known {
        Some(cause) if !failed_before => Some(format!(
            "{CANNOT_SAVE}: {cause}. Play goes on, and what was saved before is safe."
        )),
        None if failed_before => Some("Progress is being saved again.".into()),
        _ => None,
    }
}
