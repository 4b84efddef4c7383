//! The host among what a desktop has: layouts, input methods, a screensaver, signals and a later SDL.

use crate::field;
use jamjack_tests::{Devices, Probe, Scratch, Window, checkout};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

fn installed(probe: Probe) -> Scratch {
    let scratch = Scratch::default();
    scratch.install("probe", &probe.compile());
    scratch
}

fn set_layout(window: &Window, layout: &str) {
    let status = Command::new("setxkbmap")
        .arg(layout)
        .env("DISPLAY", &window.display)
        .status();
    assert!(
        status
            .expect("setxkbmap is needed; `make test` installs it")
            .success()
    );
}

#[test]
fn unknown_buttons_axes_and_keys_and_names_that_are_not_utf8_are_harmless() {
    let scratch = installed(Probe::PLAIN);
    let (mut window, mut devices) = Devices::open(&scratch, "play probe");
    window.event("started");
    devices.send(&mut window, "plug pad");
    devices.send(&mut window, "oddities pad");
    window.line("“caf\u{fffd}”");
    devices.send(&mut window, "tap pad Back");
    window.line("first Probe {");
}

#[test]
fn a_dropped_pack_whose_name_is_not_utf8_is_installed() {
    let scratch = Scratch::default();
    let pack = std::fs::read(checkout().join("tests/fixtures/kept/kept.jam")).unwrap();
    scratch.write(OsStr::from_bytes(b"caf\xe9.jam"), pack);
    let (mut window, mut devices) = Devices::open(&scratch, "");
    devices.send(&mut window, "drop-latin1 café.jam");
    window.until("the game", |_| {
        scratch.path("home/games/kept").exists().then_some(())
    });
}

#[test]
fn the_input_method_is_on_only_for_the_search_and_the_screensaver_off_only_in_play() {
    let scratch = installed(Probe::PLAIN);
    let (mut window, mut devices) = Devices::open(&scratch, "");
    devices.send(&mut window, "await input-method on");
    devices.send(&mut window, "await screensaver on");
    window.xdotool("type probe").xdotool("key Return");
    assert_eq!(window.event("started")["game"], "probe");
    devices.send(&mut window, "await input-method off");
    devices.send(&mut window, "await screensaver off");
    window.xdotool("key Escape");
    devices.send(&mut window, "await screensaver on");
    window.xdotool("key Return");
    devices.send(&mut window, "await screensaver off");
    window.xdotool("key Escape Escape").event("stopped");
    devices.send(&mut window, "await input-method on");
    devices.send(&mut window, "await screensaver on");
}

#[test]
fn a_game_still_gets_text_with_shift_alt_gr_and_dead_keys_in_any_script() {
    let scratch = installed(Probe {
        fields: "text: String,",
        values: "text: String::new(),",
        update: "tick.input.type_into(&mut self.text, 99);",
        draw: "println!(\"up is {}.\", canvas.binding(\"up\"));",
        ..Probe::PLAIN
    });
    let mut window = scratch.open("play probe");
    window.line("up is W.");
    window
        .xdotool("type Hi,5%x")
        .xdotool("key BackSpace space ctrl+a");
    let line = window.probe();
    assert!(line.contains("\"Hi,5% \""), "{line}");
    // X's numbers for keys: 25 is the one above S, 34 the one after P, 50 Shift and 108 AltGr.
    set_layout(&window, "fr");
    window.line("up is Z.");
    window.xdotool("key 25 34 26 keydown 108 key 19 keyup 108 keydown 50 key 10 keyup 50");
    assert!(
        window.probe().contains("\"Hi,5% zê@1\""),
        "{}",
        window.stderr()
    );
    set_layout(&window, "ru");
    window.line("up is W.");
    let line = window.xdotool("key 25").probe();
    assert!(line.contains("\"Hi,5% zê@1ц\""), "{line}");
}

#[test]
fn prompts_keep_to_latin_letters_and_name_dead_keys() {
    let scratch = installed(Probe {
        draw: "println!(\"keys: {}.\", canvas.prompt(\"{up} {left} {down} {right} {dig}\"));",
        ..Probe::PLAIN
    });
    scratch.write(
        "home/games/probe/game.ron",
        "Game(format: 1, id: \"probe\", title: \"probe\", size: (160, 90), actions: [(name: \"dig\", label: \"Dig\", keys: [\"[\"])])",
    );
    let mut window = scratch.open("play probe");
    window.line("keys: W A S D [.");
    for layout in ["ru", "gr", "il", "ara"] {
        set_layout(&window, "fr");
        window.line("keys: Z Q S D ^.");
        set_layout(&window, layout);
        window.line("keys: W A S D [.");
    }
}

#[test]
fn a_hangup_ends_the_host_as_closing_the_window_does() {
    let scratch = installed(Probe::PLAIN);
    let mut window = scratch.open("play probe");
    window.event("started");
    let ticks = field(&window.probe(), "ticks");
    assert_eq!(window.end_with("HUP"), Some(0));
    let last = window.events().pop().unwrap();
    assert_eq!(last["event"], "stopped");
    assert!(last["tick"].as_f64().unwrap() >= ticks);
}
