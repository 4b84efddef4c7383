//! What Linux and macOS share.

pub mod console;
pub mod files;
pub mod folders;
pub mod foreign;
pub mod hangup;
pub(super) mod limits;
mod mapping;
mod monitor;
pub mod traps;
mod worker;

pub use mapping::Mapping;
pub use worker::{BorrowedHandle, Handle, Socket, Worker, join_host, receive_handles};
