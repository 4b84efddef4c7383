//! All that differs between operating systems. Each has a module with the same names in it, and Linux and
//! macOS share `unix`.

#![allow(unsafe_code)]

#[cfg(not(target_os = "linux"))]
mod copied_library;
#[cfg(not(target_os = "macos"))]
mod keys;
pub(crate) mod leftovers;
mod memory;
#[cfg(not(target_os = "linux"))]
mod not_glibc;
pub(crate) mod scratch;
mod types;
#[cfg(unix)]
mod unix;

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

pub use memory::SharedMemory;
pub use system::*;
pub use types::{ExitCause, Frame, MAX_DEPTH, MAX_THREADS, Ready, Role, Trap, current_stack};
