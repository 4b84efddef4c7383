//! Previews one asset through the loaders, the canvas and the renderer that games use.

mod export;
mod viewport;
mod map;
mod preview;
mod sheet;
mod files;
mod sound;
mod font;
mod subject;
mod window;

pub use export::{write_png, write_wav};
pub use subject::Subject;
pub use window::show;
