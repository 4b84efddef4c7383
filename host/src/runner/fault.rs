//! Why a game stopped, in words for its author or its player.

use super::protocol::{Failure, LastWords};
use crate::linux::{Ending, MAX_THREADS, sandbox};
use crate::printable::printable_within;
use crate::supervisor::Silence;
use jamjack_abi::tables::status;
use std::fmt;

const MAX_CAUSE: usize = 2000;
const MAX_LINE: usize = 300;
const MAX_FRAMES: usize = 32;

/// What stopped a game. Its text is safe to print.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub kind: FaultKind,
    /// One paragraph.
    pub cause: String,
    /// The file and line, where there is one.
    pub place: Option<String>,
    /// Innermost first.
    pub backtrace: Vec<String>,
    /// Whether the game was drawing.
    pub in_draw: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultKind {
    /// The game's code crashed or hung.
    Crash,
    /// Its library could not be loaded, so none of it ran.
    Library,
    /// A file that it cannot do without is missing or broken.
    Asset,
    /// The sandbox cannot be enforced, and the player has not agreed to go without.
    Unconfined,
}

impl Fault {
    pub fn new(kind: FaultKind, cause: impl fmt::Display) -> Self {
        Self {
            kind,
            cause: printable_within(&cause.to_string(), MAX_CAUSE),
            place: None,
            backtrace: Vec::new(),
            in_draw: false,
        }
    }

    /// The game broke the rules of the boundary.
    pub fn misbehaved(how: impl fmt::Display) -> Self {
        Self::new(
            FaultKind::Crash,
            format!("The game was stopped because {how}."),
        )
    }

    pub(super) fn from_failure(failure: Failure, words: LastWords) -> Self {
        match failure {
            Failure::Unloadable(reason) => Self::new(FaultKind::Library, reason),
            Failure::Unconfined(reason) => Self::new(
                FaultKind::Unconfined,
                format!(
                    "The sandbox cannot be enforced here ({reason}), so the game could reach your files."
                ),
            ),
            Failure::Status(status::BAD_ASSET, message) => Self::new(FaultKind::Asset, message),
            Failure::Status(status::BAD_STATE, message) => Self::new(
                FaultKind::Crash,
                format!("The game's state could not be kept: {message}"),
            ),
            Failure::Status(_, message) => Self::crash("panicked", &format!(": {message}"), words),
        }
    }

    pub(super) fn from_silence(silence: Silence, out_of_memory: bool, words: LastWords) -> Self {
        let (what, detail) = match (silence, &words.panic) {
            (Silence::Garbled(error), _) => {
                return Self::misbehaved(format!("it sent the host nonsense ({error})"));
            }
            (Silence::Cancelled, _) => return Self::misbehaved("it was closed"),
            (Silence::Ended(Ending::Overgrown), _) => {
                return Self::misbehaved(format!("it had more than {MAX_THREADS} threads"));
            }
            (Silence::Hung, _) => ("hung", ". Look for a loop that never ends.".into()),
            _ if words.stack_overflow => (
                "overflowed its stack",
                ". Look for recursion that never ends.".into(),
            ),
            _ if out_of_memory => (
                "ran out of memory",
                format!(". It may use {} MB.", sandbox::MAX_MEMORY >> 20),
            ),
            (_, Some(message)) => ("panicked", format!(": {message}")),
            (Silence::Ended(Ending::Aborted), _) => ("aborted", ".".into()),
            (Silence::Ended(Ending::Killed(by)), _) => ("was killed", format!(" by {by}.")),
            (Silence::Ended(Ending::Exited(code)), _) => (
                "called exit",
                format!(", with status {code}. To leave for the library, call `tick.quit()`."),
            ),
        };
        Self::crash(what, &detail, words)
    }

    fn crash(what: &str, detail: &str, words: LastWords) -> Self {
        let line = |text: &str| printable_within(text, MAX_LINE);
        let during = if words.during.is_empty() {
            String::new()
        } else {
            format!(" in {}", line(&words.during))
        };
        let innermost = words.backtrace.iter().find_map(|(_, place)| place.as_ref());
        let frames = words
            .backtrace
            .iter()
            .take(MAX_FRAMES)
            .map(|(function, place)| match place {
                Some(place) => line(&format!("{function} at {place}")),
                None => line(function),
            });
        // A panic inside Rust's own library is better found by the game's frame that led to it.
        let place = words
            .place
            .as_ref()
            .filter(|place| !place.starts_with("/rustc/") || innermost.is_none());
        Self {
            place: place.or(innermost).map(|place| line(place)),
            backtrace: frames.collect(),
            in_draw: words.during == "draw",
            ..Self::new(FaultKind::Crash, format!("The game {what}{during}{detail}"))
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        if let Some(place) = &self.place {
            write!(f, "\n  at {place}")?;
        }
        self.backtrace
            .iter()
            .enumerate()
            .try_for_each(|(depth, frame)| write!(f, "\n  {depth:2}: {frame}"))
    }
}

impl std::error::Error for Fault {}
