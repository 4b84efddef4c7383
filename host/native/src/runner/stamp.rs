//! Reads a file of a game's code that may be being written.

use jamjack_player::runtime::{Fault, FaultKind};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Which file was read, how long it was, and when it had last been written.
#[derive(PartialEq)]
pub struct Stamp {
    pub path: PathBuf,
    bytes: u64,
    written: SystemTime,
}

impl Stamp {
    fn of(path: &Path) -> io::Result<Self> {
        let metadata = path.metadata()?;
        // Opening a named pipe would wait for a writer.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        Ok(Self {
            path: path.into(),
            bytes: metadata.len(),
            written: metadata.modified()?,
        })
    }

    /// Has `read` take in a file of at most `limit` bytes, and fails if the file changed meanwhile.
    pub fn read<T>(
        path: &Path,
        limit: u64,
        read: impl FnOnce(File) -> Result<T, String>,
    ) -> Result<(T, Self), Fault> {
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => unloadable(
                path,
                "there is no such file. Build the game, or install it again",
            ),
            _ => unloadable(path, &error.to_string()),
        };
        let stamp = Self::of(path).map_err(failed)?;
        if stamp.bytes > limit {
            return Err(unloadable(
                path,
                &format!("it is over the limit of {} MB", limit >> 20),
            ));
        }
        let content =
            read(File::open(path).map_err(failed)?).map_err(|reason| unloadable(path, &reason))?;
        if !stamp.is_at(path) {
            return Err(unloadable(path, "it is still being written"));
        }
        Ok((content, stamp))
    }

    /// Whether the file at `path` is this one, unchanged. One save can be several events, and cargo links a
    /// library anew even when it had nothing to build.
    pub fn is_at(&self, path: &Path) -> bool {
        Self::of(path).is_ok_and(|now| now == *self)
    }
}

pub fn unloadable(path: &Path, reason: &str) -> Fault {
    let reason = reason.trim_end_matches('.');
    Fault::new(
        FaultKind::Library,
        format!(
            "The game's library, {}, cannot be loaded: {reason}.",
            path.display()
        ),
    )
}
