//! The terminal that the host was started from. Here it has that from the start.

pub fn attach() {}

/// A desktop opens no terminal for a program.
pub fn close_if_unshared() {}

/// Whether what is written to standard error goes nowhere.
pub fn is_absent() -> bool {
    false
}
