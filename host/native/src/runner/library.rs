//! One build of a game.

use crate::os::LibraryImage;
use jamjack_player::runtime::{Fault, FaultKind};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const MAX_BYTES: u64 = 512 << 20;

/// A game's library as it was when it was read. The host never maps it.
pub struct Library {
    pub path: PathBuf,
    pub image: LibraryImage,
    stamp: Stamp,
}

/// A file's length, and when it was last written.
type Stamp = (u64, SystemTime);

fn stamp(path: &Path) -> io::Result<Stamp> {
    let metadata = path.metadata()?;
    // Opening a named pipe would wait for a writer.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    Ok((metadata.len(), metadata.modified()?))
}

impl Library {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => unloadable(
                path,
                "there is no such file. Build the game, or install it again",
            ),
            _ => unloadable(path, &error.to_string()),
        };
        let before @ (bytes, _) = stamp(path).map_err(failed)?;
        if bytes > MAX_BYTES {
            return Err(unloadable(
                path,
                &format!("it is over the limit of {} MB", MAX_BYTES >> 20),
            ));
        }
        let image = LibraryImage::new(File::open(path).map_err(failed)?);
        let image = image.map_err(|reason| unloadable(path, &reason))?;
        if stamp(path).ok() != Some(before) {
            return Err(unloadable(path, "it is still being written"));
        }
        Ok(Self {
            path: path.into(),
            image,
            stamp: before,
        })
    }

    /// Whether the file at `path` is the one that this was read from, unchanged. One save can be
    /// several events, and cargo links a library anew even when it had nothing to build.
    pub fn is_at(&self, path: &Path) -> bool {
        self.path == path && stamp(path).ok() == Some(self.stamp)
    }
}

pub(super) fn unloadable(path: &Path, reason: &str) -> Fault {
    let reason = reason.trim_end_matches('.');
    Fault::new(
        FaultKind::Library,
        format!(
            "The game's library, {}, cannot be loaded: {reason}.",
            path.display()
        ),
    )
}
