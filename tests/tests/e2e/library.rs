//! The library: finding games, their covers and demos, installing, and Continue.

use crate::field;
use jamjack_tests::{Devices, Probe, Scratch, Window, compile, preloading};

const COVER: [u8; 3] = [0x10, 0xe0, 0x50];
/// A pixel of the preview.
const PREVIEW: (u32, u32) = (100, 130);

fn preview(window: &Window) -> [u8; 3] {
    window.screen().get_pixel(PREVIEW.0, PREVIEW.1).0
}

fn add_cover_and_demo(scratch: &Scratch, id: &str) {
    image::RgbImage::from_pixel(64, 36, COVER.into())
        .save(scratch.asset(id, "cover.png"))
        .unwrap();
    let demo = format!("(format: 1, game: \"{id}\", input: [(ticks: 90, hold: [\"secondary\"])])");
    scratch.write(scratch.asset(id, "demo.replay.ron"), demo);
}

fn open_library(scratch: &Scratch) -> Window {
    let mut window = scratch.open("");
    window.titled("Jamjack");
    window
}

/// Searches for a game, and starts it.
fn start(window: &mut Window, search: &str) -> serde_json::Value {
    window
        .xdotool(&format!("type {search}"))
        .xdotool("key Return")
        .event("started")
}

#[test]
fn leaving_keeps_the_exact_moment_and_a_new_game_asks_first() {
    let scratch = Scratch::default();
    let update = "self.sum += tick.rng.random_range(1..1000); tick.report_score(77 - self.ticks as i64); println!(\"ran {self:?} .\");";
    scratch.install(
        "probe",
        &Probe {
            fields: "sum: u64,",
            values: "sum: 0,",
            update,
            ..Probe::PLAIN
        }
        .compile(),
    );
    let mut window = scratch.open("play probe --seed 1");
    window.line("ticks: 70,");
    window.xdotool("key Escape Escape");
    let left_on = window.event("stopped")["tick"].as_u64().unwrap();
    window
        .xdotool("key Return")
        .line(&format!("ticks: {},", left_on + 10));
    assert_eq!(window.end_with("TERM"), Some(0));
    let mut ran: Vec<_> = window.stderr().lines().map(String::from).collect();

    let mut window = open_library(&scratch);
    start(&mut window, "probe");
    ran.push(window.line("ran "));
    let unbroken = scratch
        .run(&format!("run probe --seed 1 --ticks {}", ran.len()))
        .stderr;
    assert_eq!(ran, unbroken.lines().collect::<Vec<_>>());
    let records = scratch.read("home/records.ron");
    assert!(
        records.contains("best: Some(76)") && field(&records, "seconds") >= 1.0,
        "{records}"
    );

    window
        .xdotool("key Escape Escape shift+Return Right Return")
        .line("ticks: 1,");
}

#[test]
fn an_updated_game_migrates_or_the_player_is_told_and_the_saves_are_untouched() {
    let first = Probe {
        fields: "hat: u8,",
        values: "hat: 3,",
        new: "tick.saves.store(\"best\", &5);",
        ..Probe::PLAIN
    };
    let second = Probe {
        build: "second",
        fields: "hat: String,",
        values: "hat: \"new\".into(),",
        ..first
    };
    let items = "#[derive(Debug, Serialize)] struct Hat;
        impl<'de> Deserialize<'de> for Hat { fn deserialize<D>(_: D) -> Result<Self, D::Error> where D: serde::Deserializer<'de> { panic!(\"no\") } }";
    let third = Probe {
        items,
        fields: "hat: Hat,",
        values: "hat: Hat,",
        new: "tick.saves.store(\"best\", &0);",
        ..first
    };
    let scratch = Scratch::default();
    scratch.install("probe", &first.compile());
    let mut window = scratch.open("play probe");
    window.event("started");
    let ticks = field(&window.probe(), "ticks");
    window.xdotool("key Escape Escape").event("stopped");

    scratch.replace(scratch.library("probe"), second.compile());
    assert!(
        window
            .xdotool("key Return")
            .line("has been updated")
            .ends_with("hat")
    );
    let line = window.probe();
    assert!(
        line.starts_with("second") && field(&line, "ticks") > ticks,
        "{line}"
    );
    window.end_with("TERM");

    let files = || {
        ["saves/probe.saves", "suspended/probe.state"]
            .map(|file| std::fs::read(scratch.path("home").join(file)).unwrap())
    };
    let before = files();
    scratch.replace(scratch.library("probe"), third.compile());
    let mut window = open_library(&scratch);
    window
        .xdotool("type probe")
        .xdotool("key Return")
        .event("crashed");
    window.xdotool("key Return").event("stopped");
    window.end_with("TERM");
    assert_eq!(files(), before);
}

#[test]
fn a_game_that_quits_has_nothing_to_continue_and_a_replay_changes_nothing() {
    let update =
        "if tick.input.pressed(\"up\") { tick.quit() } assert!(!tick.input.pressed(\"down\"));";
    let scratch = Scratch::default();
    scratch.install(
        "probe",
        &Probe {
            update,
            ..Probe::PLAIN
        }
        .compile(),
    );
    scratch.write(
        "idle.ron",
        "(format: 1, game: \"probe\", input: [(ticks: 5)])",
    );
    for (arguments, key, suspended) in [
        ("--replay idle.ron", "", false),
        ("", "", true),
        ("", "Up", false),
        ("", "", true),
        ("", "Down", true),
    ] {
        let mut window = scratch.open(&format!("play probe {arguments}"));
        window.event("started");
        if !key.is_empty() {
            window.xdotool(&format!("key {key}")).event(if key == "Up" {
                "stopped"
            } else {
                "crashed"
            });
        }
        window.end_with("TERM");
        assert_eq!(
            scratch.path("home/suspended/probe.state").exists(),
            suspended,
            "{arguments}{key}"
        );
        assert_eq!(
            scratch.path("home/records.ron").exists(),
            arguments.is_empty()
        );
    }
}

#[test]
fn the_chosen_game_shows_its_cover_and_loops_its_demo_which_saves_nothing() {
    let update = "tick.saves.store(\"best\", &1); tick.report_score(9);";
    let draw = "if self.ticks > 1 { canvas.clear(Color::hex(0xc02080)) }";
    let scratch = Scratch::default();
    scratch.install(
        "0-probe",
        &Probe {
            update,
            draw,
            ..Probe::PLAIN
        }
        .compile(),
    );
    add_cover_and_demo(&scratch, "0-probe");
    let mut window = open_library(&scratch);
    for color in [COVER, [0xc0, 0x20, 0x80], COVER, [0xc0, 0x20, 0x80]] {
        window.until("the cover and the demo in turn", |window| {
            (preview(window) == color).then_some(())
        });
    }
    window.end_with("TERM");
    let written: Vec<_> = scratch
        .path("home")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    assert_eq!(
        (written, window.events()),
        (vec!["games".into()], Vec::new())
    );
}

#[test]
fn among_500_games_and_broken_ones_any_can_be_found_and_sorted_first() {
    let scratch = Scratch::default();
    scratch.install("probe", &Probe::PLAIN.compile());
    for number in 0..500 {
        let id = format!("zz-{number:03}");
        scratch.install(&id, b"not a library");
        add_cover_and_demo(&scratch, &id);
    }
    std::fs::rename(scratch.library("probe"), scratch.library("zz-499")).unwrap();
    std::fs::copy(scratch.library("zz-499"), scratch.library("zz-250")).unwrap();
    scratch.write("home/games/0-bad/game.ron", "Game(format: 1");
    scratch.write(scratch.asset("zz-498", "cover.png"), "not a picture");

    let mut window = open_library(&scratch);
    // The first game is broken, and says so in a dialog that the second press closes.
    assert_eq!(
        window
            .xdotool("key Return Return End Return")
            .event("started")["game"],
        "zz-499"
    );
    window
        .xdotool("key Escape Escape")
        .until("its cover", |window| {
            (preview(window) == COVER).then_some(())
        });
    window
        .xdotool("key --repeat 60 Prior")
        .until("a rest", |window| {
            window.children().is_empty().then_some(())
        });
    assert_eq!(start(&mut window, "250")["game"], "zz-250");
    let mut after = |keys: &str| {
        window
            .xdotool(&format!("key Escape Escape {keys} Return"))
            .event("started")["game"]
            .clone()
    };
    assert_eq!(
        [after("shift+Tab Home Right"), after("Home Right")],
        ["zz-499", "zz-250"]
    );
}

#[test]
fn games_that_come_and_go_are_noticed() {
    let scratch = Scratch::default();
    let library = Probe::PLAIN.compile();
    let mut window = open_library(&scratch);
    window.xdotool("type newcomer");
    scratch.install("newcomer", &library);
    let mut cover = |scratch: &Scratch, shown: bool| {
        window.until("a change", |window| {
            ((preview(window) == COVER) == shown).then_some(())
        });
        assert_eq!(scratch.path("home/games/newcomer").exists(), shown);
    };
    image::RgbImage::from_pixel(64, 36, COVER.into())
        .save(scratch.path("cover.png"))
        .unwrap();
    std::fs::rename(
        scratch.path("cover.png"),
        scratch.asset("newcomer", "cover.png"),
    )
    .unwrap();
    cover(&scratch, true);
    std::fs::remove_dir_all(scratch.path("home/games/newcomer")).unwrap();
    cover(&scratch, false);
}

#[test]
fn a_dropped_pack_is_installed_a_taken_id_is_asked_about_and_a_folder_is_never_built() {
    let scratch = Scratch::default();
    for build in ["first", "second"] {
        scratch.pack(
            build,
            "probe",
            &Probe {
                build,
                ..Probe::PLAIN
            }
            .compile(),
        );
    }
    scratch.project("dropped-folder", &Probe::PLAIN.source(), "");
    let (mut window, mut desktop) = Devices::open(&scratch, "");
    desktop.send(
        &mut window,
        &format!("drop {}", scratch.path("dropped-folder").display()),
    );
    window.line("dropped-folder is a folder");
    desktop.send(
        &mut window,
        &format!("drop {}", scratch.path("first.jam").display()),
    );
    window.line("Installed Probe");
    assert_eq!(
        window.xdotool("key Return").event("started")["game"],
        "probe"
    );

    desktop.send(
        &mut window,
        &format!("drop {}", scratch.path("second.jam").display()),
    );
    window
        .titled("Probe (paused) - Jamjack")
        .xdotool("key Return");
    assert!(window.probe().starts_with("first"));
    desktop.send(
        &mut window,
        &format!("drop {}", scratch.path("second.jam").display()),
    );
    window
        .titled("Probe (paused) - Jamjack")
        .xdotool("key Right Return")
        .line("Installed Probe");
    window.xdotool("key Escape Escape Return").event("started");
    assert!(window.probe().starts_with("second"));
}

#[test]
fn with_no_sandbox_nothing_of_a_strangers_game_is_opened_until_the_player_agrees() {
    let scratch = Scratch::default();
    scratch.install(
        "0-probe",
        &Probe {
            new: "println!(\"running\");",
            ..Probe::PLAIN
        }
        .compile(),
    );
    add_cover_and_demo(&scratch, "0-probe");
    let no_landlock = compile(include_str!("../../fixtures/no_landlock.rs"));
    let mut window = Window::open(preloading(&scratch, "", &no_landlock));
    window.titled("Jamjack").rests();
    assert!(![COVER, [0x20, 0x40, 0x60]].contains(&preview(&window)));
    window
        .xdotool("key Return")
        .line("sandbox cannot be enforced");
    window
        .xdotool("key Return Return")
        .line("sandbox cannot be enforced");
    assert!(!window.stderr().contains("running"));
    window.xdotool("key Right Return").line("running");
    window
        .xdotool("key Escape Escape")
        .until("its cover", |window| {
            (preview(window) == COVER).then_some(())
        });
}

#[test]
fn a_mouse_alone_searches_plays_pauses_and_quits() {
    let scratch = Scratch::default();
    let library = Probe::PLAIN.compile();
    ["0-a", "0-q"]
        .iter()
        .for_each(|id| scratch.install(id, &library));
    let mut window = open_library(&scratch);
    // The search field, Q, Done, and Play.
    for (x, y) in [(700, 48), (545, 236), (900, 332), (830, 430)] {
        window
            .rests()
            .xdotool(&format!("mousemove {x} {y} click 1"));
    }
    assert_eq!(window.event("started")["game"], "0-q");
    window
        .xdotool("mousemove 1240 40 click 1")
        .titled("0-q (paused) - Jamjack")
        .rests();
    window.xdotool("mousemove 640 570 click 1").event("stopped");
    assert_eq!(window.end(), Some(0));
}
