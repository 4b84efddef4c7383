//! A damaged file gives an error, or a description that keeps its promises.

use crate::project::{Project, png};
use crate::{aseprite, fonts, formats, images, json_sheets, ldtk, maps, slices, svg};
use jamjack_abi::assets::{Sheet, kind};
use jamjack_abi::map::{Content, Map, Supplement, TILE_MASK};
use jamjack_assets::{Loaded, load};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Loads `name` with a few bytes of `file` changed, many times over.
fn damage(
    project: Project,
    file: &str,
    bytes: &[u8],
    (kind, name): (u32, &str),
    check: fn(Loaded),
) {
    let config = Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let edits = prop::collection::vec(
        (any::<Index>(), prop_oneof![any::<u8>(), b'0'..=b'9']),
        1..4,
    );
    let project = project.with(file, bytes);
    let outcome = TestRunner::new(config).run(&edits, |edits| {
        let mut bytes = bytes.to_vec();
        for (index, byte) in edits {
            *index.get_mut(&mut bytes) = byte;
        }
        std::fs::write(project.root().join(file), bytes).unwrap();
        match load(&project.folder(), kind, name) {
            Ok(loaded) => check(loaded),
            Err(error) => assert!(!error.file.is_empty() && !error.cause.is_empty()),
        }
        Ok(())
    });
    outcome.unwrap();
}

fn check_pixels(loaded: Loaded) {
    let pixels = loaded.pixels.unwrap();
    assert_eq!(
        pixels.rgba.len() as u32,
        pixels.size[0] * pixels.size[1] * 4
    );
}

fn check_image(loaded: Loaded) {
    let sheet: Sheet = postcard::from_bytes(&loaded.description).unwrap();
    let size = loaded.pixels.as_ref().unwrap().size.map(|side| side as u16);
    assert!(
        sheet
            .frames
            .iter()
            .all(|frame| (0..2).all(|axis| frame.rect[axis] + frame.rect[axis + 2] <= size[axis]))
    );
    let mut steps = sheet
        .animations
        .iter()
        .flat_map(|animation| &animation.steps);
    assert!(steps.all(|&(frame, ticks)| (frame as usize) < sheet.frames.len() && ticks > 0));
    check_pixels(loaded);
}

#[test]
fn images() {
    let palette = || Project::new().with("warm.palette.ron", images::PALETTE);
    for (file, bytes) in [
        ("a.png", png(4, 4)),
        ("a.ase", aseprite::three_frames()),
        ("a.gif", formats::animated_gif(None)),
        ("a.webp", formats::animated_webp(0)),
        ("a.svg", svg::SQUARE.into()),
        ("a.pixels.ron", images::ART.into()),
    ] {
        damage(palette(), file, &bytes, (kind::IMAGE, "a"), check_image);
    }
}

#[test]
fn sheets_and_slices() {
    let sheet = Project::new().with("a.png", png(4, 2));
    let json = json_sheets::EXPORT.as_bytes();
    damage(sheet, "a.json", json, (kind::IMAGE, "a#hand"), check_image);
    let sprite = slices::sprite();
    damage(
        Project::new(),
        "a.ase",
        &sprite,
        (kind::IMAGE, "a#hand"),
        check_image,
    );
}

#[test]
fn fonts() {
    damage(
        Project::new(),
        "a.otf",
        fonts::SANS,
        (kind::GLYPHS, "12:1:2:a"),
        check_pixels,
    );
}

fn check_map(loaded: Loaded) {
    let (map, supplement): (Map, Supplement) = postcard::from_bytes(&loaded.description).unwrap();
    let is_known = |cell: u32| (cell & TILE_MASK) as usize <= map.tiles.len();
    for (layer, arrangement) in map.layers.iter().zip(&supplement.layers) {
        if let Content::Tiles(chunks) = &layer.content {
            assert!(
                chunks
                    .iter()
                    .flat_map(|chunk| &chunk.cells)
                    .copied()
                    .all(is_known)
            );
        }
        assert!(
            arrangement
                .decals
                .iter()
                .flatten()
                .all(|decal| is_known(decal.cell))
        );
    }
}

#[test]
fn maps() {
    let json = maps::EVERYTHING_AS_JSON
        .replace(".tsj", ".tsx")
        .replace(".tj", ".tx");
    for (project, file, text) in [
        (
            maps::project("", ""),
            "maps/a.tmx",
            maps::tmx("", maps::EVERYTHING),
        ),
        (maps::project("", ""), "maps/b.tmj", json),
        (ldtk::project(), "game.ldtk", ldtk::ldtk()),
    ] {
        damage(project, file, text.as_bytes(), (kind::MAP, file), check_map);
    }
}
