//! Pausing, stepping, rewinding and looping, and looking inside a game.

use crate::field;
use jamjack_tests::{Probe, Scratch, Window};

/// Says what it draws whenever that changes, which shows the state even while time stands still.
const TELLER: Probe = Probe {
    items: "static DRAWN: std::sync::Mutex<String> = std::sync::Mutex::new(String::new());",
    fields: "sum: u64,",
    values: "sum: 0,",
    update: "self.sum += tick.rng.random_range(1..100);",
    draw: "let now = format!(\"drawn {self:?} .\"); if std::mem::replace(&mut *DRAWN.lock().unwrap(), now.clone()) != now { println!(\"{now}\") }",
    ..Probe::PLAIN
};

fn drawn(window: &Window) -> Vec<String> {
    window
        .stderr()
        .lines()
        .filter(|line| line.starts_with("drawn"))
        .map(String::from)
        .collect()
}

/// Presses a key that moves time, and returns the first state that is drawn `by` ticks from the one before.
fn step(window: &mut Window, key: &str, by: f64) -> String {
    let seen = drawn(window).len();
    window
        .xdotool(&format!("key {key}"))
        .until("a step", |window| {
            let lines = drawn(window);
            lines[seen - 1..]
                .windows(2)
                .find(|pair| field(&pair[1], "ticks") - field(&pair[0], "ticks") == by)
                .map(|pair| pair[1].clone())
        })
}

#[test]
fn stepping_back_and_forward_shows_the_states_that_were() {
    let scratch = Scratch::default();
    scratch.install("probe", &TELLER.compile());
    let mut window = scratch.open("play probe");
    window.until("some play", |window| {
        drawn(window)
            .iter()
            .any(|line| field(line, "ticks") > 40.0)
            .then_some(())
    });
    let back = [(); 3].map(|()| step(&mut window, "F7", -1.0));
    assert_eq!(step(&mut window, "F8", 1.0), back[1]);
    assert_eq!(step(&mut window, "F8", 1.0), back[0]);
    let latest = step(&mut window, "F8", 1.0);
    assert_eq!(
        drawn(&window)
            .iter()
            .filter(|line| **line == latest)
            .count(),
        2,
        "as it was first played"
    );
    step(&mut window, "F8", 1.0);
}

#[test]
fn a_rewind_crosses_a_reload_running_old_ticks_on_the_old_code() {
    let second = Probe {
        fields: "added: bool, sum: u64,",
        values: "added: true, sum: 0,",
        update: "self.sum += 1_000_000;",
        ..TELLER
    };
    let scratch = Scratch::default();
    let second = second.compile();
    scratch.install("probe", &TELLER.compile());
    let mut window = scratch.open("play probe");
    window.until("some play", |window| {
        drawn(window)
            .iter()
            .any(|line| field(line, "ticks") > 100.0)
            .then_some(())
    });
    scratch.replace(scratch.library("probe"), second);
    let reloaded_on = window.event("reloaded")["tick"].as_f64().unwrap();
    window
        .xdotool("keydown F4")
        .line("ticks: 0, x: 0.0, added: true");

    let (old, new): (Vec<_>, Vec<_>) = drawn(&window)
        .into_iter()
        .partition(|line| !line.contains("added"));
    let rewound = new.iter().filter(|line| field(line, "ticks") < reloaded_on);
    let pairs = rewound.filter_map(|line| {
        Some((
            line,
            old.iter()
                .find(|old| field(old, "ticks") == field(line, "ticks"))?,
        ))
    });
    assert!(
        pairs
            .inspect(|(line, old)| assert_eq!(field(line, "sum"), field(old, "sum")))
            .count()
            > 2
    );
    window.xdotool("keyup F4").line("sum: 1000000");
}

const SAVER: &str = "if tick.input.pressed(\"primary\") {
    let best = tick.saves.load::<u32>(\"best\") + 1; tick.saves.store(\"best\", &best); println!(\"stored {best} on tick: {}\", self.ticks); }";

#[test]
fn a_players_rewind_stops_at_the_last_save() {
    let scratch = Scratch::default();
    scratch.install(
        "probe",
        &Probe {
            update: SAVER,
            ..TELLER
        }
        .compile(),
    );
    let mut window = scratch.open("play probe");
    window.line("drawn");
    let saved_on = field(&window.xdotool("key space").line("stored 1"), "tick");
    window.until("more play", |window| {
        drawn(window)
            .iter()
            .any(|line| field(line, "ticks") > saved_on + 20.0)
            .then_some(())
    });
    let seen = drawn(&window).len();
    let earliest = |window: &Window| {
        drawn(window)[seen..]
            .iter()
            .map(|line| field(line, "ticks"))
            .reduce(f64::min)
    };
    window
        .xdotool("keydown F4")
        .until("the save's tick", |window| {
            earliest(window).filter(|&tick| tick <= saved_on)
        });
    window
        .xdotool("sleep 0.2 keyup F4 key space")
        .line("stored 2");
    assert_eq!(earliest(&window), Some(saved_on));
}

#[test]
fn a_developers_rewind_passes_a_save_and_loses_none_and_the_inspector_edits_the_state() {
    let scratch = Scratch::default();
    scratch.project(
        "rewound",
        &Probe {
            update: SAVER,
            ..TELLER
        }
        .source(),
        "",
    );
    let mut window = scratch.open("dev rewound");
    window.line("drawn");
    window.xdotool("key space").line("stored 1");
    window.xdotool("keydown F4").line("ticks: 0,");
    window.xdotool("keyup F4 key space").line("stored 2");
    window.xdotool("keydown F4").line("ticks: 0,");
    window.xdotool("keyup F4 key space").line("stored 3");

    window.xdotool("key F3");
    window.until("the inspector", |window| {
        (window.screen().get_pixel(1100, 20).0 != [0x20, 0x40, 0x60]).then_some(())
    });
    window
        .xdotool("key Down Return minus 7 period 5 Return")
        .line("x: -7.5,");
    assert_eq!(window.end_with("TERM"), Some(0));
    assert!(
        scratch.path("home/dev-saves/rewound.saves").exists()
            && !scratch.path("home/saves").exists()
    );
}

#[test]
fn a_marked_loop_repeats_its_input_while_data_is_edited() {
    let update = "if tick.input.pressed(\"primary\") { self.sum += *tick.assets.data::<u64>(\"jump\"); println!(\"jumped {} on {}\", self.sum, self.ticks); }";
    let scratch = Scratch::default();
    scratch.install(
        "probe",
        &Probe {
            update,
            draw: "",
            ..TELLER
        }
        .compile(),
    );
    scratch.write(scratch.asset("probe", "jump.ron"), "10");
    let mut window = scratch.open("play probe");
    window.event("started");
    window.xdotool("key F10").probe();
    let jump = window.xdotool("key space").line("jumped 10");
    window.xdotool("key F10");
    assert_eq!([window.line("jumped"), window.line("jumped")], [&*jump; 2]);
    scratch.write(scratch.asset("probe", "jump.ron"), "25");
    assert_eq!(window.line("jumped 25"), jump.replacen("10", "25", 1));
}

#[test]
fn what_a_loop_stores_is_forgotten_when_it_stops() {
    let update = "if tick.input.pressed(\"primary\") { tick.saves.store(\"best\", tick.assets.data::<u64>(\"best\").as_ref()); }
        println!(\"best is {}.\", tick.saves.load::<u64>(\"best\"));";
    let scratch = Scratch::default();
    scratch.install(
        "probe",
        &Probe {
            update,
            ..Probe::PLAIN
        }
        .compile(),
    );
    scratch.write(scratch.asset("probe", "best.ron"), "1");
    let mut window = scratch.open("play probe");
    window.line("best is 0.");
    window.xdotool("key F10").probe();
    window.xdotool("key space").line("best is 1.");
    window.xdotool("key F10").line("best is 0.");
    scratch.write(scratch.asset("probe", "best.ron"), "2");
    window.line("best is 2.");
    window.xdotool("key F10").line("best is 1.");
}

#[test]
fn a_tap_while_paused_reaches_a_step_but_not_the_play_that_follows() {
    let update = "self.sum += u64::from(tick.input.pressed(\"primary\"));";
    let scratch = Scratch::default();
    scratch.install("probe", &Probe { update, ..TELLER }.compile());
    let mut window = scratch.open("play probe");
    window.event("started");
    window.xdotool("key F6 space F8").line("sum: 1 ");
    window.xdotool("key space F6");
    assert_eq!(field(&window.probe(), "sum"), 1.0);
}

#[test]
fn playing_on_from_before_a_loops_mark_drops_the_mark() {
    let scratch = Scratch::default();
    scratch.install("probe", &TELLER.compile());
    let mut window = scratch.open("play probe");
    window.event("started");
    window.probe();
    let marked_by = field(&window.xdotool("key F10").probe(), "ticks");
    window.xdotool("keydown F4").line("ticks: 0,");
    window.xdotool("keyup F4");
    let wait_past =
        |window: &mut Window, tick: f64| while field(&window.line("drawn"), "ticks") <= tick {};
    wait_past(&mut window, marked_by);
    // This marks a start. Were it to end a loop, the game would never get further.
    let ended_by = field(&window.xdotool("key F10").probe(), "ticks");
    wait_past(&mut window, ended_by + 30.0);
}
