//! The calls between a host and a game: their numbers on every target, and a native library's tables.

#[cfg(not(target_family = "wasm"))]
mod native;

#[cfg(not(target_family = "wasm"))]
pub use native::*;

/// How a call into a game can end.
pub mod status {
    /// The call finished.
    pub const OK: u32 = 0;
    /// The game panicked, and has told the host's `panicked`.
    pub const PANICKED: u32 = 1;
    /// The game cannot go on without an asset that is missing or broken.
    pub const BAD_ASSET: u32 = 2;
    /// The state could not be written to or read from a snapshot.
    pub const BAD_STATE: u32 = 3;
}

/// What a game's `snapshot` can write. Only the game that wrote a form needs to understand it.
pub mod form {
    /// Everything that `restore` needs.
    pub const WHOLE: u32 = 0;
    /// Bytes that are equal when two runs are in the same state, for hashing.
    pub const FINGERPRINT: u32 = 1;
    /// The game's own state as RON text.
    pub const RON: u32 = 2;
}
