//! The words that every system's module speaks.

use jamjack_player::runtime::MAX_MEMORY;
use std::path::Path;

/// The most threads that a worker may have.
pub const MAX_THREADS: u64 = 64;
/// How many frames of a stack are looked at. One that overflowed has a hundred thousand.
pub const MAX_DEPTH: usize = 96;

pub(super) const CUT_SHORT: &str =
    "it is cut short; if it was being copied or built, let that finish";

/// What a worker is confined to do.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    /// Run a game's native code, from the library at this path.
    Library(&'a Path),
    /// Run a game on wasmtime.
    Wasm,
    /// Compile a `game.wasm`.
    Compiler,
    /// Parse what is under this folder.
    Loader(&'a Path),
}

impl Role<'_> {
    /// The most that its process may allocate.
    pub fn memory(self) -> u64 {
        match self {
            // wasmtime holds the game to its share. The rest is for its draw list, code and snapshots.
            Self::Wasm => MAX_MEMORY + (512 << 20),
            _ => MAX_MEMORY,
        }
    }
}

/// Which of a worker's streams can be used without waiting.
#[derive(Default)]
pub struct Ready {
    pub socket: bool,
    pub output: bool,
}

/// How a worker ended.
#[derive(Debug, PartialEq)]
pub enum ExitCause {
    Exited(i32),
    Aborted,
    /// It had more than [`MAX_THREADS`].
    Overgrown,
    /// By what, in words.
    Killed(String),
}

/// Why a runner is about to end.
#[derive(Clone, Copy, PartialEq)]
pub enum Trap {
    StackOverflow,
    /// Any other fatal fault, the host's interrupt, or a call to `exit`.
    Other,
}

/// A function that is running.
pub struct Frame {
    pub function: String,
    pub file: Option<String>,
    pub line: Option<u32>,
}

impl Frame {
    /// One that is known only by its symbol.
    pub fn named(symbol: &[u8]) -> Self {
        Self {
            function: format!("{:#}", backtrace::SymbolName::new(symbol)),
            file: None,
            line: None,
        }
    }
}

/// Where each of this thread's frames returns to, innermost first.
pub fn current_stack() -> Vec<usize> {
    let mut addresses = Vec::new();
    backtrace::trace(|frame| {
        addresses.push(frame.ip().addr());
        addresses.len() < MAX_DEPTH
    });
    addresses
}
