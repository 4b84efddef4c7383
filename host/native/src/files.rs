//! Writing files so that nothing is ever half written, or left behind.

pub use crate::os::files::with_retries;
pub use crate::os::scratch::Scratch;

use crate::os::leftovers;

use std::io::{self, Write};
use std::path::Path;

/// Starts the name of a file that is still being written.
const UNFINISHED: &str = ".jamjack-writing-";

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
    let path = &dunce::canonicalize(path).unwrap_or(path.into());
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
    // Windows would let nobody read it while it is locked.
    let mut written = file.into_temp_path();
    with_retries(|| std::fs::rename(&written, path))?;
    written.disable_cleanup(true);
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
