//! A folder to work in that does not outlast its use, even if the host is killed.

use anyhow::{Context, Result};
use std::fs::File;
use std::path::Path;
use std::time::Duration;
use tempfile::TempDir;

const PREFIX: &str = ".jamjack-scratch-";
/// A younger folder may be one whose maker is about to lock it.
const SETTLED: Duration = Duration::from_secs(10);

/// A folder that is removed when this is dropped, or else when the next is made beside it.
pub struct Scratch {
    folder: TempDir,
    _lock: File,
}

impl Scratch {
    /// In the system's folder for temporary files.
    pub fn new() -> Result<Self> {
        Self::within(&std::env::temp_dir())
    }

    pub fn within(parent: &Path) -> Result<Self> {
        let make = || -> std::io::Result<Self> {
            std::fs::create_dir_all(parent)?;
            sweep(parent);
            let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent.canonicalize()?)?;
            let lock = File::open(folder.path())?;
            // Where folders cannot be locked they are never swept either.
            _ = lock.try_lock();
            Ok(Self { folder, _lock: lock })
        };
        make().with_context(|| format!("nothing can be written in {}", parent.display()))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn sweep(parent: &Path) {
    for entry in parent.read_dir().into_iter().flatten().flatten() {
        let abandoned = || {
            let metadata = entry.metadata().ok().filter(|metadata| metadata.is_dir())?;
            metadata.modified().ok()?.elapsed().ok().filter(|age| *age > SETTLED)?;
            File::open(entry.path()).ok()?.try_lock().ok()
        };
        if entry.file_name().to_string_lossy().starts_with(PREFIX) && abandoned().is_some() {
            _ = std::fs::remove_dir_all(entry.path());
        }
    }
}
