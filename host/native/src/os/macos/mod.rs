//! Everything that is particular to macOS.

pub mod associations;
mod keyboard;
pub(super) mod loading;
pub mod process;
pub mod sandbox;

pub use super::copied_library::{LibraryImage, ReceivedLibrary};
pub use super::not_glibc::{allocator, linking};
pub use super::unix::*;
pub use keyboard::Keyboard;

/// SDL's own needs EGL, so a hidden window stands in.
pub const OFFSCREEN_DRIVER: Option<&str> = None;
