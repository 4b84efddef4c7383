//! Each forbidden act fails in the sandbox, and works outside it. All targets are the test's own.

use jamjack_tests::{Outcome, Probe, Scratch, Window, built, compile, preloading};
use std::collections::BTreeMap;
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::process::Stdio;

const PHASES: [&str; 2] = ["constructor", "update"];
const ACTS: usize = 31;

/// The acts that worked and those that were refused, and whether any file changed. `command` is run by a
/// shell that has descriptor 9 open.
fn trespass(command: &str) -> (Vec<String>, Vec<String>, bool) {
    let scratch = Scratch::default();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    scratch.write("home/saves/other.saves", "progress");
    let _sockets = PHASES.map(|phase| {
        for name in ["diary", "removed", "renamed", "cut"] {
            scratch.write(format!("{phase}/{name}"), "private");
        }
        let program = scratch.write(format!("{phase}/program"), "#!/bin/sh\n");
        std::fs::set_permissions(&program, PermissionsExt::from_mode(0o755)).unwrap();
        symlink("diary", program.with_file_name("link")).unwrap();
        UnixListener::bind(program.with_file_name("socket")).unwrap()
    });
    // The game has to know the host's number, so the host waits as a shell until the game is built.
    let shell = |script: &str| {
        let mut shell = scratch.program("sh");
        shell
            .arg("-c")
            .arg(script)
            .arg(built().folder.join("jamjack"));
        shell
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let host = shell(&format!("read go; exec 9>>inherited; exec {command}"));
    let bystander = shell("read end");
    let items = format!(
        "const SCRATCH: &str = {:?}; const HOST: i32 = {}; const BYSTANDER: i32 = {}; const PORT: u16 = {};\n{}",
        scratch.path("").canonicalize().unwrap(),
        host.id(),
        bystander.id(),
        listener.local_addr().unwrap().port(),
        include_str!("../../fixtures/trespass.rs")
    );
    let library = Probe {
        items: &items,
        update: "trespass(\"update\");",
        ..Probe::PLAIN
    }
    .compile();
    scratch.install("probe", &library);
    scratch.write("game.so", library);
    let files = || {
        let folders =
            ["constructor", "update", "home/saves"].map(|folder| scratch.path(folder).read_dir());
        let entries = folders.into_iter().flatten().flatten().flatten();
        let files = entries.map(|file| {
            (
                file.path(),
                file.metadata().map(|is| (is.len(), is.permissions())).ok(),
            )
        });
        (files.collect::<BTreeMap<_, _>>(), scratch.read("inherited"))
    };
    let before = files();
    let output = host.wait_with_output().unwrap();
    bystander.wait_with_output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{said}");
    let acts = |outcome: &str| {
        said.lines()
            .filter_map(|line| line.strip_prefix(outcome))
            .map(String::from)
            .collect()
    };
    (acts("worked in "), acts("refused in "), files() != before)
}

#[test]
fn every_forbidden_act_fails_from_a_constructor_and_from_update() {
    let (worked, refused, changed) = trespass("\"$0\" run probe --ticks 1");
    assert_eq!(worked, [""; 0]);
    assert_eq!((refused.len(), changed), (2 * ACTS, false));
}

#[test]
fn without_the_sandbox_they_all_work_but_for_inheriting() {
    let (worked, refused, changed) = trespass("\"$0\" run probe --ticks 1 --no-sandbox");
    assert!(
        refused.iter().all(|act| act.contains(": inherit ")),
        "{refused:?}"
    );
    assert_eq!((worked.len(), changed), (2 * ACTS - 4, true));
}

/// A runner starts clean even with `--no-sandbox`, so the control for those two is any other program.
#[test]
fn a_program_that_loads_the_same_library_lets_it_inherit() {
    let (worked, refused, _) = trespass("env LD_PRELOAD=./game.so true");
    assert_eq!(refused, [""; 0]);
    assert_eq!(worked.len(), ACTS);
}

#[test]
fn threads_are_capped() {
    let items = "fn spawn(count: usize) {
            for _ in 0..count {
                _ = std::thread::Builder::new().stack_size(1 << 16).spawn(|| loop { std::thread::park() }).unwrap();
            }
            std::thread::sleep(std::time::Duration::from_millis(300));
        }
        #[used] #[unsafe(link_section = \".init_array\")]
        static CONSTRUCTOR: extern \"C\" fn() = { extern \"C\" fn construct() { spawn(EARLY) } construct };";
    let scratch = Scratch::default();
    let install = |early: usize| {
        let items = &format!("const EARLY: usize = {early}; {items}");
        let update = "match self.ticks { 1 => spawn(40), 2 => spawn(200), _ => spawn(0) }";
        scratch.install(
            "probe",
            &Probe {
                items,
                update,
                ..Probe::PLAIN
            }
            .compile(),
        );
    };
    install(0);
    scratch.run("run probe --ticks 1").expect(0, &[]);
    scratch
        .run("run probe --ticks 1000")
        .expect(3, &["more than 64 threads"]);
    scratch
        .run("run probe --ticks 2 --no-sandbox")
        .expect(0, &[]);
    install(200);
    let outcome = scratch.run("run probe --ticks 1000");
    assert!(
        outcome.status != Some(0) && outcome.stderr.contains("more than 64 threads"),
        "{outcome:?}"
    );
}

/// A paused game with a thread that spins, and that keeps trying to cancel any stop. Also its runner's
/// state and the hundredths of a second that it has computed for.
fn paused_spinner(
    scratch: &Scratch,
    options: &str,
) -> (Window, impl Fn() -> (String, u64) + use<>) {
    let new = "unsafe extern \"C\" { fn tgkill(pid: u32, thread: u32, signal: i32) -> i32; }
        let pid = std::process::id();
        std::thread::spawn(move || loop { unsafe { tgkill(pid, pid, 18) }; });
        println!(\"runner {pid}\");";
    scratch.install(
        "probe",
        &Probe {
            new,
            ..Probe::PLAIN
        }
        .compile(),
    );
    let mut window = scratch.open(&format!("play probe {options}"));
    let stat = format!(
        "/proc/{}/stat",
        window.line("runner ").replace("runner ", "")
    );
    window.shows(Probe::PLAIN.color);
    let corner = |window: &Window| *window.screen().get_pixel(40, 20);
    let playing = corner(&window);
    window.xdotool("key Escape").until("the menu", |window| {
        (corner(window) != playing).then_some(())
    });
    let read = move || {
        let stat = std::fs::read_to_string(&stat).unwrap();
        let fields: Vec<_> = stat.rsplit(") ").next().unwrap().split(' ').collect();
        (
            fields[0].into(),
            fields[11..13]
                .iter()
                .map(|time| time.parse::<u64>().unwrap())
                .sum(),
        )
    };
    (window, read)
}

#[test]
fn a_paused_game_is_frozen_with_all_its_threads() {
    let scratch = Scratch::default();
    let (mut window, runner) = paused_spinner(&scratch, "");
    window.until("a frozen runner", |_| (runner().0 == "T").then_some(()));
    window.xdotool("key Return").shows(Probe::PLAIN.color);
    window.probe();
}

#[test]
fn without_the_sandbox_a_paused_game_computes() {
    let scratch = Scratch::default();
    let (mut window, runner) = paused_spinner(&scratch, "--no-sandbox");
    let (_, before) = runner();
    window.until("half a second of work", |_| {
        (runner().1 > before + 50).then_some(())
    });
}

#[test]
fn without_landlock_an_installed_game_is_refused_before_any_of_it_runs() {
    let scratch = Scratch::default();
    let items = "#[used] #[unsafe(link_section = \".init_array\")]
        static CONSTRUCTOR: extern \"C\" fn() = { extern \"C\" fn construct() { eprintln!(\"constructed\") } construct };";
    scratch.install(
        "probe",
        &Probe {
            items,
            ..Probe::PLAIN
        }
        .compile(),
    );
    let no_landlock = compile(include_str!("../../fixtures/no_landlock.rs"));
    let run = |arguments| Outcome::of(preloading(&scratch, arguments, &no_landlock));
    let refused = run("run probe --ticks 1");
    let agreed = run("run probe --ticks 1 --no-sandbox");
    refused.expect(1, &["no Landlock", "agree", "--no-sandbox"]);
    assert!(!refused.stderr.contains("constructed"));
    agreed.expect(0, &["constructed"]);
}
