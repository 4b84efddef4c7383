//! Tells the host where a game was when it panicked, crashed or hung.

use super::protocol::{LastWords, Report};
use super::services;
use crate::linux::traps::{self, Trap};
use parking_lot::Mutex;

/// How many frames are looked at. A stack that overflowed has a hundred thousand.
const MAX_DEPTH: usize = 96;
const MAX_SHOWN: usize = 16;
/// Frames of the machinery that stands between a fault and the game's own code.
const MACHINERY: [&str; 9] = [
    "backtrace::",
    "jamjack::",
    "std::",
    "core::",
    "alloc::",
    "__rust",
    "rust_",
    "__",
    "jamjack_api::embed::",
];

static DURING: Mutex<&str> = Mutex::new("");

/// Call before any of the game's code runs.
pub fn prepare() {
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
    services::host().send(&Report::LastWords(LastWords {
        during,
        stack_overflow,
        panic,
        place,
        backtrace: backtrace(),
    }));
}

fn backtrace() -> Vec<(String, Option<String>)> {
    let (mut frames, mut depth) = (Vec::new(), 0);
    backtrace::trace(|frame| {
        backtrace::resolve_frame(frame, |symbol| {
            let Some(function) = symbol.name().map(|name| format!("{name:#}")) else {
                return;
            };
            let file = symbol.filename().map(|file| file.display().to_string());
            // Rust's own sources are given this prefix when it is built.
            let standard = file
                .as_ref()
                .is_some_and(|file| file.starts_with("/rustc/"));
            let ours = file
                .as_ref()
                .is_some_and(|file| file.contains("src/embed/"));
            let in_rust =
                function.contains("::") || file.as_ref().is_some_and(|file| file.ends_with(".rs"));
            let name = function.trim_start_matches('<');
            if in_rust
                && !standard
                && !ours
                && !MACHINERY.iter().any(|prefix| name.starts_with(prefix))
            {
                frames.push((
                    function,
                    file.zip(symbol.lineno())
                        .map(|(file, line)| format!("{file}:{line}")),
                ));
            }
        });
        depth += 1;
        depth < MAX_DEPTH && frames.len() < MAX_SHOWN
    });
    frames
}
