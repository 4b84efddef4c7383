//! The five games, the library, and a player's files.

use crate::pack_on_linux;
use jamjack_tests::{Outcome, Probe, Scratch, Wine, checkout, eventually, program_for_windows};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

#[test]
fn the_five_games_have_linuxs_hashes_and_pictures_on_both_engines() {
    let wine = Wine::start();
    let linux: &Scratch = &wine;
    let games = wine.run("list --json").json();
    assert_eq!(games.as_array().unwrap().len(), 5);
    for game in games.as_array().unwrap() {
        let id = game["id"].as_str().unwrap();
        let demo = checkout().join("assets").join(id).join("demo.replay.ron");
        wine.write("demo.replay.ron", std::fs::read(demo).unwrap());
        let run = format!("run {id} --replay demo.replay.ron");
        let expected = linux.run(&format!("{run} --screenshot linux.png")).json();
        for (options, engine) in [
            ("--screenshot windows.png", "native"),
            ("--engine wasm", "wasm"),
        ] {
            let played = wine.run(&format!("{run} {options}")).json();
            assert_eq!(played["engine"], engine);
            for field in ["state_hash", "ticks", "score", "problems"] {
                assert_eq!(played[field], expected[field], "{id} on {engine}");
            }
        }
        assert!(
            wine.picture("windows.png") == wine.picture("linux.png"),
            "{id}"
        );
    }
}

#[test]
fn the_library_is_searched_and_a_game_played_left_and_continued_with_real_keys() {
    let wine = Wine::start();
    let mut window = wine.open(wine.command(""));
    window.titled("Jamjack").until("the library", |window| {
        (window.screen().get_pixel(640, 700).0 != [0; 3]).then_some(())
    });
    window.xdotool("type twil").xdotool("key Return");
    assert_eq!(window.event("started")["game"], "twilight-dream");
    window
        .titled("Twilight Dream - Jamjack")
        .xdotool("key Return Escape")
        .titled("Twilight Dream (paused) - Jamjack");
    window.xdotool("key Escape").event("stopped");
    assert!(
        eventually(|| wine
            .read("home/records.ron")
            .contains("twilight-dream")
            .then_some(()))
        .is_some()
    );
    window.titled("Jamjack").xdotool("key Return");
    assert_eq!(window.event("started")["game"], "twilight-dream");
    window.xdotool("key Escape Up Return").event("stopped");
    assert_eq!(window.end(), Some(0));
}

#[test]
fn a_pack_from_linux_installs_and_plays_as_wasm_and_its_progress_goes_back() {
    let wine = Wine::start();
    pack_on_linux(&wine, Probe::COUNTER, &[("assets/été 1/a b.ron", b"1")]);
    wine.run("install probe.jam").expect(0, &["Compiling"]);
    assert_eq!(wine.run("run probe --ticks 5").json()["engine"], "wasm");
    let checked = wine.run("check probe --ticks 100");
    assert!(
        checked.stdout.contains("probe passed: 1 assets loaded"),
        "{checked:?}"
    );
    let mut window = wine.open(wine.command("play probe"));
    window.shows(0x000080);
    window.xdotool("key Return").shows(0x101080);
    window.xdotool("key Escape Up Return").event("stopped");
    assert_eq!(window.end(), Some(0));

    let linux: &Scratch = &wine;
    linux.run("install probe.jam").expect(0, &[]);
    assert_eq!(linux.run("run probe --ticks 5").json()["engine"], "native");
    linux.open("play probe").shows(0x101080);
    wine.run("uninstall probe").expect(0, &[]);
    assert!(!wine.path("home/games/probe").exists());
}

#[test]
fn a_strangers_dll_never_runs_unasked() {
    let wine = Wine::start();
    let library = crate::dll(Probe {
        new: "println!(\"native code ran\");",
        ..Probe::PLAIN
    });
    wine.web_pack(
        "both",
        "both",
        &[
            (jamjack_tests::WASM_FILE, &jamjack_tests::paddle()),
            ("lib/x86_64-pc-windows-gnu/game.dll", &library),
        ],
    );
    let played = wine.run("run both.jam --monkey --ticks 900");
    let linux: &Scratch = &wine;
    assert_eq!(
        played.json()["state_hash"],
        linux.run("run both.jam --monkey --ticks 900").json()["state_hash"]
    );
    let forced = wine.run("run both.jam --ticks 1 --engine native");
    forced.expect(1, &["cannot confine native code"]);
    assert!(!forced.stderr.contains("native code ran"));
    wine.run("run both.jam --ticks 1 --engine native --no-sandbox")
        .expect(0, &["native code ran"]);
}

#[test]
fn a_pack_with_a_name_that_windows_cannot_hold_is_refused_whole() {
    let wine = Wine::start();
    wine.web_pack("old", "old", &[("assets/nul.ron", b"1")]);
    wine.run("install old.jam")
        .expect(1, &["assets/nul.ron", "device"]);
    assert!(!wine.path("home/games/old").exists());
}

/// Starts a scanner that holds a file until a little after its input is closed.
fn scan(wine: &Wine, file: &str) -> Child {
    let program = wine.write(
        "scanner.exe",
        program_for_windows(include_str!("../../fixtures/windows/scanner.rs")),
    );
    let mut command = wine.program(program);
    let mut scanner = command
        .arg(wine.windows_path(file))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let said = BufReader::new(scanner.stdout.take().unwrap())
        .lines()
        .next();
    assert_eq!(said.unwrap().unwrap().trim(), "holding");
    scanner
}

#[test]
fn a_save_that_a_scanner_holds_is_replaced_once_it_lets_go() {
    let wine = Wine::start();
    pack_on_linux(&wine, Probe::COUNTER, &[]);
    wine.run("install probe.jam").expect(0, &[]);
    let saves = "home/saves/probe.saves";
    let read = || std::fs::read(wine.path(saves)).ok();
    let mut window = wine.open(wine.command("play probe"));
    window.shows(0x000080);
    let first = window.xdotool("key Return").until("a save", |_| read());
    let mut scanner = scan(&wine, saves);
    window.xdotool("key Return").shows(0x202080);
    let is_unfinished = |file: std::fs::DirEntry| {
        file.file_name()
            .to_string_lossy()
            .starts_with(".jamjack-writing-")
    };
    window.until("a write", |_| {
        wine.path("home/saves")
            .read_dir()
            .ok()?
            .flatten()
            .any(is_unfinished)
            .then_some(())
    });
    assert_eq!(read().as_ref(), Some(&first));
    assert!(scanner.wait().unwrap().success());
    window.until("the next save", |_| read().filter(|bytes| *bytes != first));
    assert!(
        !window.stderr().contains("Another program"),
        "{}",
        window.stderr()
    );
}

#[test]
fn an_update_that_was_killed_halfway_leaves_the_old_game() {
    let wine = Wine::start();
    pack_on_linux(&wine, Probe::PLAIN, &[]);
    wine.run("install probe.jam").expect(0, &[]);
    std::fs::rename(
        wine.path("home/games/probe"),
        wine.path("home/games/.jamjack-displaced-probe"),
    )
    .unwrap();
    wine.run("run probe --ticks 1").expect(0, &[]);
    pack_on_linux(
        &wine,
        Probe {
            update: "tick.report_score(2);",
            ..Probe::PLAIN
        },
        &[],
    );
    wine.run("install probe.jam --replace").expect(0, &[]);
    assert_eq!(wine.run("run probe --ticks 1").json()["score"], 2);
    let folders = wine
        .path("home/games")
        .read_dir()
        .unwrap()
        .flatten()
        .filter(|entry| entry.path().is_dir());
    assert_eq!(folders.count(), 1);
}

#[test]
fn its_files_go_in_the_users_application_data() {
    let wine = Wine::start();
    let mut pack = wine.command("pack lucid --standalone --target macos");
    pack.env_remove("JAMJACK_HOME");
    Outcome::of(pack).expect(1, &[r"\AppData\Roaming\jamjack\hosts"]);
}

#[test]
fn typed_text_follows_the_layout() {
    let wine = Wine::start();
    let update = "self.typed += tick.input.typed();";
    let draw = "if self.typed == \"aB@\" { canvas.clear(Color::hex(0x00ff00)); }";
    pack_on_linux(
        &wine,
        Probe {
            fields: "typed: String,",
            values: "typed: String::new(),",
            update,
            draw,
            ..Probe::PLAIN
        },
        &[],
    );
    let mut window = wine.open(wine.command("probe.jam"));
    window.shows(Probe::PLAIN.color);
    window.xdotool("type aB@").shows(0x00ff00);
}
