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
mod preopened;
pub mod sandbox;
pub mod traps;
mod warden;
mod worker;
mod xkb;

pub use library::{LibraryImage, ReceivedLibrary};
pub use memory::SharedMemory;
pub use modules::Module;
pub use warden::MAX_THREADS;
pub use worker::{Ending, Handle, Line, Ready, Worker, join_host, receive_handles};
pub use xkb::Xkb;
