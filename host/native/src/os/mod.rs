//! All that differs between operating systems. Each has a module with the same names in it.

#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
pub use linux::*;
