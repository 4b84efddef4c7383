//! Locking a folder, and putting one in the place of another.

use crate::os::process;
use rustix::fs::{CWD, RenameFlags, renameat_with};
use rustix::io::Errno;
use std::fs::File;
use std::io;
use std::path::Path;

/// What stands for a folder when it is locked.
pub fn open_to_lock(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Moves `new` to `place` in one step. Whatever was at `place` ends up at `new` or beside it.
pub fn replace(place: &Path, new: &Path) -> io::Result<()> {
    match renameat_with(CWD, new, CWD, place, RenameFlags::EXCHANGE) {
        Ok(()) => Ok(()),
        Err(_) if place.symlink_metadata().is_err() => std::fs::rename(new, place),
        // Some network and FUSE file systems cannot exchange.
        Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP) => {
            let old = new.with_added_extension("old");
            std::fs::rename(place, &old)?;
            std::fs::rename(new, place).inspect_err(|_| _ = std::fs::rename(&old, place))
        }
        Err(error) => Err(error.into()),
    }
}

/// Nothing is ever left half replaced here.
pub fn recover(_parent: &Path) {}

/// Waits until all that is in a folder is on the disk.
pub fn make_durable(folder: &Path) -> io::Result<()> {
    let open_each = || {
        walkdir::WalkDir::new(folder)
            .into_iter()
            .map(|entry| File::open(entry?.path()))
    };
    // With every write under way before the first wait, thousands of files share a few commits.
    for file in open_each() {
        process::start_writing(&file?);
    }
    open_each().try_for_each(|file| file?.sync_all())
}
