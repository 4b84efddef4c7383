//! `jamjack dev`: saving a file is all that it takes.

use crate::field;
use jamjack_tests::{Probe, Scratch, Window};
use std::os::unix::fs::PermissionsExt;

#[test]
fn dev_follows_the_source_its_path_dependencies_and_the_manifest() {
    let scratch = Scratch::default();
    let probe = Probe {
        fields: "rule: u32,",
        values: "rule: 0,",
        update: "self.rule = followed_rules::RULE;",
        ..Probe::PLAIN
    };
    scratch.write(
        "rules/Cargo.toml",
        "[package]\nname = \"followed-rules\"\nedition = \"2024\"",
    );
    scratch.write("rules/src/lib.rs", "pub const RULE: u32 = 1;");
    scratch.project(
        "followed",
        &Probe {
            new: "let typo: u8 = \"\";",
            ..probe
        }
        .source(),
        "followed-rules.path = \"../rules\"",
    );
    let stale = jamjack_tests::built()
        .folder
        .with_file_name("projects/debug/libfollowed.so");
    _ = std::fs::remove_file(stale);

    let mut window = scratch.open("dev followed");
    assert!(
        window.event("build_failed")["cause"]
            .as_str()
            .unwrap()
            .contains("mismatched types")
    );
    scratch.write("followed/src/lib.rs", probe.source());
    window.event("started");
    let x = field(&window.xdotool("key d").probe(), "x");

    scratch.replace(
        "followed/src/lib.rs",
        Probe {
            draw: "unknown();",
            ..probe
        }
        .source(),
    );
    assert!(
        window.event("build_failed")["cause"]
            .as_str()
            .unwrap()
            .contains("src/lib.rs:")
    );
    window.line("cannot find function `unknown`");
    window.until("the error in the window", |window| {
        (window.screen().get_pixel(14, 20).0 == [0xff, 0x6b, 0x6b]).then_some(())
    });
    assert!(window.probe().starts_with("first"));

    // The second save lands while the first is being built.
    scratch.write(
        "followed/src/lib.rs",
        Probe {
            build: "second",
            ..probe
        }
        .source(),
    );
    window.line("Compiling followed");
    scratch.write(
        "followed/src/lib.rs",
        Probe {
            build: "third",
            color: 0x00ff00,
            ..probe
        }
        .source(),
    );
    window.shows(0x00ff00);

    scratch.write("rules/src/lib.rs", "pub const RULE: u32 = 2;");
    while field(&window.probe(), "rule") != 2.0 {}

    scratch.write(
        "followed/game.ron",
        "Game(format: 1, id: \"followed\", title: \"Square\", size: (90, 90))",
    );
    window.until("black bars", |window| {
        (window.screen().get_pixel(100, 600).0 == [0; 3]).then_some(())
    });
    let state = window.probe();
    assert!(
        state.starts_with("third") && field(&state, "x") == x,
        "{state}"
    );
    assert!(
        window
            .events()
            .iter()
            .all(|event| event["event"] != "crashed")
    );
}

/// Opens a project whose `cargo build` is the shell's `build`, as a clean build takes minutes. The manifest
/// and the folders are real.
fn open_with_builder(scratch: &Scratch, arguments: &str, build: &str) -> Window {
    let script = format!(
        "#!/bin/sh\n[ \"$1\" = build ] || exec {:?} \"$@\"\n{build}\n",
        env!("CARGO")
    );
    let cargo = scratch.write("cargo", script);
    std::fs::set_permissions(&cargo, std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = scratch.command(arguments);
    command.env("CARGO", cargo).env_remove("CARGO_TARGET_DIR");
    Window::open(command)
}

#[test]
fn dev_opens_during_its_first_build_starts_no_older_library_and_follows_the_workspace() {
    let scratch = Scratch::default();
    scratch.project("member", "", "");
    scratch.write(
        "member/Cargo.toml",
        scratch
            .read("member/Cargo.toml")
            .replace("[workspace]\n", ""),
    );
    scratch.write("Cargo.toml", "[workspace]\nmembers = [\"member\"]\n");
    scratch.write(
        "target/debug/libmember.so",
        Probe {
            build: "stale",
            ..Probe::PLAIN
        }
        .compile(),
    );
    scratch.write(
        "fresh",
        Probe {
            build: "fresh",
            ..Probe::PLAIN
        }
        .compile(),
    );
    // It gives up once the test's folder has gone.
    let build = "echo Compiling member; while [ ! -e ../go ]; do [ -e ../fresh ] || exit 1; sleep 0.05; done
        ln -f ../fresh ../target/debug/libmember.so";
    let mut window = open_with_builder(&scratch, "dev member", build);
    window.line("Compiling member");
    window.titled("member (building) - Jamjack").shows(0x12111c);
    assert_eq!(window.rests().events().len(), 0);

    scratch.write("go", "");
    window.event("started");
    assert!(window.probe().starts_with("fresh") && window.events().len() == 1);
    scratch.write(
        "Cargo.toml",
        "[workspace]\nmembers = [\"member\"]\n[profile.dev]\nopt-level = 1\n",
    );
    window.line("Compiling member");
}

#[test]
fn dev_reports_a_first_build_that_crashes_and_outlives_its_target_and_source_folders() {
    let scratch = Scratch::default();
    scratch.project("cleaned", "", "");
    let build = "[ -s src/lib.rs ] && mkdir -p target/debug && ln -f \"../$(cat src/lib.rs)\" target/debug/libcleaned.so";
    scratch.write(
        "crashing",
        Probe {
            new: "panic!(\"at once\");",
            ..Probe::PLAIN
        }
        .compile(),
    );
    scratch.write(
        "red",
        Probe {
            color: 0xff0000,
            ..Probe::PLAIN
        }
        .compile(),
    );
    scratch.write(
        "green",
        Probe {
            color: 0x00ff00,
            ..Probe::PLAIN
        }
        .compile(),
    );
    let mut window = open_with_builder(&scratch, "dev cleaned", build);
    window.event("build_failed");

    scratch.replace("cleaned/src/lib.rs", "crashing");
    assert!(
        window.event("crashed")["cause"]
            .as_str()
            .unwrap()
            .contains("at once")
    );
    scratch.replace("cleaned/src/lib.rs", "red");
    window.shows(0xff0000);
    for folder in ["target", "src"] {
        std::fs::remove_dir_all(scratch.path("cleaned").join(folder)).unwrap();
        for (build, color) in [("green", 0x00ff00), ("red", 0xff0000)] {
            scratch.replace("cleaned/src/lib.rs", build);
            window.shows(color);
        }
    }
}

#[test]
fn the_library_is_found_whatever_target_cargo_is_set_to_build_for() {
    // Only a library that was found and loaded can be told not to be a game.
    const LOADED: &str = "not a Jamjack game";
    let scratch = Scratch::default();
    let host = &jamjack_tests::built().target;
    let command = |arguments: &str| {
        let mut command = scratch.command(arguments);
        // A folder of its own each time, where no earlier build can be found instead.
        _ = std::fs::remove_dir_all(scratch.path("built"));
        command.env("CARGO_TARGET_DIR", scratch.path("built"));
        command
    };
    scratch.empty_project("aimed");
    let mut dev = command("dev aimed");
    dev.env("CARGO_BUILD_TARGET", host);
    let cause = Window::open(dev).event("crashed")["cause"].to_string();
    assert!(cause.contains(LOADED), "{cause}");

    scratch.write("aimed/.cargo/more.toml", format!("build.target = {host:?}"));
    for config in [
        format!("build.target = {host:?}"),
        "build.target = [\"wasm32-unknown-unknown\"]".into(),
        "include = [\"more.toml\"]".into(),
    ] {
        scratch.write("aimed/.cargo/config.toml", config);
        for arguments in ["run aimed --ticks 1 --debug", "run aimed --ticks 1"] {
            jamjack_tests::Outcome::of(command(arguments)).expect(1, &[LOADED]);
        }
    }
}
