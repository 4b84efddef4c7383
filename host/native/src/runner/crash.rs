//! Tells the host where a game was when it panicked, crashed or hung.

use super::protocol::Report;
use super::services;
use super::symbols::{Call, Symbols};
use crate::os::traps::{self, Trap};
use crate::os::{Module, ReceivedLibrary};
use jamjack_player::runtime::CrashReport;
use parking_lot::Mutex;
use std::sync::OnceLock;
use std::time::Duration;

/// How many frames are looked at. A stack that overflowed has a hundred thousand.
const MAX_DEPTH: usize = 96;
const MAX_SHOWN: usize = 16;
/// How long to wait for a backtrace that is being made, which may be the very thing that crashed.
const TURN_TIMEOUT: Duration = Duration::from_millis(500);
/// Frames of the machinery that stands between a fault and the game's own code.
const MACHINERY: [&str; 7] = [
    "std::",
    "core::",
    "alloc::",
    "__rust",
    "rust_",
    "__",
    "jamjack_api::embed::",
];

static DURING: Mutex<&str> = Mutex::new("");
/// The path that the game's library is loaded by, and the whole of its file.
static LIBRARY: OnceLock<(String, &[u8])> = OnceLock::new();

/// Call before any of the game's code runs.
pub fn prepare(library: &ReceivedLibrary) {
    LIBRARY.get_or_init(|| (library.path(), library.map_original().unwrap_or_default()));
    traps::install(|trap| send(trap == Trap::StackOverflow, None, None));
}

/// Names the call that is about to be made.
pub fn entering(during: &'static str) {
    *DURING.lock() = during;
}

pub fn panicked(message: &str, place: String) {
    send(false, Some(message.into()), Some(place));
}

fn send(stack_overflow: bool, panic: Option<String>, place: Option<String>) {
    let during = DURING.try_lock().map_or("", |during| *during).into();
    services::host().send(&Report::CrashReport(CrashReport {
        during,
        stack_overflow,
        panic,
        place,
        backtrace: backtrace().unwrap_or_default(),
    }));
}

/// The game's own functions that are running, each with its place.
fn backtrace() -> Option<Vec<(String, Option<String>)>> {
    let (path, file) = LIBRARY.get()?;
    let library = Module::loaded_from(path)?;
    static SYMBOLS: Mutex<Option<Option<Symbols>>> = Mutex::new(None);
    let mut symbols = SYMBOLS.try_lock_for(TURN_TIMEOUT)?;
    let symbols = symbols
        .get_or_insert_with(|| Symbols::parse(file))
        .as_ref()?;
    let mut addresses = Vec::new();
    backtrace::trace(|frame| {
        // A frame holds where it returns to, which may be a line past the call.
        addresses.push(frame.ip().addr().saturating_sub(1));
        addresses.len() < MAX_DEPTH
    });
    let frames = addresses
        .into_iter()
        .filter(|address| library.addresses.contains(address))
        .flat_map(|address| symbols.calls_at((address - library.bias) as u64))
        .filter(is_the_games_own)
        .take(MAX_SHOWN)
        .map(|call| {
            let place = call.file.zip(call.line);
            (
                call.function,
                place.map(|(file, line)| format!("{file}:{line}")),
            )
        });
    Some(frames.collect())
}

fn is_the_games_own(call: &Call) -> bool {
    let file = call.file.as_deref().unwrap_or_default();
    // Rust's own sources are given this prefix when it is built.
    let standard = file.starts_with("/rustc/");
    let ours = file.contains("src/embed/");
    let in_rust = call.function.contains("::") || file.ends_with(".rs");
    let name = call.function.trim_start_matches('<');
    in_rust && !standard && !ours && !MACHINERY.iter().any(|prefix| name.starts_with(prefix))
}
