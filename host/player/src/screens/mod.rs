//! What the window can show under the menus: the library, a game, and the two screens before a game.

mod building;
mod launch;
mod library;
mod opening;
mod play;

pub use building::draw_first_build;
pub use launch::{Exit, Launch, Start};
pub use library::Library;
pub use opening::Opening;
pub use play::{FRAME_TIMEOUT, Outputs, Play};
