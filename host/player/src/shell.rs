//! What passes between the player and the shell that drives it.

use crate::input::KeyLabels;
use jamjack_abi::input::PLAYERS;
use jamjack_assets::Pixels;
use jamjack_assets::manifest::Manifest;
use jamjack_assets::replay::Replay;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

/// The keys that stay the browser's.
pub const BROWSER_KEYS: [&str; 3] = ["F5", "F11", "F12"];

/// The hardware as the shell finds it now.
#[derive(Clone, Default)]
pub struct Devices {
    /// The window's size in pixels.
    pub size: [u32; 2],
    /// Which pad slots are in use.
    pub pads: [bool; PLAYERS],
    pub key_labels: KeyLabels,
    pub has_sound: bool,
    /// Whether the window is a web page, which cannot quit, and leaves some keys to the browser.
    pub is_page: bool,
    /// Whether the shell is showing controls for a touch screen.
    pub has_touch: bool,
    /// The system's languages, best first, with commas between them.
    pub languages: Arc<str>,
}

/// How the player wants the window to be. The shell makes up any difference.
#[derive(Clone, PartialEq)]
pub struct WindowState {
    pub title: String,
    pub fullscreen: bool,
    pub vsync: bool,
    pub shows_pointer: bool,
    /// Whether keys are for writing, so that an input method may have them.
    pub takes_text: bool,
    /// Whether a game is moving, so that the screensaver has to keep off.
    pub keeps_awake: bool,
}

/// Something for the shell to do. It tells the player how that went with [`Player::report`](crate::Player::report).
pub enum Effect {
    /// Text for the terminal, already safe to show there.
    Print(String),
    /// An object for the log of events.
    Log(serde_json::Value),
    Rumble {
        pad: usize,
        strength: f32,
        seconds: f32,
    },
    /// Stop keeping their slots for the pads that are away.
    FreePadSlots,
    /// `name` starts the file's name.
    Screenshot { name: String, pixels: Pixels },
    /// The pictures come as they are drawn, each with its length in ticks. See [`encode_gif`](crate::capture::encode_gif).
    Gif {
        name: String,
        size: [u32; 2],
        pictures: Receiver<(Pixels, u64)>,
    },
    /// The play that [`Options::record`](crate::session::Options::record) asked for is over.
    Recorded {
        replay: Box<Replay>,
        game: Arc<Manifest>,
    },
    /// Hand the player this file of progress. `name` starts its name.
    Export { name: String, bytes: Vec<u8> },
    /// Let the player choose such a file, for [`Player::import`](crate::Player::import).
    AskForImport,
    /// Install this pack in place of the game that has its id.
    Replace(usize),
}

/// What came of installing a pack.
pub enum Installed {
    Done {
        id: String,
        title: String,
    },
    /// Another game has its id. If the player agrees, [`Effect::Replace`] follows with `pack`, which is the
    /// shell's number for it.
    Conflict {
        pack: usize,
        explanation: String,
    },
    Refused(String),
}
