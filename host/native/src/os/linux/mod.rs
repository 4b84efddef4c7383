//! Everything that is particular to Linux.

pub mod allocator;
pub mod associations;
mod keyboard;
mod library;
pub mod linking;
mod modules;
mod preopened;
pub mod process;
pub mod sandbox;
mod symbols;

pub use super::unix::*;
pub use keyboard::Keyboard;
pub use library::{LibraryImage, ReceivedLibrary};

/// SDL's video driver for drawing with no display.
pub const OFFSCREEN_DRIVER: Option<&str> = Some("offscreen");
