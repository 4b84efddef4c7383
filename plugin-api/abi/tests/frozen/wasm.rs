//! The names and the bytes of the wasm boundary.

use jamjack_abi::draw::FrameHeader;
use jamjack_abi::input::{InputFrame, PlayerInput};
use jamjack_abi::wasm::*;
use std::mem::offset_of;

#[test]
fn names_and_layouts_are_frozen() {
    #[rustfmt::skip]
    let facts = listed![
        MEMORY, MAX_RECORDS, MAX_BATCHES, MAX_REGIONS, game::BUFFER, game::CREATE, game::START,
        game::RESTORE, game::UPDATE, game::DRAW, game::SNAPSHOT, game::REPLACE_SAVES,
        game::FORGET_ASSETS, host::TABLE, host::QUERY, host::ASSET, host::DESCRIPTION, host::UPLOAD,
        host::COMMAND, host::TICK_DONE, host::PANICKED, host::FAILED, input::SIZE,
        size_of::<Span>(), offset_of!(Span, length),
        size_of::<Asset>(), offset_of!(Asset, description_length),
        size_of::<Frame>(), offset_of!(Frame, batches), offset_of!(Frame, regions),
        offset_of!(Frame, header), size_of::<FrameHeader>(),
    ];
    crate::assert_frozen(&facts, include_str!("wasm.txt"));
}

#[test]
fn an_input_frame_is_frozen() {
    let mut frame = InputFrame {
        mouse: [1.0, -2.0],
        wheel: -3,
        text: *b"sixteen letters!",
        ..InputFrame::idle()
    };
    frame.players[3] = PlayerInput {
        held: 1,
        pressed: 2 << 8,
        released: 3 << 56,
        stick: [4, -5],
        aim: [6, 7],
        on_pad: true,
        connected: false,
    };
    let mut bytes = [0; 160];
    bytes[29] = 1;
    bytes[96] = 1;
    bytes[105] = 2;
    bytes[119] = 3;
    bytes[120..125].copy_from_slice(&[4, 251, 6, 7, 1]);
    bytes[128..140].copy_from_slice(&[0, 0, 128, 63, 0, 0, 0, 192, 253, 255, 255, 255]);
    bytes[140..156].copy_from_slice(b"sixteen letters!");
    assert_eq!(input::encode(&frame), bytes);
    assert_eq!(input::decode(&bytes), frame);
}

#[test]
fn a_list_is_frozen() {
    let items = [&b"up"[..], b"", b"x"];
    let mut bytes = Vec::new();
    for item in items {
        list::push(&mut bytes, item);
    }
    assert_eq!(bytes, b"\x02\0\0\0up\0\0\0\0\x01\0\0\0x");
    assert!(list::items(&bytes).eq(items));
    assert_eq!(list::items(&bytes[..bytes.len() - 1]).count(), 2);
}
