//! Tells the host where a game was when it panicked, crashed or hung.

use super::protocol::Report;
use super::services;
use crate::os::{Frame, Trap, current_stack, traps};
use jamjack_player::runtime::CrashReport;
use parking_lot::Mutex;
use std::sync::OnceLock;

const MAX_SHOWN: usize = 16;

/// Frames of the machinery that stands between a fault and the game's own code.
const MACHINERY: [&str; 8] = [
    "std::",
    "core::",
    "alloc::",
    "__rust",
    "rust_",
    "__",
    "jamjack_api::embed::",
    "game.1.",
];

/// Gives the game's functions that are running at an address, innermost first.
type Locator = Box<dyn Fn(usize) -> Vec<Frame> + Send + Sync>;

static DURING: Mutex<&str> = Mutex::new("");
static LOCATOR: OnceLock<Locator> = OnceLock::new();

/// Call before any of the game's code runs, and before wasmtime takes the faults that are its own.
pub fn prepare() {
    traps::install(|trap, stack| send(trap == Trap::StackOverflow, None, None, stack));
}

pub fn locate_with(locator: impl Fn(usize) -> Vec<Frame> + Send + Sync + 'static) {
    LOCATOR.get_or_init(|| Box::new(locator));
}

/// Names the call that is about to be made.
pub fn entering(during: &'static str) {
    *DURING.lock() = during;
}

pub fn panicked(message: &str, place: String) {
    send(false, Some(message.into()), Some(place), &current_stack());
}

fn send(stack_overflow: bool, panic: Option<String>, place: Option<String>, stack: &[usize]) {
    let during = DURING.try_lock().map_or("", |during| *during).into();
    // A frame holds where it returns to, which may be a line past the call.
    let locate = |address: &usize| Some(LOCATOR.get()?(address.saturating_sub(1)));
    let backtrace = own(stack.iter().filter_map(locate).flatten()).map(|frame| {
        let place = frame.file.zip(frame.line);
        (
            frame.function,
            place.map(|(file, line)| format!("{file}:{line}")),
        )
    });
    services::host().send(&Report::CrashReport(CrashReport {
        during,
        stack_overflow,
        panic,
        place,
        backtrace: backtrace.collect(),
    }));
}

/// The first of those frames that are the game's own.
pub fn own(frames: impl IntoIterator<Item = Frame>) -> impl Iterator<Item = Frame> {
    frames.into_iter().filter(is_the_games_own).take(MAX_SHOWN)
}

fn is_the_games_own(frame: &Frame) -> bool {
    let file = frame.file.as_deref().unwrap_or_default().replace('\\', "/");
    // Rust's own sources are given this prefix when it is built.
    let standard = file.starts_with("/rustc/");
    let ours = file.contains("src/embed/");
    let name = frame.function.trim_start_matches('<');
    !standard && !ours && !MACHINERY.iter().any(|prefix| name.starts_with(prefix))
}
