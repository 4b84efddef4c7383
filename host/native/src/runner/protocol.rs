//! What the host and a runner say to each other.

use crate::wire::Limits;
use jamjack_player::runtime::{
    Confinement, CrashReport, Done, Fault, MAX_COMMANDS, MAX_STATE, Setup,
};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::ffi::OsString;

/// The argument that makes the executable a runner.
pub const ROLE: &str = "--as-runner";

/// What a runner may send: a snapshot or the largest image, and a full list of commands.
pub const REPORTS: Limits = Limits {
    bytes: MAX_STATE + (2 << 20),
    structure: 32 * MAX_COMMANDS,
};

/// The host's first message. Each [`Call`](jamjack_player::runtime::Call) follows, and all are answered by
/// [`Report::Done`] or [`Report::Failed`].
#[derive(Serialize, Deserialize)]
pub struct Load<Bytes = ByteBuf> {
    pub form: Form<Bytes>,
    pub setup: Setup,
    pub confinement: Confinement,
    pub debuggable: bool,
}

/// A game's code.
#[derive(Serialize, Deserialize)]
pub enum Form<Bytes> {
    /// See [`LibraryImage::describe`](crate::os::LibraryImage::describe).
    Library(OsString),
    /// A `game.wasm` as the host has compiled it.
    Compiled(Bytes),
}

/// The host's answer to [`Report::Asset`] and [`Report::Upload`]: an image number and a description.
pub type AssetReply = Option<(u32, ByteBuf)>;

/// From a runner.
#[derive(Serialize, Deserialize)]
pub enum Report {
    Asset {
        kind: u32,
        name: String,
        older: u32,
    },
    Upload {
        name: String,
        size: [u32; 2],
        rgba: ByteBuf,
    },
    /// Sent just before a failure or a death.
    CrashReport(CrashReport),
    Done(Done),
    Failed(Failure),
}

#[derive(Serialize, Deserialize)]
pub enum Failure {
    Unconfined(String),
    Unloadable(String),
    /// One of the ABI's statuses, and the game's explanation.
    Status(u32, String),
    /// A wasm game's, which the runner can explain by itself.
    Fault(Fault),
}
