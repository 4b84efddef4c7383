//! What a game is asked, and what it answers.

use jamjack_abi::command::{self, Command};
use jamjack_abi::input::InputFrame;
use jamjack_assets::manifest::Manifest;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;
use std::time::Duration;

/// The most commands that count in one call. Sounds past it are dropped.
pub const MAX_COMMANDS: usize = 2048;
/// The largest snapshot. The history holds at least one, and a replay's file has room for it.
pub const MAX_STATE: usize = 64 << 20;

/// The processor time that one call into a game may take. Development builds can be slow.
pub const CALL_LIMIT: Duration = Duration::from_secs(4);
/// The most assets that one call may ask for, as that limit does not count the host's time.
pub const MAX_FETCHES: usize = 20_000;
/// The memory that a game may use.
pub const MAX_MEMORY: u64 = 1 << 30;

/// A game's stored values.
pub type Saves = BTreeMap<String, Vec<u8>>;

/// How far a game is confined.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Confinement {
    /// The game does not run unless the whole sandbox is in force.
    Required,
    /// As much of the sandbox as the system can enforce.
    BestEffort,
    /// None of it, and no caps.
    Off,
}

/// What a game is told of itself as it is created.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub size: [u32; 2],
    pub pixel_art: bool,
    pub actions: Vec<String>,
}

impl Setup {
    pub fn of(game: &Manifest) -> Self {
        Self {
            size: game.size.into(),
            pixel_art: game.pixel_art,
            actions: game.action_names(),
        }
    }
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

#[derive(Serialize, Deserialize)]
pub enum Call {
    Start {
        seed: u64,
        saves: Saves,
    },
    Restore(ByteBuf),
    Step {
        inputs: Vec<InputFrame>,
        draw: Option<View>,
    },
    /// In one of the ABI's forms.
    Snapshot(u32),
    ReplaceSaves(Saves),
    ForgetAssets,
}

/// The result of a call. Of several ticks, only the last one's commands are kept.
#[derive(Default, Serialize, Deserialize)]
pub struct Done {
    pub commands: Vec<OwnedCommand>,
    pub bytes: ByteBuf,
    pub update_micros: u32,
    pub draw_micros: u32,
}

/// A command as the game gave it.
#[derive(Serialize, Deserialize)]
pub struct OwnedCommand {
    pub kind: u32,
    pub name: String,
    pub values: [f32; 4],
    pub bytes: ByteBuf,
}

impl OwnedCommand {
    pub fn decode(&self) -> Option<Command<'_>> {
        command::decode(self.kind, &self.name, self.values, &self.bytes)
    }
}

/// Gathers the commands of one call, within the limit.
#[derive(Default)]
pub struct CommandQueue(Vec<OwnedCommand>);

impl CommandQueue {
    pub fn push(&mut self, kind: u32, name: &str, values: [f32; 4], bytes: &[u8]) {
        let commands = &mut self.0;
        // A game that stores one save again and again would outgrow a message. Across other saves the order
        // matters, since one may only fit once another has shrunk.
        if kind == command::SAVE
            && let Some(last) = commands
                .iter()
                .rposition(|earlier| earlier.kind == command::SAVE)
            && commands[last].name == name
        {
            commands.remove(last);
        }
        // Half of the room is kept for saves and the like, which a din of sounds must not crowd out.
        let room = if kind == command::PLAY {
            MAX_COMMANDS / 2
        } else {
            MAX_COMMANDS
        };
        if commands.len() < room {
            commands.push(OwnedCommand {
                kind,
                name: name.into(),
                values,
                bytes: bytes.to_vec().into(),
            });
        }
    }

    /// What they carry together.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|command| command.bytes.len()).sum()
    }

    pub fn take(&mut self) -> Vec<OwnedCommand> {
        std::mem::take(&mut self.0)
    }
}
