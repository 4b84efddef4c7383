//! The player's seams on a desktop: games and loaders in sandboxed processes, and storage in files.

#![deny(unsafe_code)]

mod draw_memory;
pub mod files;
pub mod game_files;
pub mod glibc;
mod home;
mod loader;
pub mod os;
mod package;
pub mod runner;
mod session;
mod storage;
pub mod supervisor;
pub mod task;
pub mod wasm;
pub mod watch;
pub mod wire;

pub use draw_memory::DrawMemory;
pub use home::Home;
pub use loader::LoaderProcess;
pub use package::{decode_sounds, playable};
pub use session::NativeSession;
pub use storage::WriterThread;
pub use task::Waker;

/// The host starts its own executable again as its workers, so any `main` that opens a game calls this
/// first. In a worker it returns once the host has hung up.
pub fn serve_if_worker() -> Option<anyhow::Result<()>> {
    match std::env::args_os().nth(1)?.to_str()? {
        runner::protocol::ROLE => Some(runner::serve()),
        loader::ROLE => Some(loader::serve()),
        wasm::compiler::ROLE => Some(wasm::compiler::serve()),
        _ => None,
    }
}
