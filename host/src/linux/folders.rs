//! Putting one folder in the place of another.

use rustix::fs::{CWD, RenameFlags, renameat_with};
use rustix::io::Errno;
use std::io;
use std::path::Path;

/// Moves `new` to `place` in one step. Whatever was at `place` ends up at `new` or beside it.
pub fn replace(place: &Path, new: &Path) -> io::Result<()> {
    match renameat_with(CWD, new, CWD, place, RenameFlags::EXCHANGE) {
        Ok(()) => Ok(()),
        Err(_) if place.symlink_metadata().is_err() => std::fs::rename(new, place),
        // Some network and FUSE file systems cannot exchange.
        Err(Errno::INVAL | Errno::NOSYS) => {
            let old = new.with_added_extension("old");
            std::fs::rename(place, &old)?;
            std::fs::rename(new, place).inspect_err(|_| _ = std::fs::rename(&old, place))
        }
        Err(error) => Err(error.into()),
    }
}
