//! Takes paths and functions from the C libraries in this process.

use libloading::os::windows::Library;
use std::ffi::CStr;
use std::path::PathBuf;

/// SDL gives UTF-8.
pub fn path(text: &CStr) -> PathBuf {
    text.to_string_lossy().into_owned().into()
}

/// The library of this name, only if something has loaded it already.
pub fn loaded_library(name: &str) -> Option<libloading::Library> {
    Library::open_already_loaded(name).ok().map(Into::into)
}
