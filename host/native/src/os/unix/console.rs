//! The terminal that the host was started from. Here it has that from the start.

use std::ffi::OsStr;
use std::process::Command;

pub fn attach() {}

/// A command-line tool, to run in it.
pub fn tool(program: impl AsRef<OsStr>) -> Command {
    Command::new(program)
}

/// A desktop opens no terminal for a program.
pub fn close_if_unshared() {}

/// Whether what is written to standard error goes nowhere.
pub fn is_absent() -> bool {
    false
}
