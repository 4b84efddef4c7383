//! What an Aseprite file's layers come to when they are flattened.

use crate::aseprite_file::*;
use crate::project::{BLUE, CLEAR, GREEN, Project, RED};
use jamjack_abi::assets::kind;

fn frames(sprite: Sprite, chunks: &[&[Vec<u8>]]) -> Vec<Vec<[u8; 4]>> {
    Project::new()
        .with("a.ase", sprite.file(chunks))
        .frames("a")
}

fn dot(sprite: Sprite, layers: &[Layer], cels: &[Vec<u8>]) -> [u8; 4] {
    let chunks = Vec::from_iter(layers.iter().map(Layer::chunk).chain(cels.to_vec()));
    frames(sprite, &[&chunks])[0][0]
}

fn flagged(flags: u16) -> Layer {
    Layer { flags, ..LAYER }
}

#[test]
fn hidden_and_reference_layers_are_left_out() {
    let cels = [on(0).dot(RED), on(1).dot(BLUE)];
    assert_eq!(dot(DOT, &[LAYER, LAYER], &cels), BLUE);
    assert_eq!(dot(DOT, &[LAYER, flagged(0)], &cels), RED);
    assert_eq!(dot(DOT, &[LAYER, flagged(VISIBLE | REFERENCE)], &cels), RED);
}

#[test]
fn a_hidden_group_hides_all_within_it() {
    let group = |flags, level| Layer {
        flags,
        kind: GROUP,
        level,
        ..LAYER
    };
    let layers = [
        LAYER,
        group(0, 0),
        group(VISIBLE, 1),
        Layer { level: 2, ..LAYER },
    ];
    assert_eq!(dot(DOT, &layers, &[on(0).dot(RED), on(3).dot(BLUE)]), RED);
}

#[test]
fn a_z_index_counts_every_layer_and_wins_a_tie() {
    let top = |layers: &[Layer], z_index| {
        let last = layers.len() as u16 - 1;
        dot(
            DOT,
            layers,
            &[Cel { z_index, ..on(0) }.dot(RED), on(last).dot(BLUE)],
        )
    };
    assert_eq!(top(&[LAYER, LAYER], 1), RED);
    assert_eq!(top(&[LAYER, flagged(0), LAYER], 1), BLUE);
    assert_eq!(top(&[LAYER, flagged(0), LAYER], 2), RED);
    assert_eq!(top(&[flagged(VISIBLE | BACKGROUND), LAYER], 9), BLUE);
}

#[test]
fn a_group_has_an_opacity_and_a_mode_only_if_groups_are_composed() {
    let grouped = |composes_groups, mode, opacity| {
        let group = Layer {
            kind: GROUP,
            mode,
            opacity,
            ..LAYER
        };
        let inner = || Layer { level: 1, ..LAYER };
        let cels = [on(0).dot(RED), on(2).dot(GREEN), on(3).dot(BLUE)];
        dot(
            Sprite {
                composes_groups,
                ..DOT
            },
            &[LAYER, group, inner(), inner()],
            &cels,
        )
    };
    assert_eq!(grouped(false, 16, 51), BLUE);
    assert_eq!(grouped(true, 0, 51), [204, 0, 51, 255]);
    assert_eq!(grouped(true, 16, 255), [255, 0, 255, 255]);
}

#[test]
fn each_blend_mode_mixes_in_its_own_way() {
    let expected = [
        [60, 120, 240],
        [47, 47, 47],
        [213, 173, 243],
        [171, 94, 94],
        [60, 100, 50],
        [200, 120, 240],
        [255, 189, 255],
        [21, 0, 37],
        [94, 94, 231],
        [140, 20, 190],
    ];
    let modes = [0, 1, 2, 3, 4, 5, 6, 7, 8, 10];
    let cels = [
        on(0).dot([200, 100, 50, 255]),
        on(1).dot([60, 120, 240, 255]),
    ];
    for (mode, expected) in modes.into_iter().zip(expected) {
        let mixed = dot(DOT, &[LAYER, Layer { mode, ..LAYER }], &cels);
        assert_eq!(mixed[..3], expected, "mode {mode}");
    }
}

#[test]
fn a_linked_cel_has_its_own_place_and_opacity() {
    let first = [
        Layer {
            opacity: 102,
            ..LAYER
        }
        .chunk(),
        on(0).dot(RED),
    ];
    let moved = Cel {
        position: [1, 0],
        opacity: 128,
        ..on(0)
    };
    assert_eq!(
        frames(
            Sprite {
                size: [2, 1],
                ..DOT
            },
            &[&first, &[moved.linked(0)]]
        ),
        [[[255, 0, 0, 102], CLEAR], [CLEAR, [255, 0, 0, 51]]]
    );
}

#[test]
fn a_cel_is_clipped_to_the_canvas() {
    let cel = Cel {
        position: [-1, -1],
        ..on(0)
    };
    let pixels = [RED, RED, RED, RED, GREEN, RED];
    assert_eq!(
        dot(DOT, &[LAYER], &[cel.pixels([3, 2], pixels.as_flattened())]),
        GREEN
    );
}

#[test]
fn the_clear_index_shows_only_on_the_background() {
    let indexed = || Sprite {
        bits: 8,
        clear_index: 1,
        ..DOT
    };
    let chunks = [palette(0, &[RED, GREEN]), on(0).pixels([1, 1], &[1])];
    assert_eq!(dot(indexed(), &[LAYER], &chunks), CLEAR);
    assert_eq!(
        dot(indexed(), &[flagged(VISIBLE | BACKGROUND)], &chunks),
        GREEN
    );
}

#[test]
fn a_palette_holds_until_a_frame_changes_it() {
    let first = [
        palette(0, &[CLEAR, RED, GREEN]),
        LAYER.chunk(),
        on(0).pixels([2, 1], &[1, 2]),
    ];
    let second = [palette(2, &[BLUE]), on(0).linked(0)];
    let sprite = Sprite {
        size: [2, 1],
        bits: 8,
        ..DOT
    };
    assert_eq!(
        frames(sprite, &[&first, &second, &[on(0).linked(0)]]),
        [[RED, GREEN], [RED, BLUE], [RED, BLUE]]
    );
}

#[test]
fn old_palettes_and_greys_are_read() {
    let six_bit = sized(0x0011, &[1, 0, 1, 1, 63, 0, 0]);
    let chunks = [six_bit, on(0).pixels([1, 1], &[1])];
    assert_eq!(dot(Sprite { bits: 8, ..DOT }, &[LAYER], &chunks), RED);
    let grey = [on(0).pixels([1, 1], &[70, 90])];
    assert_eq!(
        dot(Sprite { bits: 16, ..DOT }, &[LAYER], &grey),
        [70, 70, 70, 90]
    );
}

#[test]
fn wide_pixels_are_read_one_for_one() {
    let chunks = [LAYER.chunk(), on(0).dot(RED)];
    assert_eq!(
        frames(
            Sprite {
                pixel_ratio: [2, 1],
                ..DOT
            },
            &[&chunks]
        ),
        [[RED]]
    );
}

#[test]
fn tiles_are_flipped() {
    let white = [255; 4];
    for (cell, expected) in [
        (0, [CLEAR; 4]),
        (1, [RED, GREEN, BLUE, white]),
        (1 | FLIP_X, [GREEN, RED, white, BLUE]),
        (1 | FLIP_Y, [BLUE, white, RED, GREEN]),
        (1 | FLIP_DIAGONAL, [RED, BLUE, GREEN, white]),
        (1 | FLIP_DIAGONAL | FLIP_X, [BLUE, RED, white, GREEN]),
    ] {
        let chunks = [
            tileset(Some([RED, GREEN, BLUE, white])),
            Layer {
                kind: TILEMAP,
                ..LAYER
            }
            .chunk(),
            on(0).row_of_tiles(&[cell]),
        ];
        assert_eq!(
            frames(
                Sprite {
                    size: [2, 2],
                    ..DOT
                },
                &[&chunks]
            ),
            [expected],
            "{cell:x}"
        );
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_by_name() {
    let tilemap = Layer {
        kind: TILEMAP,
        ..LAYER
    };
    let linked = [tileset(None), tilemap.chunk(), on(0).row_of_tiles(&[1])];
    let unknown = [Layer { mode: 99, ..LAYER }.chunk()];
    for (chunks, words) in [
        (
            &linked[..],
            "the tileset \"bricks\" is kept in another file",
        ),
        (
            &unknown,
            "the layer \"ink\" has an unknown kind or blend mode",
        ),
    ] {
        Project::new()
            .with("a.ase", DOT.file(&[chunks]))
            .refuses(kind::IMAGE, "a", words);
    }
}
