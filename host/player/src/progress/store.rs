//! Reads and writes one game's progress, in an order that keeps its run and its saves in step whenever
//! the host ends: first the run, with the new saves inside it, and then the saves.

use super::backups::{self, Reason};
use super::format::{self, Digest, NextSaves};
use super::sealed::Broken;
use super::slot::{Files, Slot, with_extension};
use crate::runtime::Saves;
use crate::session::{BuildId, Run};
use crate::storage::Storage;
use anyhow::{Result, anyhow};
use std::sync::Arc;

/// The largest file of progress that is read.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// A game's saves, and the run that goes with them.
#[derive(Clone, Default)]
pub struct Stored {
    pub saves: Arc<Saves>,
    /// The build that wrote the saves.
    pub build: BuildId,
    pub run: Option<Run>,
}

/// A file that is there, and cannot be understood.
struct Unusable {
    key: String,
    bytes: Vec<u8>,
    cause: Broken,
}

/// What was found in a game's files.
struct Found {
    stored: Stored,
    saves_file: Digest,
    unusable: Vec<Unusable>,
}

fn read(storage: &dyn Storage, files: &Files) -> Result<Found> {
    let mut unusable = Vec::new();
    let mut refuse = |key: &str, bytes, cause| {
        unusable.push(Unusable {
            key: key.into(),
            bytes,
            cause,
        })
    };
    let mut saves_file = storage.read(&files.saves, MAX_FILE_BYTES)?;
    let mut on_disk = Digest::of(saves_file.as_deref().unwrap_or_default());
    let mut stored = Stored::default();
    if let Some(file) = storage.read(&files.run, MAX_FILE_BYTES)? {
        match format::parse_run(&file) {
            Ok((mut run, mut next_saves)) => {
                // Without its journal a run is only a little older, and Continue checks that it still fits.
                if let Some(journal) = storage.read(&files.journal(), MAX_FILE_BYTES)?
                    && let Ok(Some(tail)) = format::parse_journal(Digest::of(&file), &journal)
                {
                    run.inputs = tail.inputs;
                    next_saves = tail.next_saves;
                }
                if let Some(next) = next_saves.filter(|next| next.replaces == on_disk) {
                    saves_file = Some(next.file.into_vec());
                }
                stored.run = Some(run);
            }
            Err(cause) => refuse(&files.run, file, cause),
        }
    }
    if let Some(file) = saves_file {
        match format::parse_saves(&file) {
            Ok((saves, build)) => {
                stored.saves = saves.into();
                stored.build = build;
            }
            Err(cause) => {
                on_disk = Digest::of(&[]);
                refuse(&files.saves, file, cause);
            }
        }
    }
    Ok(Found {
        stored,
        saves_file: on_disk,
        unusable,
    })
}

/// Reads progress that is not this window's to change: a backup's, or another version's.
pub fn read_whole(storage: &dyn Storage, files: &Files) -> Result<Stored> {
    let found = read(storage, files)?;
    match found.unusable.first() {
        Some(file) => Err(anyhow!("{} is {}", storage.locate(&file.key), file.cause)),
        None if found.stored.saves.is_empty()
            && found.stored.run.is_none()
            && !storage.contains(&files.saves) =>
        {
            Err(anyhow!("{} is gone", storage.locate(&files.saves)))
        }
        None => Ok(found.stored),
    }
}

/// Copies a file beside itself, and returns the copy's key. One copy never replaces another.
fn put_aside(storage: &dyn Storage, key: &str, bytes: &[u8]) -> Result<String> {
    let aside = with_extension(key, &format!("kept-{}", Digest::of(bytes).short()));
    storage.write(&aside, bytes)?;
    Ok(aside)
}

/// One game's files, and what this host knows to be in them.
#[derive(Clone)]
pub struct Store {
    slot: Slot,
    saves_file: Digest,
    /// The snapshot that the run's file holds, its build, and that file.
    run_file: Option<(Arc<[u8]>, BuildId, Digest)>,
    /// Whether the files could not be read, so that what they hold has yet to be put aside.
    unread: bool,
}

impl Store {
    /// Reads a game's progress. What cannot be used is put aside, with a warning.
    pub fn open(storage: &dyn Storage, slot: Slot, warnings: &mut Vec<String>) -> (Self, Stored) {
        let mut store = Self {
            slot,
            saves_file: Digest::of(&[]),
            run_file: None,
            unread: false,
        };
        let stored = store.load(storage, warnings).unwrap_or_else(|error| {
            store.unread = true;
            warnings.push(format!(
                "The game's progress could not be read, so it starts without: {error:#}"
            ));
            Stored::default()
        });
        (store, stored)
    }

    fn load(&mut self, storage: &dyn Storage, warnings: &mut Vec<String>) -> Result<Stored> {
        let files = self.slot.files();
        let found = read(storage, &files)?;
        self.saves_file = found.saves_file;
        for Unusable { key, bytes, cause } in found.unusable {
            let what = if key == files.saves {
                "The saves are"
            } else {
                "The kept run is"
            };
            let aside = put_aside(storage, &key, &bytes)
                .and_then(|aside| storage.remove(&key).map(|()| aside));
            self.unread |= aside.is_err();
            let place = storage.locate(aside.as_ref().unwrap_or(&key));
            warnings.push(format!(
                "{what} {cause}, and cannot be used. The file is kept at {place}."
            ));
        }
        Ok(found.stored)
    }

    /// Writes the backups, and then `stored`. Those that it could not write stay in `backups`.
    ///
    /// The saves matter most, so they are written even where there is no room for a run.
    pub fn write(
        &mut self,
        storage: &dyn Storage,
        backups: &mut Vec<(Reason, Stored)>,
        stored: &Stored,
    ) -> Result<()> {
        let files = self.slot.files();
        let _lock = storage.lock(&files.saves)?;
        self.keep_what_is_unknown(storage, &files)?;
        let mut backed_up = Ok(());
        backups.retain(|(reason, backup)| {
            backups::write(storage, &self.slot, *reason, backup)
                .map_err(|error| backed_up = Err(error))
                .is_err()
        });
        if backups.iter().any(|(reason, _)| reason.guards_saves()) {
            return backed_up;
        }

        let file = format::saves_file(&stored.saves, stored.build);
        let has_nothing_to_write = stored.saves.is_empty() && self.saves_file == Digest::of(&[]);
        let next_saves =
            (Digest::of(&file) != self.saves_file && !has_nothing_to_write).then(|| NextSaves {
                replaces: self.saves_file,
                file: file.into(),
            });
        let run_written = backed_up.and_then(|()| match &stored.run {
            Some(run) => self.write_run(storage, &files, run, next_saves.clone()),
            None => Ok(()),
        });
        if let Some(next) = next_saves {
            storage.write(&files.saves, &next.file)?;
            self.saves_file = Digest::of(&next.file);
        }
        run_written?;
        if stored.run.is_none() {
            self.run_file = None;
            storage.remove(&files.run)?;
            storage.remove(&files.journal())?;
        }
        Ok(())
    }

    /// Keeps whatever this host has not seen: what it could not read at first, or what a host that takes
    /// no lock has written since.
    fn keep_what_is_unknown(&mut self, storage: &dyn Storage, files: &Files) -> Result<()> {
        if self.unread
            && let Some(run) = storage.read(&files.run, MAX_FILE_BYTES)?
        {
            put_aside(storage, &files.run, &run)?;
        }
        self.unread = false;
        let file = storage
            .read(&files.saves, MAX_FILE_BYTES)?
            .unwrap_or_default();
        if Digest::of(&file) != self.saves_file && !file.is_empty() {
            match format::parse_saves(&file) {
                Ok((saves, build)) => {
                    let theirs = Stored {
                        saves: saves.into(),
                        build,
                        run: None,
                    };
                    backups::write(storage, &self.slot, Reason::Elsewhere, &theirs)?;
                }
                Err(_) => _ = put_aside(storage, &files.saves, &file)?,
            }
        }
        self.saves_file = Digest::of(&file);
        Ok(())
    }

    fn write_run(
        &mut self,
        storage: &dyn Storage,
        files: &Files,
        run: &Run,
        next_saves: Option<NextSaves>,
    ) -> Result<()> {
        if let Some((snapshot, build, file)) = &self.run_file
            && Arc::ptr_eq(snapshot, &run.snapshot)
            && *build == run.build
            && storage.contains(&files.run)
        {
            return storage.write(
                &files.journal(),
                &format::journal_file(*file, run, next_saves),
            );
        }
        let file = format::run_file(run, next_saves);
        storage.write(&files.run, &file)?;
        self.run_file = Some((run.snapshot.clone(), run.build, Digest::of(&file)));
        storage.remove(&files.journal())
    }
}
