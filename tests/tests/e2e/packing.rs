//! What goes into a pack or a standalone archive, and what stays out.

use jamjack_tests::{Outcome, Scratch};
use std::collections::BTreeSet;

/// The files in a pack's asset folder.
fn assets_in(scratch: &Scratch, pack: &str) -> BTreeSet<String> {
    let mut unzip = scratch.program("unzip");
    unzip.args(["-Z1", pack]);
    let names = Outcome::of(unzip).stdout;
    let assets = names
        .lines()
        .filter_map(|name| name.strip_prefix("assets/"));
    assets.map(String::from).collect()
}

fn declare_assets(scratch: &Scratch, id: &str, folder: &str) {
    let manifest =
        format!("Game(format: 1, id: {id:?}, title: \"T\", size: (64, 64), assets: {folder:?})");
    scratch.write(format!("{id}/game.ron"), manifest);
}

#[test]
fn a_pack_holds_what_a_game_can_load_with_its_credits_and_lists_the_rest() {
    let scratch = Scratch::default();
    scratch.empty_project("chosen");
    let packed = [
        "a.png",
        "b.JPG",
        "c.jpeg",
        "d.ase",
        "e.aseprite",
        "art/f.pixels.ron",
        "a.sheet.ron",
        "g.palette.ron",
        "h.ttf",
        "i.otf",
        "j.ron",
        "k.wav",
        "l.ogg",
        "m.flac",
        "n.mp3",
        "o.sfx.ron",
        "p.song.ron",
        "demo.replay.ron",
        "cave.tmx",
        "q.tsx",
        "r.tx",
        "odd.xml",
        "LICENSE",
        "LICENSE-2.0",
        "art/Credits.md",
        "fonts/OFL.txt",
        "licenses/kenney.txt",
    ];
    let left_out = [
        "notes.txt",
        "art/hero.psd",
        "credits.psd",
        "j.ron~",
        "j.ron.bak",
        "LICENSE~",
        "unused.xml",
        "bug.replay.ron",
    ];
    for file in packed
        .iter()
        .chain(&left_out)
        .chain(&["raw/a.kra", "raw/b.kra"])
    {
        scratch.write(format!("chosen/assets/{file}"), "x");
    }
    scratch.write(
        "chosen/assets/cave.tmx",
        r#"<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="odd.xml"/></map>"#,
    );
    let outcome = scratch.run("pack chosen");
    outcome.expect(0, &left_out);
    outcome.expect(0, &["Left out", "raw/ (2 files)"]);
    assert_eq!(
        assets_in(&scratch, "chosen.jam"),
        packed.map(String::from).into()
    );
}

#[test]
fn a_project_that_is_its_own_asset_folder_keeps_its_source_and_builds_to_itself() {
    let scratch = Scratch::default();
    scratch.empty_project("flat");
    declare_assets(&scratch, "flat", ".");
    for file in [
        "frog.png",
        "target/CACHEDIR.TAG",
        "target/doc/logo.png",
        "sdk/plugin-api/Cargo.toml",
        "sdk/examples/tiles.png",
    ] {
        scratch.write(format!("flat/{file}"), "x");
    }
    // The second time, the first pack is in the asset folder.
    for _ in 0..2 {
        scratch
            .run("pack flat -o flat")
            .expect(0, &["src/lib.rs", "sdk/ (2 files)", "target/ (2 files)"]);
        let expected = ["frog.png", "game.ron"].map(String::from);
        assert_eq!(assets_in(&scratch, "flat/flat.jam"), expected.into());
    }
}

#[test]
fn a_misspelt_asset_folder_is_refused_and_a_game_with_none_is_told_so() {
    let scratch = Scratch::default();
    scratch.empty_project("astray");
    declare_assets(&scratch, "astray", "asets");
    for command in ["pack astray", "check astray", "install astray"] {
        scratch
            .run(command)
            .expect(1, &["no such folder", "did you mean \"assets\""]);
    }
    assert!(!scratch.path("astray.jam").exists());
    declare_assets(&scratch, "astray", "assets");
    std::fs::remove_dir(scratch.path("astray/assets")).unwrap();
    scratch.run("pack astray").expect(0, &["has no assets"]);
}

fn unzip(scratch: &Scratch, archive: &str) {
    let mut unzip = scratch.program("unzip");
    unzip.args(["-q", archive]);
    Outcome::of(unzip).expect(0, &[]);
}

#[test]
fn a_standalone_has_the_licences_of_the_crates_in_its_host() {
    let scratch = Scratch::default();
    scratch.empty_project("licensed");
    scratch
        .run("pack licensed --standalone -o a.zip")
        .expect(0, &[]);
    unzip(&scratch, "a.zip");
    let notices = scratch.read("licensed/jamjack.files/THIRD-PARTY-LICENSES.txt");
    for text in [
        "\nsymphonia ",
        "\nsdl2 ",
        "Mozilla Public License",
        "SIL OPEN FONT LICENSE",
    ] {
        assert!(notices.contains(text), "{text:?} is missing");
    }
    assert!(!notices.contains("\nproptest "));
}

/// Builds a shared library of C, with the C compiler that links Rust.
fn build_library(scratch: &Scratch, file: &str, source: &str, options: &[&str]) {
    scratch.write("library.c", source);
    let mut cc = scratch.program("cc");
    cc.args(["-shared", "-fPIC", "library.c", "-o", file])
        .args(options);
    Outcome::of(cc).expect(0, &[]);
}

#[test]
fn a_standalone_carries_the_sdl3_that_its_sdl2_opens() {
    // As sdl2-compat does, but only in the host, since cargo and the launcher inherit it too.
    const OPENER: &str = r#"
        #define _GNU_SOURCE
        #include <dlfcn.h>
        #include <errno.h>
        #include <stdlib.h>
        #include <string.h>
        __attribute__((constructor)) static void start(void) {
            if (!strcmp(program_invocation_short_name, "jamjack") && !dlopen("libSDL3.so.0", RTLD_NOW))
                abort();
        }"#;
    let scratch = Scratch::default();
    scratch.empty_project("compat");
    std::fs::create_dir(scratch.path("system")).unwrap();
    build_library(&scratch, "opener.so", OPENER, &["-ldl"]);
    build_library(&scratch, "system/libneeded.so", "int needed;", &[]);
    build_library(
        &scratch,
        "system/libSDL3.so.0.2.4",
        "extern int needed; int *used = &needed;",
        &["-Lsystem", "-lneeded"],
    );
    std::os::unix::fs::symlink("libSDL3.so.0.2.4", scratch.path("system/libSDL3.so.0")).unwrap();

    let mut pack = scratch.command("pack compat --standalone -o a.zip");
    pack.env("LD_PRELOAD", "./opener.so");
    pack.env("LD_LIBRARY_PATH", scratch.path("system"));
    Outcome::of(pack).expect(0, &[]);
    std::fs::remove_dir_all(scratch.path("system")).unwrap();
    unzip(&scratch, "a.zip");
    assert!(
        scratch
            .path("compat/jamjack.files/spare/libneeded.so")
            .is_dir()
    );
    let mut launcher = scratch.program(scratch.path("compat/compat"));
    launcher.arg("list").env("LD_PRELOAD", "./opener.so");
    let outcome = Outcome::of(launcher);
    outcome.expect(0, &[]);
    assert_eq!(outcome.stdout, "compat  compat\n");
}
