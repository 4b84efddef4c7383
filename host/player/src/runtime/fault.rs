//! Why a game stopped, in words for its author or its player.

use super::MAX_STATE;
use super::{MAX_FETCHES, MAX_MEMORY};
use crate::printable::printable_within;
use jamjack_abi::tables::status;
use serde::{Deserialize, Serialize};
use std::fmt;

const MAX_CAUSE: usize = 2000;
const MAX_LINE: usize = 300;
const MAX_FRAMES: usize = 32;

/// What stopped a game. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

/// Where a game was when it went wrong.
#[derive(Default, Serialize, Deserialize)]
pub struct CrashReport {
    /// "update", "draw" and so on.
    pub during: String,
    pub stack_overflow: bool,
    /// The message of a panic.
    pub panic: Option<String>,
    /// Its file and line.
    pub place: Option<String>,
    /// Function, and file and line if they are known. Innermost first.
    pub backtrace: Vec<(String, Option<String>)>,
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

    /// One that a worker sent, made safe to print.
    pub fn vetted(self) -> Self {
        let line = |text: &String| printable_within(text, MAX_LINE);
        Self {
            place: self.place.as_ref().map(line),
            backtrace: self.backtrace.iter().take(MAX_FRAMES).map(line).collect(),
            in_draw: self.in_draw,
            ..Self::new(self.kind, self.cause)
        }
    }

    /// The game broke the rules of the boundary.
    pub fn misbehaved(how: impl fmt::Display) -> Self {
        Self::new(
            FaultKind::Crash,
            format!("The game was stopped because {how}."),
        )
    }

    /// For a call that ended with one of the ABI's statuses, and this explanation.
    pub fn from_status(status: u32, message: String, report: CrashReport) -> Self {
        match status {
            status::BAD_ASSET => Self::new(FaultKind::Asset, message),
            status::BAD_STATE if report.during == "a restore" => Self::new(
                FaultKind::Crash,
                format!("The game's state could not be restored: {message}"),
            ),
            status::BAD_STATE => Self::new(
                FaultKind::Crash,
                format!("The game's state could not be kept: {message}"),
            ),
            _ => Self::crash("panicked", &format!(": {message}"), report),
        }
    }

    pub fn hung(report: CrashReport) -> Self {
        Self::crash("hung", ". Look for a loop that never ends.", report)
    }

    pub fn stack_overflow(report: CrashReport) -> Self {
        Self::crash(
            "overflowed its stack",
            ". Look for recursion that never ends.",
            report,
        )
    }

    pub fn out_of_memory(report: CrashReport) -> Self {
        Self::crash(
            "ran out of memory",
            &format!(". It may use {} MB.", MAX_MEMORY >> 20),
            report,
        )
    }

    pub fn too_many_fetches() -> Self {
        Self::misbehaved(format!(
            "it asked for more than {MAX_FETCHES} assets in one tick"
        ))
    }

    /// For a snapshot of more than [`MAX_STATE`] bytes.
    pub fn oversized_state(bytes: usize) -> String {
        format!(
            "it takes {} MB, and the limit is {} MB. Look for a list that only grows.",
            bytes >> 20,
            MAX_STATE >> 20
        )
    }

    /// Reads "The game `what` in update`detail`".
    pub fn crash(what: &str, detail: &str, report: CrashReport) -> Self {
        let line = |text: &str| printable_within(text, MAX_LINE);
        let during = if report.during.is_empty() {
            String::new()
        } else {
            format!(" in {}", line(&report.during))
        };
        let innermost = report
            .backtrace
            .iter()
            .find_map(|(_, place)| place.as_ref());
        let frames =
            report
                .backtrace
                .iter()
                .take(MAX_FRAMES)
                .map(|(function, place)| match place {
                    Some(place) => line(&format!("{function} at {place}")),
                    None => line(function),
                });
        // A panic inside Rust's own library is better found by the game's frame that led to it.
        let place = report
            .place
            .as_ref()
            .filter(|place| !place.starts_with("/rustc/") || innermost.is_none());
        Self {
            place: place.or(innermost).map(|place| line(place)),
            backtrace: frames.collect(),
            in_draw: report.during == "draw",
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
