//! The desktop's shell: an SDL2 window, and the loop that drives the player or a preview in it.

mod captures;
mod console;
mod event_file;
pub mod event_loop;
mod installs;
mod scan;
pub mod sdl;

pub use console::{Outputs, explain_refusal, run};
pub use event_file::EventFile;
