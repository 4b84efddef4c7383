//! Removes the temporary files and folders that a killed host left behind.

use super::folders;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

/// Anything younger may be something whose maker is about to lock it.
const SETTLED: Duration = Duration::from_secs(10);

/// Removes what is in `folder`, starts with `prefix`, and is not locked by a living maker.
pub fn sweep(folder: &Path, prefix: &str) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix)) {
        let remove = || {
            let metadata = entry
                .metadata()
                .ok()
                .filter(|metadata| metadata.is_dir() || metadata.is_file())?;
            metadata
                .modified()
                .ok()?
                .elapsed()
                .ok()
                .filter(|age| *age > SETTLED)?;
            let path = entry.path();
            if metadata.is_dir() {
                folders::open_to_lock(&path).ok()?.try_lock().ok()?;
                std::fs::remove_dir_all(path).ok()
            } else {
                File::open(&path).ok()?.try_lock().ok()?;
                std::fs::remove_file(path).ok()
            }
        };
        remove();
    }
}
