//! From an empty folder to a game in someone else's library.

use jamjack_tests::{Outcome, Scratch, Window, built, checkout};
use std::process::Command;

/// A command to run in a folder. Nothing is optimised, which would take minutes, and the target folder is one
/// that no other test waits for.
fn prepared(scratch: &Scratch, folder: &str, line: &str) -> Command {
    let (program, arguments) = line.split_once(' ').unwrap();
    let mut command = if program == "jamjack" {
        scratch.command("")
    } else {
        scratch.program(program)
    };
    command
        .args(arguments.split(' '))
        .current_dir(scratch.path(folder));
    command.env(
        "CARGO_TARGET_DIR",
        built().folder.with_file_name("shipping"),
    );
    command.envs([
        ("CARGO_PROFILE_DEV_OPT_LEVEL", "0"),
        ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
    ]);
    command.env("TMPDIR", scratch.path(""));
    command
}

/// Checks that a command succeeds, and returns what it printed.
#[track_caller]
fn succeed(scratch: &Scratch, folder: &str, line: &str) -> String {
    let Outcome {
        status,
        stdout,
        stderr,
    } = Outcome::of(prepared(scratch, folder, line));
    assert_eq!(status, Some(0), "{line} failed:\n{stdout}\n{stderr}");
    stdout
}

fn ids(scratch: &Scratch) -> Vec<String> {
    let list = scratch.run("list --json").json();
    list.as_array()
        .unwrap()
        .iter()
        .map(|game| game["id"].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_new_game_is_checked_packed_installed_run_and_uninstalled() {
    let scratch = Scratch::default();
    let run = |line| succeed(&scratch, "", line);
    run("jamjack new moth");
    assert!(run("jamjack check moth").contains("moth passed"));
    assert!(run("jamjack pack moth").contains("glibc 2."));
    let unpacked = run("jamjack run moth.jam --ticks 300 --monkey");
    let again = Outcome::of(prepared(&scratch, "", "jamjack run ./moth --ticks 1"));
    assert!(
        again.status == Some(0) && !again.stderr.contains("Compiling"),
        "{again:?}"
    );
    assert!(!ids(&scratch).contains(&"moth".into()));

    run("jamjack install moth.jam");
    run("jamjack install moth.jam");
    assert!(ids(&scratch).contains(&"moth".into()));
    let summary = scratch.run("run moth --ticks 300 --monkey").json();
    assert!(
        unpacked.contains(summary["state_hash"].as_str().unwrap())
            && summary["problems"][0].is_null()
    );
    let library =
        String::from_utf8_lossy(&std::fs::read(scratch.library("moth")).unwrap()).into_owned();
    for private in [
        scratch.path("moth"),
        std::env::home_dir().unwrap().join(".cargo"),
        checkout().into(),
    ] {
        assert!(
            !library.contains(private.to_str().unwrap()),
            "the library holds {private:?}"
        );
    }

    // A teammate's copy, somewhere else and inside another workspace, gives the same bytes.
    scratch.write("team/Cargo.toml", "[workspace]\n");
    run("cp -R moth team/clone");
    run("jamjack pack team/clone -o again.jam");
    run("cmp moth.jam again.jam");

    scratch.write("home/saves/moth.saves", "progress");
    scratch.write("team/clone/assets/more.ron", "()");
    run("jamjack pack team/clone -o changed.jam");
    scratch
        .run("install changed.jam")
        .expect(1, &["same id", "--replace"]);
    run("jamjack install changed.jam --replace");
    assert!(scratch.asset("moth", "more.ron").exists());
    run("jamjack uninstall moth");
    assert!(!ids(&scratch).contains(&"moth".into()));
    assert_eq!(scratch.read("home/saves/moth.saves"), "progress");
    scratch
        .run("uninstall moth")
        .expect(1, &["no game called moth"]);
    scratch
        .run("uninstall lucid")
        .expect(1, &["came with Jamjack"]);

    run("jamjack pack team/clone --standalone -o moth.zip");
    opens_alone(&scratch);
    let names = Vec::from_iter(
        scratch
            .path("")
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name()),
    );
    assert!(
        !names
            .iter()
            .any(|name| name.to_string_lossy().starts_with(".jamjack")),
        "{names:?}"
    );
}

/// The standalone archive opens straight into its game, on the SDL2 that it carries, and continues it.
fn opens_alone(scratch: &Scratch) {
    succeed(scratch, "", "unzip -q moth.zip -d judge:é");
    let licensed = scratch
        .path("judge:é/moth/jamjack.files/licenses")
        .read_dir()
        .unwrap();
    let packages =
        Vec::from_iter(licensed.map(|entry| entry.unwrap().file_name().to_ascii_lowercase()));
    assert!(
        packages
            .iter()
            .any(|name| name.to_string_lossy().contains("sdl2")),
        "{packages:?}"
    );
    let launcher = || -> Command { scratch.program(scratch.path("judge:é/moth/moth")) };
    let listed = launcher().arg("list").output().unwrap().stdout;
    assert_eq!(String::from_utf8_lossy(&listed), "moth  Moth\n");
    let mut window = Window::open(launcher());
    assert_eq!(window.event("started")["game"], "moth");
    let mapped = std::fs::read_to_string(format!("/proc/{}/maps", window.id())).unwrap();
    let carried = Vec::from_iter(mapped.lines().filter(|line| line.contains("/spare/")));
    assert!(
        !carried.is_empty() && carried.iter().all(|line| line.contains("libSDL2")),
        "{carried:?}"
    );

    // A new game would put the kept run into a backup.
    assert_eq!(window.end_with("TERM"), Some(0));
    assert!(
        scratch
            .path("home/suspended/moth@standalone.state")
            .exists()
    );
    let mut window = Window::open(launcher());
    window.event("started");
    assert_eq!(window.end_with("TERM"), Some(0));
    assert!(!scratch.path("home/backups/moth@standalone").exists());
}

#[test]
fn the_tutorial_works_at_each_step() {
    let scratch = Scratch::default();
    succeed(&scratch, "", "jamjack new updraft");
    let run = |line| succeed(&scratch, "updraft", line);
    assert!(run("cargo test --locked").contains("3 passed"));
    std::fs::remove_file(scratch.path("updraft/src/draw.rs")).unwrap();
    let tutorial = std::fs::read_to_string(checkout().join("docs/tutorial.md")).unwrap();
    for block in tutorial
        .split("```")
        .skip(1)
        .step_by(2)
        .filter(|block| !block.starts_with("sh\n"))
    {
        let (_, text) = block.split_once('\n').unwrap();
        let file = text
            .lines()
            .next()
            .unwrap()
            .strip_prefix("// ")
            .expect("each block names its file");
        scratch.write(format!("updraft/{file}"), text);
        if file == "src/lib.rs" {
            run("jamjack run . --debug --ticks 200 --monkey");
        }
    }
    assert!(run("cargo test").contains("2 passed"));
    run("jamjack check . --debug --ticks 600");
}

#[test]
fn new_overwrites_nothing_and_says_what_it_renamed() {
    let scratch = Scratch::default();
    scratch.write("mine/notes.txt", "mine");
    scratch.run("new mine").expect(1, &["not empty"]);
    scratch.run("new copy --from lucdi").expect(1, &["lucid"]);
    assert!(!scratch.path("copy").exists() && !scratch.path("mine/src").exists());
    assert!(
        scratch
            .run("new Été --from lucid")
            .stdout
            .contains("Its id is ete")
    );
    assert!(scratch.read("Été/game.ron").contains("id: \"ete\""));
    assert!(scratch.run("upgrade Été").stdout.contains("already"));
    scratch
        .run("upgrade mine")
        .expect(1, &["not a game's source folder"]);
}

#[test]
fn a_new_game_never_takes_the_id_of_one_in_the_library() {
    let scratch = Scratch::default();
    scratch.install("moth", b"");
    scratch.install("my-moth", b"");
    for (folder, id) in [("lucid", "my-lucid"), ("Moth", "my-moth-2")] {
        let said = scratch.run(&format!("new {folder}")).stdout;
        assert!(
            said.contains(&format!("Its id is {id}, since the library has")),
            "{said}"
        );
        let manifest = scratch.read(format!("{folder}/game.ron"));
        assert!(manifest.contains(&format!("id: \"{id}\"")), "{manifest}");
    }
}
