//! Where the host keeps what belongs to the user.

use crate::leftovers;
use crate::progress::Slot;
use anyhow::{Context, Result};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Starts the name of a file that is still being written.
const UNFINISHED: &str = ".jamjack-writing-";

/// `JAMJACK_HOME`, or the platform's folder for an application's data.
#[derive(Clone)]
pub struct Home(PathBuf);

impl Home {
    pub fn find() -> Result<Self> {
        let folder = match std::env::var_os("JAMJACK_HOME").filter(|folder| !folder.is_empty()) {
            Some(folder) => std::path::absolute(folder)?,
            None => directories::ProjectDirs::from("", "", "jamjack")
                .context(
                    "there is no home folder to keep games and saves in; set JAMJACK_HOME to one",
                )?
                .data_dir()
                .into(),
        };
        Ok(Self(folder))
    }

    pub fn at(folder: PathBuf) -> Self {
        Self(folder)
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.ron")
    }

    /// Time played and best scores.
    pub fn records(&self) -> PathBuf {
        self.0.join("records.ron")
    }

    /// What the player has rebound in a game.
    pub fn controls(&self, id: &str) -> PathBuf {
        self.0.join("controls").join(format!("{id}.ron"))
    }

    /// Screenshots and GIFs.
    pub fn captures(&self) -> PathBuf {
        self.0.join("captures")
    }

    /// The player's own pad mappings.
    pub fn pad_mappings(&self) -> PathBuf {
        self.0.join("gamecontrollerdb.txt")
    }

    /// Installed games, a folder each.
    pub fn games(&self) -> PathBuf {
        self.0.join("games")
    }

    /// The file or folder that a key of the storage stands for.
    pub fn path(&self, key: &str) -> PathBuf {
        self.0.join(key)
    }

    /// The file of a player's saves.
    pub fn saves(&self, key: &str) -> PathBuf {
        self.path(&Slot::player(key).files().saves)
    }

    /// Replays that reproduce crashes.
    pub fn crashes(&self) -> PathBuf {
        self.0.join("crashes")
    }
}

/// Keeps other hosts from changing `path` until the result is dropped.
pub fn lock_beside(path: &Path) -> io::Result<std::fs::File> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let lock = std::fs::File::create(path.with_extension("lock"))?;
    lock.lock().map(|()| lock)
}

/// Replaces a file so that, whenever the power goes or the disk fills, it is either all old or all new.
/// What a killed host left half written in that folder is removed.
///
/// A link stays a link, and a device or a pipe, such as `/dev/stdout`, is written to as it is.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = &path.canonicalize().unwrap_or(path.into());
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    leftovers::sweep(folder, UNFINISHED);
    let mut file = tempfile::Builder::new()
        .prefix(UNFINISHED)
        .make_in(folder, |path| std::fs::File::create_new(path))?;
    // Where files cannot be locked they are never swept either.
    _ = file.as_file().try_lock();
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    // Without this, a power cut could undo the renaming and keep a later one. Not every folder allows it.
    _ = std::fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs::File;

    #[test]
    fn a_write_removes_what_a_killed_host_left_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let names = [
            ".jamjack-writing-left",
            ".jamjack-writing-slow",
            ".jamjack-writing-new",
            ".writing-notes",
        ];
        let paths = names.map(|name| folder.path().join(name));
        let [left, slow, _new, notes] = paths.each_ref().map(|path| File::create(path).unwrap());
        for file in [&left, &slow, &notes] {
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
        }
        slow.lock().unwrap();
        write_atomically(&folder.path().join("save"), b"progress").unwrap();
        assert_eq!(paths.map(|path| path.exists()), [false, true, true, true]);
    }
}
