//! Changing files that another process may have open.

use std::io;

/// An open file keeps nobody from renaming or removing it here, so one try is enough.
pub fn with_retries<T>(mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    change()
}
