//! The boundary of `game.wasm`: its names, and what lies in the game's memory.
//!
//! Numbers are little-endian, and an offset counts from the start of the game's memory.
//! docs/abi-wasm.md gives each function's signature.

pub mod input;
pub mod list;

use crate::draw::FrameHeader;
use bytemuck::{Pod, Zeroable};

/// The name under which a game exports its memory.
pub const MEMORY: &str = "memory";
/// The most records in a frame.
pub const MAX_RECORDS: usize = 1 << 21;
/// The most batches in a frame.
pub const MAX_BATCHES: usize = 1 << 15;
/// The most regions in a frame.
pub const MAX_REGIONS: usize = 1 << 16;

/// The functions that every game exports.
pub mod game {
    /// Gives room for the arguments of the other calls.
    pub const BUFFER: &str = "game.1.buffer";
    /// Called once, before all but [`BUFFER`].
    pub const CREATE: &str = "game.1.create";
    /// Begins a new game, dropping any state.
    pub const START: &str = "game.1.start";
    /// Takes on a whole snapshot.
    pub const RESTORE: &str = "game.1.restore";
    /// Runs a tick for each input frame.
    pub const UPDATE: &str = "game.1.update";
    /// Fills the draw list.
    pub const DRAW: &str = "game.1.draw";
    /// Gives the state in one of the [`form`](crate::tables::form)s.
    pub const SNAPSHOT: &str = "game.1.snapshot";
    /// Replaces the copy of the saves inside the state.
    pub const REPLACE_SAVES: &str = "game.1.replace_saves";
    /// Says that no asset fetched so far may be used again.
    pub const FORGET_ASSETS: &str = "game.1.forget_assets";
}

/// The functions that every host offers for import.
pub mod host {
    /// The module that they are imported from.
    pub const TABLE: &str = "host.1";
    /// Says whether the host has a table.
    pub const QUERY: &str = "query";
    /// Loads an asset.
    pub const ASSET: &str = "asset";
    /// Copies the description of the asset that was last loaded.
    pub const DESCRIPTION: &str = "description";
    /// Stores generated pixels.
    pub const UPLOAD: &str = "upload";
    /// Queues a command.
    pub const COMMAND: &str = "command";
    /// Ends one tick of an update, and makes its commands count.
    pub const TICK_DONE: &str = "tick_done";
    /// Reports a panic, before the trap.
    pub const PANICKED: &str = "panicked";
    /// Reports any other failure, before the trap.
    pub const FAILED: &str = "failed";
}

/// Bytes in the game's memory, as `restore` and `snapshot` give them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Span {
    /// Where they start.
    pub offset: u32,
    /// How many there are.
    pub length: u32,
}

/// A loaded asset, as the host's `asset` writes it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Asset {
    /// What regions call its pixels, if it has any.
    pub image: u32,
    /// The size of its description, in bytes.
    pub description_length: u32,
}

/// A draw list, as `draw` gives it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Frame {
    /// The offset of the first record.
    pub records: u32,
    /// The offset of the first batch.
    pub batches: u32,
    /// The offset of the first region.
    pub regions: u32,
    /// How many there are of each, the background and the screen effects.
    pub header: FrameHeader,
}
