//! Copies of a game's progress, made before anything replaces it.
//!
//! Each is a file of saves and, if there was one, the run that goes with them. They are called
//! `NUMBER-REASON-DIGEST`.

use super::format::{self, Digest};
use super::slot::{Files, RUNS_FOLDER, SAVES_FOLDER, Slot};
use super::store::Stored;
use crate::storage::{Entry, Storage};
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// How many backups of one kind a game keeps. Past that, those in the middle go first.
struct Allowance {
    count: usize,
    bytes: u64,
    /// How many of the oldest stay whatever they take, since they may be from before a loss that went unseen.
    oldest: usize,
    newest: usize,
}

const FOR_SAVES: Allowance = Allowance {
    count: 100,
    bytes: 256 << 20,
    oldest: 4,
    newest: 4,
};
const FOR_RUNS: Allowance = Allowance {
    count: 20,
    bytes: 256 << 20,
    oldest: 0,
    newest: 2,
};

/// Why a backup was made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// Another build of the game was about to write.
    Update,
    /// The game could not read all of its saves.
    Unreadable,
    /// Something else had written the saves while the game was being played.
    Elsewhere,
    /// A backup was about to be brought back.
    BroughtBack,
    /// The run did not match the saves.
    Outdated,
    /// A new game was about to replace the run.
    NewGame,
    /// The game ended the run itself.
    Quit,
    /// Not a backup, but the progress of a game that has the same id under another key.
    OtherVersion,
    /// Not a backup, but progress from a file that the player chose.
    Imported,
}

const NAMES: [(Reason, &str); 7] = [
    (Reason::Update, "update"),
    (Reason::Unreadable, "unreadable"),
    (Reason::Elsewhere, "elsewhere"),
    (Reason::BroughtBack, "broughtback"),
    (Reason::Outdated, "outdated"),
    (Reason::NewGame, "newgame"),
    (Reason::Quit, "quit"),
];

impl Reason {
    /// Whether it may hold saves that are nowhere else. The others are there for their run.
    pub(super) fn guards_saves(self) -> bool {
        !matches!(self, Self::NewGame | Self::Quit)
    }
}

/// Progress that can be brought back.
#[derive(Clone)]
pub struct Backup {
    pub reason: Reason,
    /// When it was made, in milliseconds since 1970.
    pub made: u64,
    pub has_run: bool,
    pub(super) source: Source,
}

#[derive(Clone)]
pub(super) enum Source {
    Files(Files),
    Loaded(Stored),
}

/// A backup in a game's own folder.
struct Numbered {
    number: u64,
    digest: String,
    bytes: u64,
    files: Files,
    backup: Backup,
}

/// Oldest first.
fn numbered(storage: &dyn Storage, slot: &Slot) -> Vec<Numbered> {
    let folder = slot.backups();
    let entries = storage.list(&folder);
    let describe = |saves: &Entry| {
        let stem = saves.name.strip_suffix(".saves")?;
        let [number, reason, digest] = *Vec::from_iter(stem.split('-')).as_array()?;
        let &(reason, _) = NAMES.iter().find(|(_, name)| *name == reason)?;
        let run = entries
            .iter()
            .find(|run| run.name.strip_suffix(".state") == Some(stem));
        Some(Numbered {
            number: number.parse().ok()?,
            digest: digest.into(),
            bytes: saves.bytes + run.map_or(0, |run| run.bytes),
            files: files(&folder, stem),
            backup: Backup {
                reason,
                made: saves.written,
                has_run: run.is_some(),
                source: Source::Files(files(&folder, stem)),
            },
        })
    };
    let mut all: Vec<_> = entries.iter().filter_map(describe).collect();
    all.sort_by_key(|backup| backup.number);
    all
}

fn files(folder: &str, stem: &str) -> Files {
    Files {
        saves: format!("{folder}/{stem}.saves"),
        run: format!("{folder}/{stem}.state"),
    }
}

/// A game's backups, the newest first.
pub fn list(storage: &dyn Storage, slot: &Slot) -> Vec<Backup> {
    let folder = slot.saves_folder();
    let prefix = format!("{}.kept-", slot.key);
    let put_aside = storage
        .list(folder)
        .into_iter()
        .filter(|entry| entry.name.starts_with(&prefix));
    let put_aside = put_aside.map(|entry| Backup {
        reason: Reason::Unreadable,
        made: entry.written,
        has_run: false,
        source: Source::Files(Files {
            saves: format!("{folder}/{}", entry.name),
            run: format!("{folder}/{}.state", entry.name),
        }),
    });
    let own = numbered(storage, slot)
        .into_iter()
        .rev()
        .map(|numbered| numbered.backup);
    let mut all: Vec<_> = own.chain(put_aside).collect();
    all.sort_by_key(|backup| Reverse(backup.made));
    all
}

/// The progress of every other key that has this key's id, the newest first.
pub fn other_versions(storage: &dyn Storage, key: &str) -> Vec<Backup> {
    let id = |key: &str| key.split('@').next().map(String::from);
    let mut versions = BTreeMap::<String, Backup>::new();
    for (folder, extension) in [(SAVES_FOLDER, ".saves"), (RUNS_FOLDER, ".state")] {
        for entry in storage.list(folder) {
            let other = entry.name.strip_suffix(extension);
            let Some(other) = other.filter(|&other| other != key && id(other) == id(key)) else {
                continue;
            };
            let version = versions.entry(other.into()).or_insert_with(|| Backup {
                reason: Reason::OtherVersion,
                made: 0,
                has_run: false,
                source: Source::Files(Slot::player(other).files()),
            });
            version.made = version.made.max(entry.written);
            version.has_run |= folder == RUNS_FOLDER;
        }
    }
    let mut versions: Vec<_> = versions.into_values().collect();
    versions.sort_by_key(|version| Reverse(version.made));
    versions
}

/// Keeps a copy of `stored`, unless it has one that will last as long.
pub(super) fn write(
    storage: &dyn Storage,
    slot: &Slot,
    reason: Reason,
    stored: &Stored,
) -> Result<()> {
    let saves = format::saves_file(&stored.saves, stored.build);
    let run = stored.run.as_ref().map(|run| format::run_file(run, None));
    let digest =
        Digest::of(&saves).short() + &Digest::of(run.as_deref().unwrap_or_default()).short();
    let all = numbered(storage, slot);
    let same_kind = |other: &&Numbered| other.backup.reason.guards_saves() == reason.guards_saves();
    if all
        .iter()
        .rfind(same_kind)
        .is_some_and(|newest| newest.digest == digest)
    {
        return Ok(());
    }
    let number = all
        .last()
        .map_or(1, |newest| newest.number.saturating_add(1));
    let name = NAMES
        .iter()
        .find(|(named, _)| *named == reason)
        .map_or("", |(_, name)| name);
    let files = files(&slot.backups(), &format!("{number:06}-{name}-{digest}"));
    // A backup is listed by its saves, so they come last.
    run.iter()
        .try_for_each(|run| storage.write(&files.run, run))?;
    storage.write(&files.saves, &saves)
}

/// Removes the backups that are over a game's allowance.
pub(super) fn prune(storage: &dyn Storage, slot: &Slot) -> Result<()> {
    let (for_saves, for_runs): (Vec<_>, Vec<_>) = numbered(storage, slot)
        .into_iter()
        .partition(|numbered| numbered.backup.reason.guards_saves());
    for (mut kept, allowance) in [(for_saves, FOR_SAVES), (for_runs, FOR_RUNS)] {
        while kept.len() > allowance.oldest + allowance.newest
            && (kept.len() > allowance.count
                || kept.iter().map(|backup| backup.bytes).sum::<u64>() > allowance.bytes)
        {
            let Files { saves, run } = kept.remove(allowance.oldest).files;
            storage.remove(&run)?;
            storage.remove(&saves)?;
        }
    }
    Ok(())
}
