//! Rust games on wasmtime, beside their native builds. `make test-wasm` runs these.

#![cfg(target_os = "linux")]

use jamjack_tests::{
    GO_WRONG, Outcome, Probe, Scratch, WASM, WASM_FILE, built, checkout, compile_for,
};

/// Installs a probe in both of its forms.
fn install(scratch: &Scratch, probe: Probe) {
    scratch.install("probe", &probe.compile());
    install_wasm(scratch, &compile_for(WASM, &probe.source()));
}

fn install_wasm(scratch: &Scratch, module: &[u8]) {
    scratch.replace(format!("home/games/probe/{WASM_FILE}"), module);
}

fn check(probe: Probe) -> Outcome {
    let scratch = Scratch::default();
    install(&scratch, probe);
    scratch.run("check probe --ticks 300")
}

#[test]
fn the_five_games_have_the_same_states_and_pictures_on_both_engines() {
    let scratch = Scratch::default();
    let games = Vec::from_iter(
        checkout()
            .join("games")
            .read_dir()
            .unwrap()
            .map(Result::unwrap)
            .filter(|entry| entry.path().is_dir()),
    );
    assert_eq!(games.len(), 5);
    for game in games {
        let id = game.file_name().into_string().unwrap();
        let assets = checkout().join("assets").join(&id);
        let module = std::fs::read(
            built()
                .folder
                .with_file_name("dist-wasm")
                .join(format!("{id}.wasm")),
        )
        .unwrap();
        scratch.write(
            "demo.replay.ron",
            std::fs::read(assets.join("demo.replay.ron")).unwrap(),
        );
        let play = |engine: &str| {
            let run = scratch
                .run(&format!(
                    "run {id} --replay demo.replay.ron --screenshot {engine}.png"
                ))
                .json();
            assert_eq!(run["engine"], engine);
            (
                run["state_hash"].clone(),
                run["problems"].clone(),
                scratch.picture(format!("{engine}.png")),
            )
        };
        let native = play("native");
        scratch.write(format!("home/games/{id}/{WASM_FILE}"), module);
        scratch.write(
            format!("home/games/{id}/game.ron"),
            std::fs::read(game.path().join("game.ron")).unwrap(),
        );
        std::os::unix::fs::symlink(assets, scratch.path(format!("home/games/{id}/assets")))
            .unwrap();
        assert!(play("wasm") == native, "{id}");
    }
}

#[test]
fn check_names_the_field_that_the_engines_disagree_on() {
    let cases = [
        ("wave: u32,", "wave: 0,", "for step in 0..200 { self.wave = self.wave.rotate_left(1) ^ (self.ticks as f32 + step as f32 * 0.37).sin().to_bits(); }", "`wave`"),
        ("curve: u64,", "curve: 0,", "for step in 0..200 { self.curve = self.curve.rotate_left(1) ^ (self.ticks as f64 + step as f64 * 0.37).powf(1.7).to_bits(); }", "`curve`"),
        (
            "first: u32,",
            "first: 0,",
            "let set: std::collections::HashSet<_, std::hash::BuildHasherDefault<std::hash::DefaultHasher>> =
                (0..50).map(|n| vec![n + self.ticks as u32]).collect();
            self.first = set.iter().next().unwrap()[0];",
            "`first`",
        ),
    ];
    for (fields, values, update, field) in cases {
        let outcome = check(Probe {
            fields,
            values,
            update,
            ..Probe::PLAIN
        });
        assert_eq!(outcome.status, Some(1), "{field}: {outcome:?}");
        for text in ["error[engines]", field, "native has", "wasm has"] {
            assert!(outcome.stdout.contains(text), "{text}: {}", outcome.stdout);
        }
    }
}

#[test]
fn check_passes_the_sdks_maths_and_nans_of_any_form() {
    let update = "self.wave = sin(self.ticks as f32);
        let sign = if cfg!(target_arch = \"wasm32\") { 0 } else { 1 << 31 };
        self.odd = (f32::from_bits(0x7fc0_0001 | sign), std::hint::black_box(0.0) / 0.0);";
    let outcome = check(Probe {
        fields: "wave: f32, odd: (f32, f64),",
        values: "wave: 0.0, odd: (0.0, 0.0),",
        update,
        ..Probe::PLAIN
    });
    outcome.expect(0, &[]);
    assert!(!outcome.stdout.contains("[engines]"), "{}", outcome.stdout);
}

#[test]
fn check_finds_what_fails_only_as_wasm_unless_one_engine_is_named() {
    let scratch = Scratch::default();
    install(
        &scratch,
        Probe {
            update: "std::time::Instant::now();",
            ..Probe::PLAIN
        },
    );
    let outcome = scratch.run("check probe --ticks 20");
    assert!(
        outcome
            .stdout
            .contains("wasm stops (The game panicked in update"),
        "{outcome:?}"
    );
    scratch
        .run("check probe --ticks 20 --engine native")
        .expect(0, &[]);
}

#[test]
fn a_save_a_kept_run_and_a_replay_pass_between_the_engines() {
    let scratch = Scratch::default();
    install(&scratch, Probe::COUNTER);
    let visits = [
        ("native", 0x000080),
        ("wasm", 0x101080),
        ("native", 0x202080),
        ("wasm --new", 0x003080),
        ("native --new", 0x004080),
    ];
    for (options, color) in visits {
        let mut window = scratch.open(&format!("play probe --engine {options}"));
        window.shows(color);
        window.xdotool("key Return").shows(color + 0x101000);
        assert_eq!(window.end_with("TERM"), Some(0));
    }
    for (first, second) in [("native", "wasm"), ("wasm", "native")] {
        let recorded = scratch.run(&format!(
            "run probe --engine {first} --monkey --ticks 700 --record a.replay.ron"
        ));
        let replayed = scratch.run(&format!(
            "run probe --engine {second} --replay a.replay.ron"
        ));
        assert_eq!(replayed.json()["state_hash"], recorded.json()["state_hash"]);
    }
}

#[test]
fn every_fault_is_reported_and_a_mended_module_plays_on() {
    let causes = [
        ("panic", "panicked in update: out of cheese"),
        (
            "stray",
            "crashed in update: wasm trap: out of bounds memory access",
        ),
        ("abort", "crashed in update"),
        ("overflow", "overflowed its stack in update"),
        ("hang", "hung in update"),
        ("allocation", "ran out of memory in update"),
    ];
    let scratch = Scratch::default();
    let build = |update, color| {
        compile_for(
            WASM,
            &Probe {
                items: GO_WRONG,
                update,
                color,
                ..Probe::PLAIN
            }
            .source(),
        )
    };
    let good = build("tick.assets.data::<String>(\"fault\");", 0x008000);
    let bad = build(
        "go_wrong(&tick.assets.data::<String>(\"fault\"));",
        0x800000,
    );
    scratch.install("probe", &[]);
    scratch.write(scratch.asset("probe", "fault.ron"), "\"none\"");
    install_wasm(&scratch, &good);
    let mut window = scratch.open("play probe --engine wasm");
    window.shows(0x008000);
    for (fault, cause) in causes {
        scratch.replace(scratch.asset("probe", "fault.ron"), format!("{fault:?}"));
        window.event("asset_reloaded");
        install_wasm(&scratch, &bad);
        let crash = window.event("crashed");
        assert!(crash["cause"].as_str().unwrap().contains(cause), "{crash}");
        assert!(
            crash["backtrace"][0]
                .as_str()
                .unwrap_or_default()
                .contains("fixture::"),
            "{crash}"
        );
        assert_eq!(
            crash["place"]
                .as_str()
                .is_some_and(|place| place.contains("fixture.rs:")),
            fault == "panic"
        );
        install_wasm(&scratch, &good);
        assert_eq!(window.event("reloaded")["tick"], crash["tick"], "{fault}");
        window.shows(0x008000);
    }
}

#[test]
fn a_source_folder_is_built_for_the_engine_that_is_named() {
    let scratch = Scratch::default();
    let update = "tick.report_score(size_of::<usize>() as i64);";
    scratch.project(
        "engines",
        &Probe {
            update,
            ..Probe::PLAIN
        }
        .source(),
        "",
    );
    let mut command = jamjack_tests::with_target(WASM, built().folder.join("jamjack"));
    command
        .args(["run", "--debug", "--ticks=1", "--engine=wasm"])
        .arg(scratch.path("engines"));
    command.env("JAMJACK_HOME", scratch.path("home")).env(
        "CARGO_TARGET_DIR",
        built().folder.with_file_name("projects"),
    );
    assert_eq!(Outcome::of(command).json()["score"], 4);
}
