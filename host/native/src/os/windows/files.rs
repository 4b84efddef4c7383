//! Changing files that another process may have open.

use std::io;
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION,
};

const PATIENCE: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(15);

/// Virus scanners and indexers open each new file for a moment, and it cannot be renamed or removed meanwhile.
pub fn with_retries<T>(mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match change() {
            Err(error) if is_held(&error) && Instant::now() < deadline => std::thread::sleep(PAUSE),
            Err(error) if is_held(&error) => {
                let cause = format!("{error}. Another program or Jamjack window may have it open");
                return Err(io::Error::new(error.kind(), cause));
            }
            outcome => return outcome,
        }
    }
}

fn is_held(error: &io::Error) -> bool {
    let code = error.raw_os_error().map(i32::cast_unsigned);
    matches!(
        code,
        Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION)
    )
}
