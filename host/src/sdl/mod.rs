//! The window, its events and the sound device: the one module that names SDL2.

mod audio;
mod events;
mod keys;
mod pads;
mod window;

pub use events::Happening;
pub use keys::Key;
pub use window::{Offscreen, Window};
