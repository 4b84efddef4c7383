//! No output replaces an input or a project's source, and one that cannot be written is refused at once.

use jamjack_tests::{Probe, Scratch};
use std::os::unix::fs::symlink;

const GAME: &str = "home/games/probe";

fn with_probe() -> Scratch {
    let scratch = Scratch::default();
    scratch.install("probe", &Probe::PLAIN.compile());
    scratch
}

/// Checks that the command is refused for this reason, and leaves `file` as it was.
#[track_caller]
fn assert_spared(scratch: &Scratch, arguments: &str, file: &str, reason: &str) {
    let before = std::fs::read(scratch.path(file)).unwrap();
    scratch.run(arguments).expect(1, &[reason]);
    assert!(
        std::fs::read(scratch.path(file)).unwrap() == before,
        "{arguments}"
    );
}

#[test]
fn a_replay_is_not_replaced_under_any_of_its_names() {
    let scratch = with_probe();
    scratch
        .run("run probe --ticks 50 --monkey --record r.ron")
        .json();
    symlink("r.ron", scratch.path("soft")).unwrap();
    symlink(".", scratch.path("here")).unwrap();
    std::fs::hard_link(scratch.path("r.ron"), scratch.path("hard")).unwrap();
    for option in ["--record", "--state", "--screenshot", "--wav"] {
        for name in [
            "r.ron",
            "./r.ron",
            "soft",
            "hard",
            "here/r.ron",
            "unmade/../r.ron",
        ] {
            let run = format!("run probe --replay r.ron --ticks 10 {option} {name}");
            assert_spared(&scratch, &run, "r.ron", "which this command reads");
        }
    }
    assert!(!scratch.path("unmade").exists());
}

#[test]
fn no_games_files_are_replaced() {
    let scratch = with_probe();
    scratch.project("other", "// The game.", "");
    scratch.write("other/src/level.ron", "()");
    scratch.write("other/assets/tuning.ron", "()");
    let jump = scratch.write(scratch.asset("probe", "jump.wav"), "a recording");
    for file in [
        "other/game.ron",
        "other/Cargo.toml",
        "other/src/lib.rs",
        "other/src/level.ron",
        "other/assets/tuning.ron",
        &format!("{GAME}/game.ron"),
    ] {
        let run = format!("run probe --ticks 1 --state {file}");
        assert_spared(&scratch, &run, file, "part of a game's source");
    }
    std::fs::hard_link(jump, scratch.path("mix.wav")).unwrap();
    assert_spared(
        &scratch,
        "run probe --ticks 1 --wav mix.wav",
        "mix.wav",
        "jump.wav",
    );
    symlink(scratch.library("probe"), scratch.path("code")).unwrap();
    assert_spared(
        &scratch,
        "run probe --ticks 1 --wav code",
        "code",
        "game.so",
    );
}

#[test]
fn the_demo_the_cover_and_earlier_outputs_can_be_made_again() {
    let scratch = with_probe();
    let outputs = format!(
        "--record {GAME}/assets/demo.replay.ron --screenshot {GAME}/assets/cover.png \
        --state {GAME}/state.ron --wav new/mix.wav"
    );
    for ticks in [3, 4] {
        scratch
            .run(&format!("run probe --ticks {ticks} {outputs}"))
            .json();
        let state = scratch.read(format!("{GAME}/state.ron"));
        assert!(state.contains(&format!("ticks: {ticks}")), "{state}");
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_game_starts() {
    let scratch = Scratch::default();
    let probe = Probe {
        new: "println!(\"it began\");",
        ..Probe::PLAIN
    };
    scratch.install("probe", &probe.compile());
    scratch.write("file", "");
    symlink("unmade", scratch.path("dangling")).unwrap();
    for (outputs, reason) in [
        (
            "--record file/r.ron",
            "--record file/r.ron cannot be written",
        ),
        ("--state home", "--state home is a folder"),
        ("--record both --state ./both", "that --record writes"),
        ("--wav dangling --state unmade", "that --state writes"),
    ] {
        let outcome = scratch.run(&format!("run probe --ticks 1 {outputs}"));
        outcome.expect(1, &[reason]);
        assert!(!outcome.stderr.contains("it began"), "{outcome:?}");
    }
    assert!(!scratch.path("both").exists());
    for option in ["--record", "--events"] {
        let outcome = scratch.run(&format!("play probe {option} file/out"));
        outcome.expect(1, &[&format!("{option} file/out cannot be written")]);
    }
}

#[test]
fn a_preview_replaces_nothing_that_it_is_made_from() {
    let scratch = Scratch::default();
    image::RgbImage::new(8, 8)
        .save(scratch.path("tiles.png"))
        .unwrap();
    scratch.write("tiles.sheet.ron", "(grid: (4, 4))");
    scratch.write(
        "cave.tmx",
        r#"<map width="1" height="1" tilewidth="8" tileheight="8">
            <imagelayer><image source="tiles.png"/></imagelayer></map>"#,
    );
    for subject in ["tiles.sheet.ron", "cave.tmx"] {
        let view = format!("view {subject} --screenshot tiles.png");
        assert_spared(&scratch, &view, "tiles.png", "which this command reads");
    }
}

#[test]
fn a_pack_replaces_no_source_and_is_not_replaced_by_its_own_run() {
    let scratch = Scratch::default();
    scratch.empty_project("spared");
    for file in ["spared/game.ron", "spared/src/lib.rs"] {
        let pack = format!("pack spared -o {file}");
        assert_spared(&scratch, &pack, file, "part of a game's source");
    }
    scratch.run("pack spared").expect(0, &[]);
    let run = "run spared.jam --ticks 1 --wav spared.jam";
    assert_spared(&scratch, run, "spared.jam", "which this command reads");
}
