//! A second wall around a worker: it can write no file, reach no network and start no program.
//!
//! It can still read files, so a stranger's game runs here only as wasm.

use crate::os::Role;
use anyhow::{Result, bail, ensure};
use std::ffi::{CStr, c_char, c_int};

const PROFILE: &CStr =
    c"(version 1) (allow default) (deny file-write* network* process-fork process-exec)";

unsafe extern "C" {
    fn sandbox_init(profile: *const c_char, flags: u64, error: *mut *mut c_char) -> c_int;
}

pub fn confines_native_code() -> bool {
    false
}

/// Confines a worker for good. An error means that it is not wholly confined.
pub fn enter(role: Role) -> Result<()> {
    // SAFETY: the profile is a string, and the other is a place for one.
    let failed = unsafe { sandbox_init(PROFILE.as_ptr(), 0, &mut std::ptr::null_mut()) } != 0;
    ensure!(!failed, "macOS refused the sandbox's profile");
    match role {
        Role::Library(_) | Role::Loader(_) => bail!("Jamjack cannot confine native code on macOS"),
        Role::Wasm | Role::Compiler => Ok(()),
    }
}
