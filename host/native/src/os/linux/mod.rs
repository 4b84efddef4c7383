//! Everything that is particular to Linux.

#![allow(unsafe_code)]

pub mod allocator;
pub mod clocks;
pub mod folders;
pub mod foreign;
pub mod hangup;
mod library;
pub mod linking;
mod memory;
mod modules;
mod monitor;
mod preopened;
pub mod sandbox;
pub mod traps;
mod worker;
mod xkb;

pub use library::{LibraryImage, ReceivedLibrary};
pub use memory::SharedMemory;
pub use modules::Module;
pub use monitor::MAX_THREADS;
pub use worker::{ExitCause, Handle, Ready, Socket, Worker, join_host, receive_handles};
pub use xkb::Xkb;
