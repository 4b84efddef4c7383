//! Locking a folder, and putting one in the place of another.

use super::files::with_retries;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Starts the name of a folder that has made way for another.
const DISPLACED: &str = ".jamjack-displaced-";

/// What stands for a folder when it is locked, as only a file can be.
pub fn open_to_lock(folder: &Path) -> io::Result<File> {
    File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(folder.join(".lock"))
}

/// Moves `new` to `place`. Whatever was at `place` ends up at `new`. That takes two steps, and
/// [`recover`] undoes the first if the host is killed between them.
pub fn replace(place: &Path, new: &Path) -> io::Result<()> {
    let rename = |from: &Path, to: &Path| with_retries(|| fs::rename(from, to));
    if place.symlink_metadata().is_err() {
        return rename(new, place);
    }
    let mut name = OsString::from(DISPLACED);
    name.push(place.file_name().unwrap_or_default());
    let displaced = place.with_file_name(name);
    _ = fs::remove_dir_all(&displaced);
    rename(place, &displaced)?;
    rename(new, place).inspect_err(|_| _ = rename(&displaced, place))?;
    _ = rename(&displaced, new);
    Ok(())
}

/// Ends what a killed [`replace`] began in `parent`, unless another host has that locked.
pub fn recover(parent: &Path) {
    for entry in parent.read_dir().into_iter().flatten().flatten() {
        if let Some(name) = entry.file_name().to_string_lossy().strip_prefix(DISPLACED)
            && let Ok(lock) = open_to_lock(parent)
            && lock.try_lock().is_ok()
        {
            let place = parent.join(name);
            _ = if place.exists() {
                fs::remove_dir_all(entry.path())
            } else {
                fs::rename(entry.path(), place)
            };
        }
    }
}

/// Waits until each file in a folder is on the disk. NTFS journals the folders by itself.
pub fn make_durable(folder: &Path) -> io::Result<()> {
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            with_retries(|| File::options().write(true).open(entry.path()))?.sync_all()?;
        }
    }
    Ok(())
}
