//! Takes paths and functions from the C libraries in this process.

use libloading::os::unix::{Library, RTLD_LAZY};
use std::ffi::{CStr, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

/// A path need not be UTF-8.
pub fn path(text: &CStr) -> PathBuf {
    OsStr::from_bytes(text.to_bytes()).into()
}

/// The library of this name, only if something has loaded it already.
pub fn loaded_library(name: &str) -> Option<libloading::Library> {
    // SAFETY: as nothing is loaded, nothing runs.
    let library = unsafe { Library::open(Some(name), RTLD_LAZY | libc::RTLD_NOLOAD) };
    library.ok().map(Into::into)
}
