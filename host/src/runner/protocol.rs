//! What the host and a runner say to each other.

use crate::wire::Limits;
use jamjack_abi::input::InputFrame;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;

/// The argument that makes the executable a runner.
pub const ROLE: &str = "--as-runner";
/// The most commands that count in one call. Sounds past it are dropped.
pub const MAX_COMMANDS: usize = 2048;
/// The largest snapshot. The history holds at least one, and a replay's file has room for it.
pub const MAX_STATE: usize = 64 << 20;
/// What a runner may send: a snapshot or the largest image, and a full list of commands.
pub const REPORTS: Limits = Limits {
    bytes: MAX_STATE + (2 << 20),
    structure: 32 * MAX_COMMANDS,
};

/// A game's stored values.
pub type Saves = BTreeMap<String, Vec<u8>>;

/// How far a runner is confined.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Confinement {
    /// The game does not run unless the whole sandbox is in force.
    Required,
    /// As much of the sandbox as the kernel can enforce.
    BestEffort,
    /// None of it, and no caps.
    Off,
}

/// What `draw` learns of the window and the player's settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub resolution: f32,
    pub shake: f32,
    pub flash: f32,
    /// What each action's control is called, a line each.
    pub bindings: String,
}

/// From the host. Each is answered by [`Report::Done`] or [`Report::Failed`].
#[derive(Serialize, Deserialize)]
pub enum Request {
    Load {
        size: [u32; 2],
        pixel_art: bool,
        actions: Vec<String>,
        confinement: Confinement,
        debuggable: bool,
    },
    Start {
        seed: u64,
        saves: Saves,
    },
    Restore(ByteBuf),
    Step {
        inputs: Vec<InputFrame>,
        draw: Option<View>,
    },
    Snapshot(u32),
    ReplaceSaves(Saves),
    ForgetAssets,
}

/// The host's answer to [`Report::Asset`] and [`Report::Upload`]: an image number and a description.
pub type Supply = Option<(u32, ByteBuf)>;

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
    LastWords(LastWords),
    Done(Done),
    Failed(Failure),
}

/// The result of a request. Of several ticks, only the last one's commands are kept.
#[derive(Default, Serialize, Deserialize)]
pub struct Done {
    pub commands: Vec<Command>,
    pub bytes: ByteBuf,
    pub update_micros: u32,
    pub draw_micros: u32,
}

/// An owned [`RawCommand`](jamjack_abi::tables::RawCommand).
#[derive(Serialize, Deserialize)]
pub struct Command {
    pub kind: u32,
    pub name: String,
    pub values: [f32; 4],
    pub bytes: ByteBuf,
}

#[derive(Serialize, Deserialize)]
pub enum Failure {
    Unconfined(String),
    Unloadable(String),
    /// One of the ABI's statuses, and the game's explanation.
    Status(u32, String),
}

/// Where a game was when it went wrong.
#[derive(Default, Serialize, Deserialize)]
pub struct LastWords {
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
