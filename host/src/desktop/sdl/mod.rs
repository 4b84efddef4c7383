//! The window, its events and the sound device: the one module that names SDL2.

mod audio;
mod events;
mod keymap;
mod pads;
mod raw;
mod swaps;
mod window;

pub use window::{Offscreen, Window, show_error};
