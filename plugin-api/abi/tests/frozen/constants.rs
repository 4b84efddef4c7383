//! Every number and name with an agreed meaning, the bits of a record among them.

use jamjack_abi::*;

#[test]
fn constants_are_frozen() {
    #[rustfmt::skip]
    let constants = listed![
        assets::kind::IMAGE, assets::kind::FONT, assets::kind::GLYPHS, assets::kind::DATA,
        assets::kind::MAP, assets::MAX_IMAGE_SIDE, assets::PIXEL_FONT, assets::TINY_FONT,
        assets::SANS_FONT, assets::GLYPHS_PER_BLOCK, assets::MAX_GLYPH_PIXELS,
        assets::MAX_OUTLINE_PIXELS, command::PLAY, command::LOOP, command::MUSIC, command::SAVE,
        command::SCORE, command::QUIT, command::RUMBLE, command::PROBLEM, command::UNREADABLE_SAVE,
        command::MAX_SAVED_BYTES, command::MAX_SAVES, command::MAX_NAME, draw::KIND_MASK,
        draw::ADDITIVE, draw::PAYLOAD, draw::SNAP, draw::LENGTH_STEPS, draw::ORIGIN_STEPS,
        draw::kind::SPRITE, draw::kind::LINE, draw::kind::BOX, draw::kind::ARC,
        draw::kind::GRADIENT, draw::kind::TRIANGLE, draw::kind::GLYPH, draw::kind::MIXED,
        draw::PLACEHOLDER, draw::PLACEHOLDER_SIZE, input::PLAYERS, input::MAX_ACTIONS,
        input::AXIS_MAX, input::STANDARD_ACTIONS, map::CHUNK_SIDE, map::TILE_MASK, map::FLIP_X,
        map::FLIP_Y, map::FLIP_DIAGONAL, tables::status::OK, tables::status::PANICKED,
        tables::status::BAD_ASSET, tables::status::BAD_STATE, tables::form::WHOLE,
        tables::form::FINGERPRINT, tables::form::RON, tables::GameTable::NAME,
        tables::HostTable::NAME,
    ];
    crate::assert_frozen(&constants, include_str!("constants.txt"));
}
