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
        assets::kind::SHADER, assets::kind::PIXELS, command::PATCH, extension::ALL, extension::MARK,
        compose::kind::MESH, compose::kind::LIGHT, compose::kind::DATA, compose::kind::TABLE,
        compose::TEXTURED, compose::REPEATS, compose::SHADOW_BINS, compose::INTENSITY_STEPS,
        compose::MAX_LAYERS, compose::MAX_LAYER_SIDE, compose::MAX_STYLES, compose::MAX_VALUES,
        compose::LAYER_IMAGE, compose::target::SCREEN, compose::target::POST, compose::target::HUD,
        compose::blend::NORMAL, compose::blend::ADD, compose::blend::MULTIPLY,
        compose::blend::SCREEN, compose::blend::ERASE, compose::blend::SUBTRACT,
        compose::row::LAYER, compose::row::STYLE, compose::row::VALUE, compose::row::HIDE_POINTER,
        compose::picture::REGION, compose::picture::LAYER, compose::picture::BACKDROP,
        assets::kind::METER, assets::kind::SHAPED, assets::kind::INDEXED_GLYPHS,
        assets::kind::LANGUAGES, assets::kind::MESSAGES, command::STEM, command::BUS,
        command::MUSIC_BUS, command::EFFECTS_BUS, text::MAX_PARAGRAPH_BYTES, text::flag::BREAK,
        text::flag::HYPHEN, text::flag::MISSING, text::PLURAL_FORMS, text::PLURAL_SAMPLES,
        map::TURN_120,
    ];
    crate::assert_frozen(&constants, include_str!("constants.txt"));
}

#[test]
fn a_keys_fields_keep_their_bits() {
    let key = compose::Key {
        kind: 0x12,
        target: 0x34,
        blend: 0x5,
        style: 0x678,
    };
    assert_eq!(key.pack(), 0x6785_3412);
    assert_eq!(compose::Key::unpack(key.pack()), key);
}
