//! Progress outlives signals, updates, restarts, crashes and second windows, in a real window.

use crate::field;
use jamjack_tests::{Devices, Probe, Scratch, Window, checkout};

/// Holds a copy of its progress in its state, as most games do. Up earns a point, and Down crashes.
const HOARDER: Probe = Probe {
    items: "#[derive(Debug, Default, Serialize, Deserialize)] struct Purse { gold: u32 }",
    fields: "purse: Purse,",
    values: "purse: tick.saves.load(\"purse\"),",
    update: "if tick.input.pressed(\"up\") {
            self.purse.gold += 1;
            tick.saves.store(\"purse\", &self.purse);
        }
        assert!(!tick.input.pressed(\"down\"));
        if self.ticks % 30 == 0 { println!(\"tick {}.\", self.ticks) }",
    ..Probe::PLAIN
};

/// The keys that bring the newest backup back, from play.
const BRING_BACK: &str = "key Escape Down Down Right Return Return Right Return";

fn installed(probe: Probe) -> Scratch {
    let scratch = Scratch::default();
    scratch.install("probe", &probe.compile());
    scratch
}

fn play(scratch: &Scratch, arguments: &str) -> Window {
    let mut window = scratch.open(&format!("play {arguments}"));
    window.event("started");
    window
}

fn file(scratch: &Scratch, path: &str) -> Vec<u8> {
    std::fs::read(scratch.path("home").join(path)).unwrap_or_default()
}

/// Earns a point, and waits until that is on the disk.
fn earn(window: &mut Window, scratch: &Scratch, key: &str) {
    let saves = || file(scratch, &format!("saves/{key}.saves"));
    let before = saves();
    window
        .xdotool("key Up")
        .until("a save", |_| (saves() != before).then_some(()));
}

fn gold(window: &mut Window) -> f64 {
    field(&window.probe(), "gold")
}

fn ticks(window: &mut Window) -> f64 {
    field(&window.probe(), "ticks")
}

#[test]
fn a_killed_host_continues_no_earlier_than_its_last_save() {
    let scratch = installed(HOARDER);
    play(&scratch, "probe").end_with("TERM");
    let mut earlier = 0.0;
    for (signal, earned) in [("HUP", 0.0), ("KILL", 1.0), ("KILL", 2.0)] {
        let mut window = play(&scratch, "probe");
        let line = window.probe();
        assert!(
            field(&line, "gold") == earned && field(&line, "ticks") > earlier,
            "{line}"
        );
        earlier = ticks(&mut window);
        earn(&mut window, &scratch, "probe");
        window.end_with(signal);
    }
    assert_eq!(gold(&mut play(&scratch, "probe")), 3.0);
}

#[test]
fn a_killed_host_loses_under_ten_seconds_and_writes_a_large_state_only_once() {
    for ballast in [0, 30_000_000] {
        let values = format!("ballast: \"x\".repeat({ballast}),");
        let update = "if self.ticks % 30 == 0 { println!(\"tick {}.\", self.ticks) }";
        let scratch = installed(Probe {
            fields: "ballast: String,",
            values: &values,
            update,
            ..Probe::PLAIN
        });
        let mut window = play(&scratch, "probe");
        let run = || {
            scratch
                .path("home/suspended/probe.state")
                .metadata()
                .and_then(|file| file.modified())
                .ok()
        };
        let first = window.until("a kept run", |_| run());
        window.line("tick 690.");
        window.end_with("KILL");
        assert_eq!(run() == Some(first), ballast > 0);
        let mut window = play(&scratch, "probe");
        window.line("tick 720.");
        // What it runs again to get there is not heard.
        assert!(!window.stderr().contains("tick 90."), "{}", window.stderr());
    }
}

/// These are the files that release 0.1.0 left when it was killed after a Continue and a save.
#[test]
fn a_run_that_is_older_than_the_saves_is_set_aside_and_can_be_brought_back() {
    let scratch = installed(HOARDER);
    let released = checkout().join("tests/fixtures/released-progress");
    let read = |name: &str| std::fs::read(released.join(name)).unwrap();
    scratch.write("home/suspended/probe.state", read("one-gold.state"));
    scratch.write("home/saves/probe.saves", read("two-gold.saves"));
    let mut window = play(&scratch, "probe");
    window.line("older than your saves");
    earn(&mut window, &scratch, "probe");
    assert_eq!(gold(&mut window), 3.0);
    window
        .xdotool("key Escape Down Down Right Return Down Return Right Return")
        .event("started");
    let line = window.probe();
    assert!(
        field(&line, "gold") == 1.0 && field(&line, "ticks") > 120.0,
        "{line}"
    );
}

#[test]
fn a_run_and_saves_of_release_0_1_continue() {
    let scratch = installed(HOARDER);
    let released = checkout().join("tests/fixtures/released-progress");
    let read = |name: &str| std::fs::read(released.join(name)).unwrap();
    scratch.write("home/suspended/probe.state", read("one-gold.state"));
    scratch.write("home/saves/probe.saves", read("one-gold.saves"));
    let line = play(&scratch, "probe").probe();
    assert!(
        field(&line, "gold") == 1.0 && field(&line, "ticks") > 120.0,
        "{line}"
    );
}

#[test]
fn an_update_that_renames_a_field_is_told_and_what_it_lost_can_be_brought_back() {
    let scratch = installed(HOARDER);
    let mut window = play(&scratch, "probe");
    earn(&mut window, &scratch, "probe");
    earn(&mut window, &scratch, "probe");
    window.end_with("TERM");

    let renamed = jamjack_tests::compile(&HOARDER.source().replace("gold", "coins"));
    scratch.replace(scratch.library("probe"), renamed);
    let mut window = play(&scratch, "probe");
    assert!(window.line("has been updated").ends_with("purse.gold"));
    window.probe();
    window.xdotool("key Up");
    assert_eq!(field(&window.probe(), "coins"), 1.0);
    window.end_with("TERM");

    scratch.replace(scratch.library("probe"), HOARDER.compile());
    let mut window = play(&scratch, "probe --new");
    window.line("coins is no longer a field");
    assert_eq!(gold(&mut window), 0.0);
    window.end_with("TERM");
    let mut window = play(&scratch, "probe");
    window
        .xdotool("key Escape Down Down Right Return End Up Return Right Return")
        .event("started");
    assert_eq!(gold(&mut window), 2.0);
}

#[test]
fn f5_asks_first_and_the_run_that_it_ends_can_be_brought_back() {
    let scratch = installed(HOARDER);
    let mut window = play(&scratch, "probe");
    window.line("tick 120.");
    assert!(ticks(window.xdotool("key F5 F5 Return")) > 120.0);
    let before = field(&window.xdotool("key d").probe(), "x");
    window.xdotool("key F5 Right Return").event("started");
    assert_eq!(field(&window.probe(), "x"), 0.0);

    window.xdotool(BRING_BACK).event("started");
    assert!(before > 0.0 && field(&window.probe(), "x") == before);
}

#[test]
fn exported_progress_is_imported_by_dropping_it_on_the_window() {
    let here = installed(HOARDER);
    let mut window = play(&here, "probe");
    earn(&mut window, &here, "probe");
    let line = window
        .xdotool("key Escape Down Down Right Return Right Return")
        .line(".jamsave");
    let exported = line.split_once("exported as ").unwrap().1;

    let there = installed(HOARDER);
    let (mut window, mut devices) = Devices::open(&there, "play probe");
    window.event("started");
    devices.send(&mut window, &format!("drop {exported}"));
    window.rests();
    window.xdotool("key Right Return").event("started");
    assert_eq!(gold(&mut window), 1.0);
}

#[test]
fn a_loop_over_a_save_never_leads_back_to_older_progress() {
    let scratch = installed(HOARDER);
    let mut window = play(&scratch, "probe");
    window.xdotool("key F10").line("tick 120.");
    earn(&mut window, &scratch, "probe");
    window.xdotool("key F10").line("tick 120.");
    assert_eq!(gold(window.xdotool("key F10")), 1.0);
    window.xdotool("key F10").line("tick 300.");
    earn(&mut window, &scratch, "probe");
    window.xdotool("key F10").line("tick 300.");
    window.end_with("TERM");
    let line = play(&scratch, "probe").probe();
    assert!(
        field(&line, "gold") == 2.0 && field(&line, "ticks") > 300.0,
        "{line}"
    );
}

#[test]
fn leaving_after_a_crash_keeps_the_run_from_a_little_before_it() {
    let scratch = installed(HOARDER);
    let mut window = play(&scratch, "probe");
    window.line("tick 240.");
    let crashed = window.xdotool("key Down").event("crashed")["tick"]
        .as_u64()
        .unwrap();
    window.end_with("TERM");
    let first = play(&scratch, "probe").line("tick ");
    assert_eq!(
        first,
        format!("tick {}.", (crashed - 179).next_multiple_of(30))
    );
}

#[test]
fn a_second_window_waits_for_the_first_and_then_goes_on_from_it() {
    let scratch = installed(HOARDER);
    let mut first = play(&scratch, "probe");
    let mut second = scratch.open("play probe");
    second.line("open in another window");
    earn(&mut first, &scratch, "probe");
    assert!(second.events().is_empty());
    first.xdotool("key Escape Escape");
    second.event("started");
    assert_eq!(gold(&mut second), 1.0);
}

#[test]
fn the_next_version_of_a_pack_is_offered_the_progress_of_the_last() {
    let scratch = Scratch::default();
    for build in ["first", "second", "third"] {
        scratch.pack(build, "probe", &Probe { build, ..HOARDER }.compile());
    }
    let mut window = play(&scratch, "first.jam");
    assert_eq!(gold(window.xdotool("key Up")), 1.0);
    window.end_with("TERM");
    for (pack, answer, expected) in [("second", "Return", 1.0), ("third", "Right Return", 0.0)] {
        let mut window = scratch.open(&format!("play {pack}.jam"));
        window.line("progress from another version");
        window
            .titled("Jamjack")
            .xdotool(&format!("key {answer}"))
            .event("started");
        assert_eq!(gold(&mut window), expected);
        window.end_with("TERM");
    }
    assert_eq!(gold(&mut play(&scratch, "first.jam")), 1.0);
}

#[test]
fn a_source_folder_with_an_included_games_id_keeps_its_progress_apart() {
    let scratch = Scratch::default();
    scratch.project("namesake", &HOARDER.source(), "");
    scratch.write(
        "namesake/game.ron",
        "(format: 1, id: \"lucid\", title: \"Mine\", size: (160, 90))",
    );
    earn(
        &mut play(&scratch, "./namesake --debug"),
        &scratch,
        "lucid@source",
    );
    assert!(!scratch.path("home/saves/lucid.saves").exists());
}

#[test]
fn a_recording_that_cannot_be_written_in_the_end_is_kept_elsewhere() {
    let scratch = installed(HOARDER);
    std::fs::create_dir(scratch.path("out")).unwrap();
    let mut window = play(&scratch, "probe --record out/run.ron");
    window.line("tick 30.");
    std::fs::remove_dir_all(scratch.path("out")).unwrap();
    scratch.write("out", "");
    assert_eq!(window.end_with("TERM"), Some(1));
    let rescued = scratch
        .path("home/captures")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .file_name();
    let replayed = scratch.run(&format!(
        "run probe --replay home/captures/{}",
        rescued.display()
    ));
    assert!(replayed.json()["ticks"].as_u64().unwrap() >= 30);
}
