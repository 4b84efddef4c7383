//! `check`, against a game with each fault that it looks for.

use jamjack_tests::{Outcome, Probe, Scratch, checkout};

fn check(probe: Probe, files: &[(&str, &str)]) -> Outcome {
    let scratch = Scratch::default();
    scratch.install("probe", &probe.compile());
    for (file, content) in files {
        scratch.write(scratch.asset("probe", file), content);
    }
    scratch.run("check probe --ticks 400")
}

/// Checks that the errors are all of this topic, and that the report holds each of `texts`.
#[track_caller]
fn assert_found(outcome: &Outcome, topic: &str, texts: &[&str]) {
    let report = &outcome.stdout;
    assert_eq!(outcome.status, Some(1), "{outcome:?}");
    let topics = Vec::from_iter(
        report
            .lines()
            .filter_map(|line| line.strip_prefix("error[")),
    );
    assert!(
        !topics.is_empty() && topics.iter().all(|found| found.starts_with(topic)),
        "{report}"
    );
    texts
        .iter()
        .for_each(|text| assert!(report.contains(text), "{text:?} is not in:\n{report}"));
}

#[test]
fn a_sound_game_passes_with_warnings_for_what_the_library_would_show() {
    let update = "if tick.input.pressed(\"primary\") { self.x += tick.saves.load::<f32>(\"x\"); tick.saves.store(\"x\", &1_f32) }";
    let outcome = check(
        Probe {
            update,
            ..Probe::PLAIN
        },
        &[("a.ron", "Level(kind: Cave(2), at: {1: (2.5, 'c')})")],
    );
    outcome.expect(0, &[]);
    for text in [
        "warning[cover]",
        "warning[demo]",
        "probe passed: 1 assets loaded and 800 ticks played",
    ] {
        assert!(outcome.stdout.contains(text), "{}", outcome.stdout);
    }
}

#[test]
fn the_included_games_pass() {
    let scratch = Scratch::default();
    for game in checkout()
        .join("games")
        .read_dir()
        .unwrap()
        .flatten()
        .filter(|entry| entry.path().is_dir())
    {
        let outcome = scratch.run(&format!("check {} --ticks 200", game.file_name().display()));
        // They are not optimised here, so their speed says nothing.
        let mut errors = outcome
            .stdout
            .lines()
            .filter(|line| line.starts_with("error["));
        assert!(
            errors.all(|error| error.starts_with("error[speed]")),
            "{}",
            outcome.stdout
        );
        assert!(
            outcome.status == Some(0) || outcome.stdout.contains("error[speed]"),
            "{outcome:?}"
        );
    }
}

#[test]
fn non_determinism_is_traced_to_its_field() {
    let update = "if self.ticks == 100 { self.luck = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 1) }";
    let outcome = check(
        Probe {
            fields: "luck: u64,",
            values: "luck: 0,",
            update,
            ..Probe::PLAIN
        },
        &[],
    );
    assert_found(
        &outcome,
        "determinism",
        &["`luck` differs", "tick 105", "tick.rng"],
    );

    let fields = "drawn: std::cell::Cell<u32>,";
    let values = "drawn: 0.into(),";
    let outcome = check(
        Probe {
            fields,
            values,
            draw: "self.drawn.set(1);",
            ..Probe::PLAIN
        },
        &[],
    );
    assert_found(
        &outcome,
        "determinism",
        &["`drawn` differs", "nothing in `draw`"],
    );
}

#[test]
fn state_that_a_snapshot_misses_is_found() {
    let fields = "#[serde(skip)] speed: f32,";
    let values = "speed: 0.0,";
    let update = "self.speed += 1.0; self.x += self.speed;";
    assert_found(
        &check(
            Probe {
                fields,
                values,
                update,
                ..Probe::PLAIN
            },
            &[],
        ),
        "snapshot",
        &["`x` differs", "serde(skip)"],
    );

    let items =
        "static COUNT: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);";
    let update = "self.x = COUNT.fetch_add(1, std::sync::atomic::Ordering::Relaxed) as f32;";
    assert_found(
        &check(
            Probe {
                items,
                update,
                ..Probe::PLAIN
            },
            &[],
        ),
        "snapshot",
        &["`x` differs", "`static`"],
    );
}

#[test]
fn missing_assets_are_found_and_so_are_broken_ones_that_play_never_reaches() {
    let probe = Probe {
        update: "tick.sound.play(\"bang\");",
        draw: "canvas.sprite(\"frgo\", Vec2::ZERO);",
        ..Probe::PLAIN
    };
    let files = [
        ("frog.png", "no picture"),
        ("levels/9.ron", "(\n  walls: [1, 2\n)"),
        ("end.song.ron", "(tempo: x)"),
    ];
    let texts = [
        "did you mean \"frog\"",
        "bang: ",
        "frog.png: ",
        "levels/9.ron:",
        "end.song.ron:1",
    ];
    assert_found(&check(probe, &files), "asset", &texts);
}

#[test]
fn a_demo_has_to_parse_and_to_match_the_game() {
    assert_found(
        &check(Probe::PLAIN, &[("demo.replay.ron", "(")]),
        "demo",
        &["demo.replay.ron:1", "--record"],
    );
    let scratch = Scratch::default();
    scratch.install("probe", &Probe::PLAIN.compile());
    scratch
        .run("run probe --ticks 50 --monkey --record home/games/probe/assets/demo.replay.ron")
        .json();
    scratch.run("check probe --ticks 1").expect(0, &[]);
    scratch.install(
        "probe",
        &Probe {
            update: "self.x += 1.0;",
            ..Probe::PLAIN
        }
        .compile(),
    );
    assert_found(
        &scratch.run("check probe --ticks 1"),
        "demo",
        &["drifted", "tick 50"],
    );
}

#[test]
fn slow_ticks_are_found() {
    let update = "std::thread::sleep(std::time::Duration::from_millis(20));";
    assert_found(
        &check(
            Probe {
                update,
                ..Probe::PLAIN
            },
            &[],
        ),
        "speed",
        &["too slow", "F2"],
    );
}

#[test]
fn unsafe_flashing_is_found() {
    let draw =
        "canvas.flash(Color::WHITE, (self.ticks > 100 && self.ticks % 10 < 3) as u8 as f32);";
    assert_found(
        &check(
            Probe {
                draw,
                ..Probe::PLAIN
            },
            &[],
        ),
        "flashing",
        &["100% of the screen", "seizures"],
    );
}

#[test]
fn a_crash_comes_with_its_place_and_a_replay() {
    let outcome = check(
        Probe {
            update: "assert!(self.ticks < 90, \"too \\x1b[2Jfar\");",
            ..Probe::PLAIN
        },
        &[],
    );
    assert_found(
        &outcome,
        "crash",
        &["after 89 ticks", "fixture.rs:", "--replay"],
    );
    assert!(!outcome.stdout.contains('\x1b'));
}

#[test]
fn a_library_that_is_no_game_and_a_bad_manifest_are_found() {
    let scratch = Scratch::default();
    scratch.install("probe", &jamjack_tests::compile(""));
    assert_found(&scratch.run("check probe"), "library", &["export_game!"]);
    scratch.write(
        "home/games/probe/game.ron",
        "Game(format: 1, id: \"probe\", title: \"P\", size: (0, 9))",
    );
    scratch
        .run("check probe")
        .expect(1, &["game.ron", "from 16 to 4096"]);
}

#[test]
fn a_serialiser_that_drops_state_is_suspected_and_the_values_are_shown() {
    // Like an entity world, it stores what is alive and forgets which numbers have been used.
    let items = "
        type Alive = std::collections::BTreeMap<u32, bool>;
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        #[serde(from = \"Alive\", into = \"Alive\")]
        struct World { alive: Alive, spawned: u32 }
        impl From<Alive> for World { fn from(alive: Alive) -> Self { Self { alive, spawned: 0 } } }
        impl From<World> for Alive { fn from(world: World) -> Self { world.alive } }";
    let probe = Probe {
        items,
        fields: "world: World,",
        values: "world: World::default(),",
        update: "self.world.spawned += 1; self.world.alive = [(self.world.spawned, true)].into();",
        ..Probe::PLAIN
    };
    let texts = [
        "`world` differs: the game has the key 14, and the copy has the key 7",
        "A serialiser may be dropping state",
    ];
    assert_found(&check(probe, &[]), "snapshot", &texts);
}

#[test]
fn images_that_overflow_the_atlas_fail_only_a_game_that_draws_them_together() {
    let scratch = Scratch::default();
    let draw =
        "for name in [\"0\", \"1\", \"2\", \"3\", \"4\"] { canvas.sprite(name, Vec2::ZERO); }";
    scratch.install(
        "probe",
        &Probe {
            draw,
            ..Probe::PLAIN
        }
        .compile(),
    );
    let first = scratch.asset("probe", "0.png");
    image::GrayImage::new(4096, 4096).save(&first).unwrap();
    for name in 1..5 {
        std::fs::copy(&first, scratch.asset("probe", &format!("{name}.png"))).unwrap();
    }
    let outcome = scratch.run("check probe --ticks 2");
    assert!(outcome.stdout.contains("error[drawing]"), "{outcome:?}");
    assert!(outcome.stdout.contains("no room for a 4096x4096 image"));
    assert!(!outcome.stdout.contains("Mesa"), "{outcome:?}");
    outcome.expect(1, &[]);

    scratch.install("probe", &Probe::PLAIN.compile());
    let outcome = scratch.run("check probe --ticks 2");
    outcome.expect(0, &[]);
    assert!(!outcome.stdout.contains("[drawing]"), "{outcome:?}");
}

#[test]
fn progress_is_shown_with_no_terminal() {
    let stages = [
        "Loading: 0/1 assets",
        "Playing `run --monkey --seed 1`: 0/400 ticks",
        "Playing `run --monkey --seed 2`: 0/400 ticks",
    ];
    check(Probe::PLAIN, &[("a.ron", "()")]).expect(0, &stages);
}

#[test]
fn a_misspelt_field_in_a_games_data_is_found_while_the_others_apply() {
    let probe = Probe {
        items: "#[derive(Default, Deserialize)] #[serde(default)] struct Tuning { speed: f32, gravity: f32 }",
        update: "assert_eq!(tick.assets.data::<Tuning>(\"tuning\").speed, 2.0);",
        ..Probe::PLAIN
    };
    let outcome = check(probe, &[("tuning.ron", "(speed: 2.0,\n gravty: 9.0)")]);
    let texts = [
        "tuning.ron:2:2: there is no field \"gravty\"",
        "did you mean \"gravity\"?",
    ];
    assert_found(&outcome, "asset", &texts);
}
