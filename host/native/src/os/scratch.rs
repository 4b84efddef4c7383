//! A folder to work in that does not outlast its use, even if the host is killed.

use super::{folders, leftovers};
use anyhow::{Context, Result};
use std::fs::File;
use std::path::Path;
use tempfile::TempDir;

const PREFIX: &str = ".jamjack-scratch-";

/// A folder that is removed when this is dropped, or else when the next is made beside it.
pub struct Scratch {
    /// It is closed first, as not every system removes what is open.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    /// In the system's folder for temporary files.
    pub fn new() -> Result<Self> {
        Self::within(&std::env::temp_dir())
    }

    pub fn within(parent: &Path) -> Result<Self> {
        let make = || -> std::io::Result<Self> {
            std::fs::create_dir_all(parent)?;
            leftovers::sweep(parent, PREFIX);
            let folder = tempfile::Builder::new()
                .prefix(PREFIX)
                .tempdir_in(dunce::canonicalize(parent)?)?;
            let lock = folders::open_to_lock(folder.path())?;
            // Where folders cannot be locked they are never swept either.
            _ = lock.try_lock();
            Ok(Self {
                folder,
                _lock: lock,
            })
        };
        make().with_context(|| format!("nothing can be written in {}", parent.display()))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}
