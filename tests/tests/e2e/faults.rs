//! Each way that a game can go wrong, in each of its calls.

use crate::field;
use jamjack_tests::{GO_WRONG, Probe, Scratch, Window};

/// Goes wrong as it is restored, in the way that `fault.ron` names.
const FUSE: &str = "
    #[derive(Debug, Serialize)]
    struct Fuse(String);
    impl<'de> Deserialize<'de> for Fuse {
        fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            #[derive(Deserialize)] #[serde(rename = \"Fuse\")] struct Plain(String);
            let Plain(how) = Plain::deserialize(from)?;
            if ARMED { go_wrong(&how) }
            Ok(Self(how))
        }
    }";

const CAUSES: [(&str, &str); 7] = [
    ("panic", "panicked in @: out of cheese"),
    ("segfault", "was killed in @ by a segmentation fault"),
    ("abort", "aborted in @"),
    ("overflow", "overflowed its stack in @"),
    ("hang", "hung in @"),
    ("allocation", "ran out of memory in @"),
    ("exit", "called exit in @"),
];

/// A build that goes wrong in `call`, or nowhere.
fn faulty(call: &str) -> Vec<u8> {
    let items = format!(
        "const ARMED: bool = {};{GO_WRONG}{FUSE}",
        call == "a restore"
    );
    let only = |wanted: &str, code| if call == wanted { code } else { "" };
    let probe = Probe {
        build: if call.is_empty() { "good" } else { "faulty" },
        items: &items,
        fields: "fuse: Fuse,",
        values: "fuse: Fuse(tick.assets.data::<String>(\"fault\").to_string()),",
        new: only("new", "go_wrong(&tick.assets.data::<String>(\"fault\"));"),
        update: only("update", "if self.ticks >= 3 { go_wrong(&self.fuse.0) }"),
        draw: only("draw", "if self.ticks >= 3 { go_wrong(&self.fuse.0) }"),
        ..Probe::PLAIN
    };
    probe.compile()
}

#[track_caller]
fn expect_crash(window: &mut Window, cause: &str, call: &str) -> serde_json::Value {
    let crash = window.event("crashed");
    assert!(
        crash["cause"]
            .as_str()
            .unwrap()
            .contains(&cause.replace('@', call)),
        "{crash}"
    );
    assert!(
        crash["place"].as_str().unwrap().contains("fixture.rs:"),
        "{crash}"
    );
    assert!(
        crash["backtrace"][0]
            .as_str()
            .unwrap()
            .starts_with("fixture::"),
        "{crash}"
    );
    crash
}

/// A good build, a crashing build and a fixed build, for every fault, in one window.
fn survives_every_fault_in(call: &str) {
    let scratch = Scratch::default();
    let good = faulty("");
    let bad = faulty(call);
    scratch.install("probe", &good);
    scratch.write(scratch.asset("probe", "fault.ron"), "\"none\"");
    let mut window = scratch.open("play probe");
    window.event("started");
    for (fault, cause) in CAUSES {
        scratch.replace(scratch.asset("probe", "fault.ron"), format!("{fault:?}"));
        window.event("asset_reloaded");
        window.xdotool("key F5 Right Return").event("started");
        let before = window.xdotool("key d").probe();

        scratch.replace(scratch.library("probe"), &bad);
        if call != "a restore" {
            // It comes first even if the build crashes before its first frame is out.
            window.event("reloaded");
        }
        if call == "new" {
            window.xdotool("key F5 Right Return");
        }
        let crash = expect_crash(&mut window, cause, call);
        scratch.replace(scratch.library("probe"), &good);
        assert_eq!(window.event("reloaded")["tick"], crash["tick"], "{fault}");
        let after = window.probe();
        assert!(after.starts_with("good"), "{after}");
        assert_eq!(
            field(&after, "x"),
            if call == "new" {
                0.0
            } else {
                field(&before, "x")
            },
            "{fault}"
        );
    }
}

#[test]
fn every_fault_in_new() {
    survives_every_fault_in("new");
}

#[test]
fn every_fault_in_update() {
    survives_every_fault_in("update");
}

#[test]
fn every_fault_in_draw() {
    survives_every_fault_in("draw");
}

#[test]
fn every_fault_in_a_restore() {
    survives_every_fault_in("a restore");
}

const PANICS_ON_A_KEY: Probe = Probe {
    update: "self.x += 1.0; assert!(!tick.input.pressed(\"secondary\"), \"at {}\", self.x);",
    ..Probe::PLAIN
};

#[test]
fn play_resumes_from_the_very_tick_before_a_crash_whose_replay_reproduces_it() {
    let scratch = Scratch::default();
    let mended = Probe {
        update: "println!(\"resumed at {} {}\", self.ticks, self.x);",
        ..Probe::PLAIN
    }
    .compile();
    scratch.install("probe", &PANICS_ON_A_KEY.compile());
    let mut window = scratch.open("play probe");
    window.event("started");
    window.xdotool("key d").probe();
    let crash = window.xdotool("key x").event("crashed");
    let tick = crash["tick"].as_u64().unwrap();
    let cause = crash["cause"].as_str().unwrap();

    std::fs::copy(crash["replay"].as_str().unwrap(), scratch.path("crash.ron")).unwrap();
    scratch
        .run("run probe --replay crash.ron")
        .expect(3, &[cause]);

    scratch.replace(scratch.library("probe"), mended);
    let x_in_fatal_tick: f64 = cause.rsplit(' ').next().unwrap().parse().unwrap();
    assert_eq!(
        window.line("resumed at"),
        format!("resumed at {} {}", tick + 1, x_in_fatal_tick - 1.0)
    );
}

#[test]
fn a_player_can_go_back_a_few_seconds() {
    let scratch = Scratch::default();
    let update = "if self.ticks == 200 { println!(\"late\") } if self.ticks > 200 { assert!(!tick.input.pressed(\"secondary\")) }
        if tick.count() + 1 != self.ticks { println!(\"out of step\") } println!(\"tick {}\", self.ticks);";
    scratch.install(
        "probe",
        &Probe {
            update,
            ..Probe::PLAIN
        }
        .compile(),
    );
    let mut window = scratch.open("play probe");
    window.line("late");
    let crashed_on = window.xdotool("key x").event("crashed")["tick"]
        .as_u64()
        .unwrap();
    window.line("error: ");
    assert_eq!(
        window.xdotool("key Return").line("tick "),
        format!("tick {}", crashed_on - 179)
    );
    assert!(!window.stderr().contains("out of step"));
}

#[test]
fn the_window_answers_while_a_game_hangs() {
    let scratch = Scratch::default();
    let update = "if tick.input.pressed(\"secondary\") { loop { std::thread::sleep(std::time::Duration::from_secs(1)) } }";
    scratch.install(
        "probe",
        &Probe {
            update,
            ..Probe::PLAIN
        }
        .compile(),
    );
    let mut window = scratch.open("play probe");
    window.event("started");
    window.xdotool("key x");
    let calm = |window: &Window| window.screen().get_pixel(40, 20).0 == [0x20, 0x40, 0x60];
    window.until("a word about the wait", |window| {
        (!calm(window)).then_some(())
    });
    assert_eq!(window.end_with("TERM"), Some(0));
    assert_eq!(window.events().last().unwrap()["event"], "stopped");
}

#[test]
fn a_fix_saved_while_the_old_build_hangs_takes_over_from_the_tick_before() {
    let update = "if tick.input.pressed(\"secondary\") { loop { std::hint::black_box(()) } }";
    let scratch = Scratch::default();
    let mended = Probe {
        build: "mended",
        ..Probe::PLAIN
    }
    .compile();
    scratch.install(
        "probe",
        &Probe {
            update,
            ..Probe::PLAIN
        }
        .compile(),
    );
    let mut window = scratch.open("play probe");
    window.event("started");
    let x = field(&window.xdotool("key d").probe(), "x");
    window.xdotool("key x");
    window.until("a word about the wait", |window| {
        (window.screen().get_pixel(40, 20).0 != [0x20, 0x40, 0x60]).then_some(())
    });
    scratch.replace(scratch.library("probe"), mended);
    assert_eq!(
        window.event("crashed")["tick"],
        window.event("reloaded")["tick"]
    );
    let after = window.probe();
    assert!(
        after.starts_with("mended") && field(&after, "x") == x,
        "{after}"
    );
}

#[test]
fn a_fix_gets_past_a_state_that_the_old_build_could_not_write() {
    let items = |limit: u32| {
        format!(
            "#[derive(Debug, Deserialize)] struct Odd(u32);
            impl Serialize for Odd {{
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {{
                    if self.0 > {limit} {{ return Err(serde::ser::Error::custom(\"too odd\")) }}
                    to.serialize_newtype_struct(\"Odd\", &self.0)
                }}
            }}"
        )
    };
    let update = "self.odd.0 += u32::from(tick.input.pressed(\"secondary\"));";
    let probe = Probe {
        fields: "odd: Odd,",
        values: "odd: Odd(0),",
        update,
        ..Probe::PLAIN
    };
    let scratch = Scratch::default();
    let mended = Probe {
        build: "mended",
        items: &items(9),
        ..probe
    }
    .compile();
    scratch.install(
        "probe",
        &Probe {
            items: &items(0),
            ..probe
        }
        .compile(),
    );
    let mut window = scratch.open("play probe");
    window.event("started");
    assert!(
        window.xdotool("key x").event("crashed")["cause"]
            .as_str()
            .unwrap()
            .contains("too odd")
    );
    scratch.replace(scratch.library("probe"), mended);
    window.event("reloaded");
    assert!(window.probe().starts_with("mended"));
}

#[test]
fn the_replay_of_a_crash_after_a_reload_and_a_rewind_reproduces_it() {
    let scratch = Scratch::default();
    let crashing = PANICS_ON_A_KEY.compile();
    scratch.install(
        "probe",
        &Probe {
            update: "self.x += 100.0;",
            ..Probe::PLAIN
        }
        .compile(),
    );
    let mut window = scratch.open("play probe");
    window.event("started");
    window.probe();
    scratch.replace(scratch.library("probe"), crashing);
    window.event("reloaded");
    window.xdotool("key d").probe();
    let crash = window.xdotool("key F7 F7 F7 F6 key x").event("crashed");
    std::fs::copy(crash["replay"].as_str().unwrap(), scratch.path("crash.ron")).unwrap();
    scratch
        .run("run probe --replay crash.ron")
        .expect(3, &[crash["cause"].as_str().unwrap()]);
}

#[test]
fn the_replay_of_a_crash_on_continuing_reproduces_it() {
    let scratch = Scratch::default();
    scratch.install("probe", &faulty(""));
    scratch.write(scratch.asset("probe", "fault.ron"), "\"panic\"");
    let mut window = scratch.open("play probe");
    window.event("started");
    window.xdotool("key Escape Escape").event("stopped");
    scratch.replace(scratch.library("probe"), faulty("a restore"));
    let crash = window.xdotool("key Return").event("crashed");
    std::fs::copy(crash["replay"].as_str().unwrap(), scratch.path("crash.ron")).unwrap();
    scratch
        .run("run probe --replay crash.ron")
        .expect(3, &["panicked in a restore"]);
}

#[test]
fn a_state_past_the_limit_is_named_as_the_cause() {
    let scratch = Scratch::default();
    let huge = Probe {
        fields: "log: String,",
        values: "log: \"x\".repeat(65 << 20),",
        ..Probe::PLAIN
    };
    scratch.install("probe", &huge.compile());
    scratch
        .run("run probe --ticks 1")
        .expect(3, &["it takes 65 MB, and the limit is 64"]);
}

#[test]
fn a_fix_resumes_from_the_last_frame_when_a_slow_draw_panics_on_a_state_that_is_ticks_old() {
    let game = |bad: usize| {
        let update = format!("if tick.input.pressed(\"confirm\") {{ self.pick = {bad} }}");
        let draw = "std::thread::sleep(std::time::Duration::from_millis(100));
            canvas.text(vec2(4.0, 4.0), [\"a\", \"b\"][self.pick]);";
        Probe {
            fields: "pick: usize,",
            values: "pick: 0,",
            update: &update,
            draw,
            ..Probe::PLAIN
        }
        .compile()
    };
    let scratch = Scratch::default();
    scratch.install("probe", &game(9));
    let mut window = scratch.open("play probe");
    window.event("started");
    window.probe();
    window.xdotool("key Return").event("crashed");
    scratch.replace(scratch.library("probe"), game(1));
    window.event("reloaded");
    assert_eq!(field(&window.probe(), "pick"), 0.0);
}
