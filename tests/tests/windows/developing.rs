//! An author's commands. Cargo is a stand-in that copies DLLs, which were built on Linux.

use crate::dll;
use jamjack_tests::{
    GO_WRONG, Outcome, Probe, Scratch, WASM, Window, Wine, compile_for, eventually, field,
    program_for_windows,
};
use std::process::Command;

/// With a project in `moth`.
fn with_project() -> Wine {
    let wine = Wine::start();
    wine.empty_project("moth");
    wine.write(
        "cargo.exe",
        program_for_windows(include_str!("../../fixtures/windows/cargo.rs")),
    );
    wine
}

fn with_cargo(wine: &Wine, arguments: &str) -> Command {
    let mut command = wine.command(arguments);
    let cargo = wine.windows_path("cargo.exe");
    command.env("CARGO", &cargo).env("RUSTC", &cargo);
    command
}

/// Saves the source, which now builds into `library`.
fn edit(wine: &Wine, library: &[u8]) {
    wine.write("moth/src/game.dll", library);
    wine.write("moth/src/game.pdb", &library[library.len() / 2..]);
    wine.write(
        "moth/src/lib.rs",
        format!("// {:?}", std::time::Instant::now()),
    );
}

fn develop(wine: &Wine, library: &[u8]) -> Window {
    edit(wine, library);
    let mut window = wine.open(with_cargo(wine, "dev moth"));
    window.event("started");
    window
}

#[test]
fn a_rebuilt_dll_and_a_saved_asset_are_swapped_in_with_the_state_kept() {
    let wine = with_project();
    wine.write("moth/assets/niveau é/speed.ron", "1");
    let first = Probe {
        fields: "speed: u8,",
        values: "speed: 0,",
        update: "self.speed = *tick.assets.data::<u8>(\"speed\");",
        ..Probe::PLAIN
    };
    let mut window = develop(&wine, &dll(first));
    window.shows(first.color);
    let before = window.xdotool("key d").probe();
    assert!(field(&before, "x") > 0.0, "{before}");

    let second = Probe {
        build: "second",
        color: 0x806040,
        fields: "speed: u8, lives: u8,",
        values: "speed: 0, lives: 3,",
        ..first
    };
    edit(&wine, &dll(second));
    window.event("reloaded");
    window.shows(second.color);
    wine.write("moth/assets/niveau é/speed.ron", "2");
    assert_eq!(window.event("asset_reloaded")["file"], "niveau é/speed.ron");
    let after = window.probe();
    assert!(
        after.starts_with("second") && field(&after, "ticks") > field(&before, "ticks"),
        "{after}"
    );
    assert_eq!(
        ["x", "lives", "speed"].map(|name| field(&after, name)),
        [field(&before, "x"), 3.0, 2.0]
    );
    assert!(
        window
            .events()
            .iter()
            .all(|event| event["event"] != "build_failed"),
        "{}",
        window.stderr()
    );

    wine.write("moth/src/errors", "error: out of cheese");
    edit(&wine, &dll(first));
    assert!(
        window.event("build_failed")["cause"]
            .as_str()
            .unwrap()
            .contains("out of cheese")
    );
    assert!(window.probe().starts_with("second"));
}

#[test]
fn each_kind_of_fault_in_a_dll_is_survived() {
    // An abort and an exit leave no time to say where they were.
    let causes = [
        ("panic", "panicked in update: out of cheese", true),
        (
            "segfault",
            "was killed in update by an access violation",
            true,
        ),
        ("overflow", "overflowed its stack in update", true),
        ("hang", "hung in update", true),
        ("abort", "aborted", false),
        ("huge", "ran out of memory", false),
        ("exit", "called exit", false),
    ];
    let wine = with_project();
    wine.write("moth/assets/fault.ron", "\"none\"");
    let good = dll(Probe {
        update: "tick.assets.data::<String>(\"fault\");",
        ..Probe::PLAIN
    });
    let bad = dll(Probe {
        items: GO_WRONG,
        update: "go_wrong(&tick.assets.data::<String>(\"fault\"));",
        ..Probe::PLAIN
    });
    let mut window = develop(&wine, &good);
    window.shows(Probe::PLAIN.color);
    let before = window.xdotool("key d").probe();
    for (fault, cause, has_place) in causes {
        wine.write("moth/assets/fault.ron", format!("{fault:?}"));
        window.event("asset_reloaded");
        edit(&wine, &bad);
        let crash = window.event("crashed");
        assert!(crash["cause"].as_str().unwrap().contains(cause), "{crash}");
        if has_place {
            assert!(
                crash["place"]
                    .as_str()
                    .unwrap_or_default()
                    .contains("fixture.rs:"),
                "{crash}"
            );
            assert!(
                crash["backtrace"][0]
                    .as_str()
                    .unwrap()
                    .starts_with("fixture::"),
                "{crash}"
            );
        }
        edit(&wine, &good);
        assert_eq!(window.event("reloaded")["tick"], crash["tick"], "{fault}");
        assert_eq!(field(&window.probe(), "x"), field(&before, "x"), "{fault}");
    }
}

#[test]
fn each_kind_of_fault_in_wasm_is_survived() {
    let wine = Wine::start();
    let faulty = Probe {
        items: GO_WRONG,
        update: "go_wrong(&tick.assets.data::<String>(\"fault\"));",
        ..Probe::PLAIN
    };
    crate::pack_on_linux(&wine, faulty, &[]);
    wine.run("install probe.jam").expect(0, &[]);
    let causes = [
        ("panic", "out of cheese"),
        ("stray", "out of bounds"),
        ("overflow", "overflowed its stack"),
        ("hang", "hung in update"),
        ("allocation", "ran out of memory"),
    ];
    for (fault, cause) in causes {
        wine.write(wine.asset("probe", "fault.ron"), format!("{fault:?}"));
        wine.run("run probe --ticks 2")
            .expect(3, &[cause, "fixture::"]);
    }
}

#[test]
fn a_runner_in_an_endless_loop_dies_with_the_host() {
    let wine = with_project();
    let update = "if tick.input.pressed(\"confirm\") { loop {} }";
    let mut window = develop(
        &wine,
        &dll(Probe {
            update,
            ..Probe::PLAIN
        }),
    );
    window.shows(Probe::PLAIN.color);
    window.xdotool("key Return");
    assert!(wine.count_processes("--as-runner") > 0);
    window.end_with("KILL");
    assert!(eventually(|| (wine.count_processes("--as-") == 0).then_some(())).is_some());
}

#[test]
fn a_source_folder_is_checked_packed_and_installed_and_its_pack_plays_on_linux() {
    let wine = with_project();
    let probe = Probe {
        update: "tick.report_score(*tick.assets.data::<i64>(\"score\"));",
        ..Probe::PLAIN
    };
    edit(&wine, &dll(probe));
    wine.write("moth/src/game.wasm", compile_for(WASM, &probe.source()));
    wine.write("moth/assets/niveau é/score.ron", "\u{feff}7\r\n");
    let run = |arguments: &str| Outcome::of(with_cargo(&wine, arguments));
    let checked = run("check moth --ticks 100");
    assert!(
        checked.stdout.contains("moth passed") && !checked.stdout.contains("[engines]"),
        "{checked:?}"
    );
    run("pack moth").expect(0, &[]);
    let linux: &Scratch = &wine;
    assert_eq!(linux.run("run moth.jam --ticks 1").json()["score"], 7);
    run("pack moth --standalone").expect(0, &[]);
    assert!(
        linux
            .program("unzip")
            .args(["-q", "moth-windows-x86_64.zip", "-d", "out"])
            .status()
            .unwrap()
            .success()
    );
    wine.open(wine.program(wine.path("out/moth/moth.exe")))
        .shows(probe.color);
    run("install moth").expect(0, &[]);
    assert_eq!(wine.run("run moth --ticks 1").json()["engine"], "wasm");
}

#[test]
fn a_new_project_is_the_one_that_linux_makes() {
    let wine = Wine::start();
    let linux: &Scratch = &wine;
    wine.run(r"new windows\été").expect(0, &[]);
    linux.run("new linux/été").expect(0, &[]);
    for file in [
        "Cargo.toml",
        "game.ron",
        "src/lib.rs",
        "sdk/plugin-api/src/lib.rs",
    ] {
        let made = wine.read(format!("windows/été/{file}"));
        assert!(
            !made.is_empty() && made == wine.read(format!("linux/été/{file}")),
            "{file}"
        );
    }
    assert!(wine.run(r"upgrade windows\été").stdout.contains("already"));
}

#[test]
fn view_shows_an_image_and_follows_it() {
    let wine = Wine::start();
    let paint = |color: [u8; 3]| {
        image::RgbImage::from_pixel(64, 64, color.into())
            .save(wine.path("été.png"))
            .unwrap()
    };
    paint([0x20, 0xc0, 0x40]);
    wine.run("view été.png --screenshot out.png").expect(0, &[]);
    assert!(wine.picture("out.png") == wine.picture("été.png"));
    let mut window = wine.open(wine.command("view été.png"));
    window.shows(0x20c040);
    paint([0xc0, 0x20, 0x40]);
    window.shows(0xc02040);
}
