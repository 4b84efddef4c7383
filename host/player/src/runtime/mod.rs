//! The seam through which a game's code is run: launch a build, call it, and read what it drew.

mod calls;
mod fault;
pub mod wasm;

pub use calls::{
    CALL_LIMIT, Call, CommandQueue, Confinement, Done, MAX_COMMANDS, MAX_FETCHES, MAX_MEMORY,
    MAX_STATE, OwnedCommand, Saves, Setup, View,
};
pub use fault::{CrashReport, Fault, FaultKind};

use crate::assets::GameAssets;
use jamjack_abi::draw::Record;
use jamjack_api::glam::Vec2;
use jamjack_render::Frame;

/// One build of a game's code.
pub trait Code {
    /// Loads a new instance, whose game is yet to be started or restored.
    fn launch(&self, assets: &GameAssets) -> Result<Box<dyn Instance>, Fault>;
    /// Says that a launch is sure to come, so that what it needs can be made ready between frames.
    fn expect_launch(&self) {}
    /// The memory that keeping it takes.
    fn bytes(&self) -> usize;
    /// A hash of it and of the game's assets. Taking one build for two costs only a backup.
    fn fingerprint(&self) -> u64;
}

/// A game's code with a state in it. After any call fails, drop it.
pub trait Instance {
    /// Makes a call, and supplies the assets that the game asks for on the way.
    fn call(&mut self, call: &Call, assets: &GameAssets) -> Result<Done, Fault>;
    /// Checks what the last call drew, for a game of this logical size. The error says what is wrong.
    fn frame(&mut self, screen: Vec2, resolution: f32) -> Result<Frame, String>;
    /// One of the records of that frame.
    fn record(&self, frame: &Frame, index: usize) -> Record;
    /// What the game has printed since the last call. Not yet safe for a terminal.
    fn take_output(&mut self) -> String {
        String::new()
    }
    /// The number that a debugger knows it by.
    fn id(&self) -> Option<u32> {
        None
    }
}
