//! An [`InputFrame`] as bytes, laid out as a C compiler would.

use crate::input::{InputFrame, PLAYERS, PlayerInput};
use bytemuck::{Pod, Zeroable};

const _: () = assert!(
    cfg!(target_endian = "little"),
    "frames are copied as they lie in memory"
);

/// The size of one frame, in bytes.
pub const SIZE: usize = size_of::<RawFrame>();

/// Unlike a [`PlayerInput`], this is valid whatever its bytes are.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct RawPlayer {
    held: u64,
    pressed: u64,
    released: u64,
    stick: [i8; 2],
    aim: [i8; 2],
    on_pad: u8,
    connected: u8,
    padding: [u8; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct RawFrame {
    players: [RawPlayer; PLAYERS],
    mouse: [f32; 2],
    wheel: i32,
    text: [u8; 16],
    padding: [u8; 4],
}

/// What a host writes into a game's memory.
pub fn encode(frame: &InputFrame) -> [u8; SIZE] {
    bytemuck::cast(RawFrame {
        players: frame.players.map(|player| RawPlayer {
            held: player.held,
            pressed: player.pressed,
            released: player.released,
            stick: player.stick,
            aim: player.aim,
            on_pad: player.on_pad.into(),
            connected: player.connected.into(),
            padding: [0; 2],
        }),
        mouse: frame.mouse,
        wheel: frame.wheel,
        text: frame.text,
        padding: [0; 4],
    })
}

/// The reverse of [`encode`].
pub fn decode(bytes: &[u8; SIZE]) -> InputFrame {
    let frame: RawFrame = bytemuck::cast(*bytes);
    InputFrame {
        players: frame.players.map(|player| PlayerInput {
            held: player.held,
            pressed: player.pressed,
            released: player.released,
            stick: player.stick,
            aim: player.aim,
            on_pad: player.on_pad != 0,
            connected: player.connected != 0,
        }),
        mouse: frame.mouse,
        wheel: frame.wheel,
        text: frame.text,
    }
}
