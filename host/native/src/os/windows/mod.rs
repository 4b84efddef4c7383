//! Everything that is particular to Windows.

#[cfg(not(target_arch = "x86_64"))]
compile_error!("On Windows, build for x86_64-pc-windows-msvc, which also runs on Arm.");

pub mod associations;
pub mod console;
pub mod files;
pub mod folders;
pub mod foreign;
pub mod hangup;
mod job;
mod keyboard;
pub(super) mod loading;
mod mapping;
mod pipe;
pub mod process;
pub mod sandbox;
pub mod traps;
mod win32;
mod worker;

pub use super::copied_library::{LibraryImage, ReceivedLibrary};
pub use super::not_glibc::{allocator, linking};
pub use keyboard::Keyboard;
pub use mapping::Mapping;
pub use std::os::windows::io::{BorrowedHandle, OwnedHandle as Handle};
pub use worker::{Socket, Worker, join_host, receive_handles};

/// SDL's own needs EGL, so a hidden window stands in.
pub const OFFSCREEN_DRIVER: Option<&str> = None;
