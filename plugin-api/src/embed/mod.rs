//! What it takes to run a game. Used by `export_game!`, the test harness and the host's own screens.

#[cfg(not(target_family = "wasm"))]
#[allow(unsafe_code)]
pub mod export;
mod link;
mod machine;
pub mod snapshot;

pub use crate::canvas::{Painter, Surface, View};
pub(crate) use link::Link;
pub use link::{Fetched, Services};
pub use machine::{Failure, Machine, Program, Setup};
