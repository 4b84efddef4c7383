//! `run` and `list`, and replay files.

use jamjack_tests::{Probe, Scratch};

const WANDERER: Probe = Probe {
    fields: "roll: u32, best: u32,",
    values: "roll: 0, best: tick.saves.load(\"best\"),",
    update:
        "self.roll = self.roll / 2 + tick.rng.random_range(0..1000); self.x += tick.input.mouse().x / 7.0;
        if tick.input.take_press(\"primary\", 9) { self.best += 1; tick.saves.store(\"best\", &self.best); }",
    draw: "canvas.rect(Rect::new(0.0, 0.0, 2.0, 1.0)).color(Color::hex(0xff0000));",
    ..Probe::PLAIN
};

#[test]
fn a_run_is_repeatable_writes_what_it_is_asked_for_and_no_saves() {
    let scratch = Scratch::default();
    scratch.install("probe", &WANDERER.compile());
    let run = |more: &str| scratch.run(&format!("run probe --ticks 700 --monkey {more}"));
    let first = run("--seed 1 --state state.ron --screenshot shot.png");
    let summary = first.json();
    assert_eq!(
        (&summary["game"], &summary["ticks"]),
        (&"probe".into(), &700.into())
    );
    assert!(
        summary["tick_ms_median"].as_f64() <= summary["tick_ms_p99"].as_f64()
            && summary["tick_ms_median"].is_number()
    );
    assert!(
        first.stderr.contains("first Probe {"),
        "what a game prints goes to standard error"
    );
    assert_eq!(run("--seed 1").json()["state_hash"], summary["state_hash"]);
    assert_ne!(run("--seed 2").json()["state_hash"], summary["state_hash"]);

    assert!(scratch.read("state.ron").contains("ticks: 700"));
    let shot = scratch.picture("shot.png");
    assert_eq!(
        (shot.dimensions(), shot[(1, 0)].0, shot[(2, 0)].0),
        ((160, 90), [255, 0, 0], [0x20, 0x40, 0x60])
    );
    assert!(!scratch.path("home/saves").exists());
}

#[test]
fn a_recording_replays_exactly_and_names_the_first_checkpoint_that_differs() {
    let scratch = Scratch::default();
    scratch.install("probe", &WANDERER.compile());
    let recorded = scratch
        .run("run probe --ticks 1000 --monkey --seed 5 --record run.ron")
        .json();
    let replayed = scratch.run("run probe --replay run.ron").json();
    assert_eq!(
        (&replayed["state_hash"], &replayed["ticks"]),
        (&recorded["state_hash"], &recorded["ticks"])
    );

    let update = format!(
        "{} if self.ticks == 400 {{ self.x += 1.0 }}",
        WANDERER.update
    );
    scratch.install(
        "probe",
        &Probe {
            update: &update,
            ..WANDERER
        }
        .compile(),
    );
    scratch
        .run("run probe --replay run.ron")
        .expect(1, &["diverges", "tick 600"]);
}

#[test]
fn a_recording_from_the_window_holds_its_starting_saves() {
    let scratch = Scratch::default();
    scratch.install("probe", &WANDERER.compile());
    for (arguments, best) in [
        ("play probe", "best: 1"),
        ("play probe --record play.ron", "best: 2"),
    ] {
        let mut window = scratch.open(arguments);
        window.event("started");
        let state = window.xdotool("mousemove 300 200 key space").probe();
        assert!(state.contains(best), "{state}");
        assert_eq!(window.end_with("TERM"), Some(0));
    }
    assert!(scratch.read("play.ron").contains("checkpoints"));
    scratch
        .run("run probe --replay play.ron --state state.ron")
        .json();
    assert!(scratch.read("state.ron").contains("best: 2"));
}

#[test]
fn a_handwritten_replay_plays() {
    let scratch = Scratch::default();
    scratch.install("probe", &Probe::PLAIN.compile());
    scratch.write(
        "walk.ron",
        "\u{feff}(format: 1, game: \"probe\",\r\n input: [(ticks: 5, hold: [\"right\"]), (tap: [\"menu\"])])",
    );
    scratch
        .run("run probe --replay walk.ron")
        .expect(0, &["ticks: 6, x: 5.0"]);
    scratch.write("other.ron", "(format: 1, game: \"other\", input: [])");
    scratch
        .run("run probe --replay other.ron")
        .expect(1, &["is a replay of \"other\""]);
}

#[test]
fn broken_sounds_are_among_the_problems_though_nothing_is_mixed() {
    let scratch = Scratch::default();
    let update =
        "tick.sound.music(\"theme\"); tick.sound.looping(\"wind\"); tick.sound.play(\"zap\");";
    scratch.install(
        "probe",
        &Probe {
            update,
            ..Probe::PLAIN
        }
        .compile(),
    );
    let files = ["zap.sfx.ron", "wind.sfx.ron", "theme.song.ron"];
    for file in files {
        scratch.write(scratch.asset("probe", file), "(volume: loud)");
    }
    let summary = scratch.run("run probe --ticks 9").json();
    let problems = &summary["problems"];
    assert_eq!(
        problems.as_array().unwrap().len(),
        files.len(),
        "{problems}"
    );
    assert!(
        files.iter().all(|file| problems.to_string().contains(file)),
        "{problems}"
    );
}

#[test]
fn exit_statuses_tell_bad_input_from_bad_usage_from_a_crash() {
    let scratch = Scratch::default();
    scratch.install(
        "probe",
        &Probe {
            update: "assert!(self.ticks < 4, \"\\x1b[2Jboom\");",
            ..Probe::PLAIN
        }
        .compile(),
    );
    scratch
        .run("run prboe --ticks 1")
        .expect(1, &["did you mean probe?"]);
    scratch.run("run probe").expect(2, &["--ticks"]);
    scratch
        .run("check")
        .expect(1, &["not a game's source folder"]);
    scratch.run("play probe").expect(1, &["no display"]);
    scratch.run("run probe --ticks 9").expect(
        3,
        &[
            "after 3 ticks",
            "panicked in update: \u{fffd}[2Jboom",
            "fixture.rs:",
        ],
    );
}

#[test]
fn the_list_holds_the_five_games_and_shows_a_broken_one_as_broken() {
    let scratch = Scratch::default();
    scratch.write("home/games/torn/game.ron", "Game(format: 1,\n  id: 7)");
    let list = scratch.run("list --json").json();
    let ids: Vec<_> = list
        .as_array()
        .unwrap()
        .iter()
        .map(|game| game["id"].as_str().unwrap())
        .collect();
    assert_eq!(
        ids,
        [
            "afterglow",
            "last-frog",
            "lucid",
            "out-of-time",
            "torn",
            "twilight-dream"
        ]
    );
    assert!(
        list[4]["broken"].as_str().unwrap().contains("game.ron:2:"),
        "{list}"
    );
}

#[test]
fn an_output_that_is_a_link_or_a_pipe_is_written_through_and_not_replaced() {
    let scratch = Scratch::default();
    scratch.install("probe", &Probe::PLAIN.compile());
    std::os::unix::fs::symlink(scratch.write("kept/run.ron", ""), scratch.path("link")).unwrap();
    std::os::unix::fs::symlink("/proc/self/fd/1", scratch.path("stdout")).unwrap();
    let printed = scratch
        .run("run probe --ticks 3 --record link --state stdout")
        .stdout;
    assert!(
        printed.contains("ticks: 3") && scratch.read("kept/run.ron").starts_with("Replay("),
        "{printed}"
    );
    assert!(scratch.path("link").is_symlink() && scratch.path("stdout").is_symlink());
}
