//! Previews one asset through the loaders, the canvas and the renderer that games use.

mod export;
mod files;
mod font;
mod map;
mod preview;
mod shader;
mod sheet;
mod sound;
mod subject;
mod viewport;
mod window;

pub use export::{write_png, write_wav};
pub use subject::Subject;
pub use window::show;
