//! Assets that change while the game runs.

use crate::field;
use image::{ImageFormat, Rgb, RgbImage};
use jamjack_tests::{Probe, Scratch};
use std::io::Cursor;

fn png(color: u32, side: u32) -> Vec<u8> {
    let [_, rgb @ ..] = color.to_be_bytes();
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(side, side, Rgb(rgb))
        .write_to(&mut bytes, ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

#[test]
fn an_image_reloads_however_it_is_saved_and_a_broken_one_keeps_the_last_good_version() {
    let scratch = Scratch::default();
    scratch.install(
        "probe",
        &Probe {
            draw: "canvas.sprite(\"héros\", vec2(81.0, 46.0));",
            ..Probe::PLAIN
        }
        .compile(),
    );
    scratch.write(scratch.asset("probe", "art/hèros.png"), png(0, 8));
    let mut window = scratch.open("play probe");
    let file = scratch.asset("probe", "art/héros.PNG");
    window.line("did you mean \"hèros\"?");
    window.shows(0xff00ff);

    scratch.write(&file, png(0xff0000, 8));
    window.shows(0xff0000);
    scratch.write(&file, png(0x00ff00, 8));
    window.shows(0x00ff00);
    scratch.replace(&file, png(0x0000ff, 300));
    window.shows(0x0000ff);
    std::fs::remove_file(&file).unwrap();
    scratch.write(&file, png(0xffff00, 20));
    window.shows(0xffff00);
    assert_eq!(window.event("asset_reloaded")["file"], "art/héros.PNG");

    scratch.write(&file, &png(0xffffff, 20)[..40]);
    window.line("art/héros.PNG: ");
    window.probe();
    window.shows(0xffff00);
    scratch.write(&file, png(0x00ffff, 20));
    window.shows(0x00ffff);
}

#[test]
fn data_that_is_broken_at_the_start_loads_once_mended_and_later_mistakes_keep_the_last_good_version()
 {
    let tuned = Probe {
        items: "#[derive(Deserialize)] struct Tuning { gravity: f32 }",
        fields: "gravity: f32, changes: u32,",
        values: "gravity: tick.assets.data::<Tuning>(\"tuning\").gravity, changes: 0,",
        update: "self.gravity = tick.assets.data::<Tuning>(\"tuning\").gravity; self.changes += u32::from(tick.data_changed(\"tuning\"));",
        ..Probe::PLAIN
    };
    let scratch = Scratch::default();
    let second = Probe {
        build: "second",
        ..tuned
    }
    .compile();
    scratch.install("probe", &tuned.compile());
    let file = scratch.write(
        scratch.asset("probe", "tuning.ron"),
        "(\n  gravity: \"much\")",
    );
    scratch
        .run("run probe --ticks 1")
        .expect(1, &["tuning.ron:2:"]);
    let mut window = scratch.open("play probe");
    assert!(
        window.event("crashed")["cause"]
            .as_str()
            .unwrap()
            .starts_with("tuning.ron:2:")
    );

    scratch.write(&file, "(gravity: 1.0)");
    window.event("started");
    assert!(window.probe().contains("gravity: 1.0, changes: 0"));
    scratch.write(&file, "\u{feff}(gravity: 2.0)\r\n");
    window.event("asset_reloaded");
    assert!(window.probe().contains("gravity: 2.0, changes: 1"));

    scratch.write(&file, "(gravty: 3.0)");
    window.line("tuning.ron:1:");
    scratch.replace(scratch.library("probe"), second);
    window.event("reloaded");
    assert_eq!(field(&window.probe(), "gravity"), 2.0);
}

#[test]
fn sounds_and_maps_reload_too() {
    let update = "tick.sound.looping(\"hum\"); self.x = tick.assets.map(\"cave\").size().x as f32;";
    let scratch = Scratch::default();
    scratch.install(
        "probe",
        &Probe {
            update,
            ..Probe::PLAIN
        }
        .compile(),
    );
    let map = |width: u32| {
        format!(
            "<map orientation=\"orthogonal\" width=\"{width}\" height=\"1\" tilewidth=\"8\" tileheight=\"8\"/>"
        )
    };
    let cave = scratch.write(scratch.asset("probe", "cave.tmx"), map(2));
    let hum = scratch.asset("probe", "hum.sfx.ron");
    scratch.write(&hum, "(preset: ");
    let mut window = scratch.open("play probe");
    window.line("hum.sfx.ron:1:");
    assert_eq!(field(&window.probe(), "x"), 2.0);

    scratch.write(&hum, "(preset: \"laser\")");
    assert_eq!(window.event("asset_reloaded")["file"], "hum.sfx.ron");
    scratch.replace(&cave, map(5));
    assert_eq!(window.event("asset_reloaded")["file"], "cave.tmx");
    assert_eq!(field(&window.probe(), "x"), 5.0);
}

#[test]
fn the_asset_folder_and_its_subfolders_may_come_and_go() {
    let scratch = Scratch::default();
    let probe = Probe {
        draw: "canvas.sprite(\"hero\", vec2(81.0, 46.0));",
        ..Probe::PLAIN
    };
    scratch.install("probe", &probe.compile());
    let file = scratch.asset("probe", "art/hero.png");
    let art = file.parent().unwrap();
    let assets = file.ancestors().nth(2).unwrap();
    std::fs::remove_dir(assets).unwrap();
    let mut window = scratch.open("play probe");
    window.shows(0xff00ff);
    for (deleted, color) in [
        (None, 0xff0000),
        (Some(assets), 0x00ff00),
        (Some(art), 0x0000ff),
    ] {
        deleted
            .into_iter()
            .for_each(|folder| std::fs::remove_dir_all(folder).unwrap());
        for color in [color, 0xffffff] {
            scratch.write(&file, png(color, 8));
            window.shows(color);
        }
    }

    // As vim saves: a probe file, the old version moved aside, the new one written.
    std::fs::remove_file(scratch.write(art.join("4913"), "")).unwrap();
    std::fs::rename(&file, art.join("hero.png~")).unwrap();
    scratch.write(&file, png(0xffff00, 8));
    window.shows(0xffff00);

    scratch.write(scratch.asset("probe", "old/hero.png"), png(0x00ffff, 8));
    window.line("old/hero.png");
    window.shows(0xffff00);
    std::fs::remove_file(&file).unwrap();
    window.shows(0x00ffff);
}
