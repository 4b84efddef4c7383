//! Turns Win32's results and strings into Rust's.

use super::Handle;
use std::ffi::OsStr;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::FromRawHandle;
use std::ptr::null;
use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Threading::CreateEventW;
use windows_sys::core::BOOL;

pub fn check(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// # Safety
/// A call has just returned `handle`, and nothing else will close it.
pub unsafe fn own(handle: HANDLE) -> io::Result<Handle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: see above.
    Ok(unsafe { Handle::from_raw_handle(handle) })
}

/// An event that stays set until it is reset.
pub fn event() -> io::Result<Handle> {
    // SAFETY: it is given no pointer.
    unsafe { own(CreateEventW(null(), 1, 0, null())) }
}

/// With its terminator.
pub fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}
