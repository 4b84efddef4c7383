//! One tick of input, after bindings and dead zones: all that `update` learns of the outside.

use serde::{Deserialize, Serialize};

/// How many players there can be.
pub const PLAYERS: usize = 4;
/// How many actions a game can have, the standard ones included.
pub const MAX_ACTIONS: usize = 64;
/// The value of a stick's axis at full tilt.
pub const AXIS_MAX: i8 = 127;

/// The actions that every game has, in the order of their bits. A game's own follow.
pub const STANDARD_ACTIONS: [&str; 10] = [
    "up",
    "down",
    "left",
    "right",
    "confirm",
    "cancel",
    "primary",
    "secondary",
    "menu",
    "click",
];

/// One player's controls. Bit `n` of a mask is action `n`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct PlayerInput {
    /// Down at the end of the tick.
    pub held: u64,
    /// Went down during the tick, even if it has come up again.
    pub pressed: u64,
    /// Came up during the tick, even if it has gone down again.
    pub released: u64,
    /// The movement stick, right and down positive. Zero leaves movement to the direction actions.
    pub stick: [i8; 2],
    /// The aiming stick.
    pub aim: [i8; 2],
    /// Whether this player last used a pad, and not the keyboard or mouse.
    pub on_pad: bool,
    /// Whether this player has a device at all.
    pub connected: bool,
}

/// Everyone's controls for one tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct InputFrame {
    /// The first player also has the keyboard and mouse.
    pub players: [PlayerInput; PLAYERS],
    /// The pointer, in logical coordinates.
    pub mouse: [f32; 2],
    /// Wheel notches, away from the user positive.
    pub wheel: i32,
    /// Typed UTF-8, padded with zeros. Backspace is byte 8. Longer input carries over to the next tick.
    pub text: [u8; 16],
}

impl InputFrame {
    /// The first player is there, and touches nothing.
    pub fn idle() -> Self {
        let mut frame = Self::default();
        frame.players[0].connected = true;
        frame
    }

    /// The typed text without its padding.
    pub fn typed(&self) -> &str {
        std::str::from_utf8(&self.text)
            .unwrap_or_default()
            .trim_end_matches('\0')
    }
}
