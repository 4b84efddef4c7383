//! `game.wasm` on the desktop, with a game that is written in C.

use jamjack_tests::{
    Outcome, Probe, Scratch, WASM_FILE, Window, built, compile, game_module, paddle, preloading,
};
use std::path::PathBuf;

const BACKGROUND: [u8; 3] = [0x10, 0x20, 0x30];
const COMPILING: &str = "Compiling the game";

/// With `paddle.jam`, which has these files beside its `game.wasm`.
fn with_paddle(files: &[(&str, &[u8])]) -> Scratch {
    let scratch = Scratch::default();
    scratch.web_pack(
        "paddle",
        "paddle",
        &[&[(WASM_FILE, &paddle()[..])], files].concat(),
    );
    scratch
}

fn native_file() -> String {
    format!("lib/{}/game.so", built().target)
}

fn cached(scratch: &Scratch) -> Vec<PathBuf> {
    let entries = scratch
        .path("home/cache/compiled")
        .read_dir()
        .into_iter()
        .flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_game_in_c_plays_draws_replays_and_passes_the_check() {
    let scratch = with_paddle(&[]);
    let played = scratch
        .run("run paddle.jam --monkey --ticks 2000 --record run.replay.ron --screenshot last.png")
        .json();
    assert_eq!(played["engine"], "wasm");
    assert!(played["score"].as_i64() > Some(0), "{played}");
    let picture = scratch.picture("last.png");
    assert_eq!(picture.get_pixel(0, 45).0, BACKGROUND);
    assert!(
        picture
            .pixels()
            .filter(|pixel| pixel.0 != BACKGROUND)
            .count()
            > 100
    );
    let replayed = scratch.run("run paddle.jam --replay run.replay.ron").json();
    assert_eq!(replayed["state_hash"], played["state_hash"]);
    assert_ne!(
        scratch.run("run paddle.jam --ticks 2000").json()["state_hash"],
        played["state_hash"]
    );
    scratch.run("check paddle.jam --ticks 300").expect(0, &[]);
}

#[test]
fn it_is_compiled_once_at_install_and_again_if_that_is_damaged() {
    let scratch = with_paddle(&[]);
    scratch.run("install paddle.jam").expect(0, &[COMPILING]);
    let play = || scratch.run("run paddle --ticks 100");
    let first = play();
    assert!(!first.stderr.contains(COMPILING), "{first:?}");
    let [entry] = &cached(&scratch)[..] else {
        panic!("{:?}", cached(&scratch))
    };
    let whole = std::fs::read(entry).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    // The last is sound as a file, as another processor's or wasmtime's would be.
    let foreign = [
        &b"other"[..],
        &xxhash_rust::xxh3::xxh3_64(b"other").to_le_bytes(),
    ]
    .concat();
    for damaged in [&whole[..whole.len() / 2], &flipped, &[], &foreign] {
        std::fs::write(entry, damaged).unwrap();
        let again = play();
        again.expect(0, &[COMPILING]);
        assert_eq!(again.json()["state_hash"], first.json()["state_hash"]);
        assert_eq!(std::fs::read(entry).unwrap(), whole);
    }
}

#[test]
fn it_plays_where_the_cache_cannot_be_written() {
    let scratch = with_paddle(&[]);
    scratch.write("home/cache", "a file in the way");
    assert_eq!(scratch.run("run paddle.jam --ticks 10").json()["ticks"], 10);
}

#[test]
fn compiled_code_is_never_taken_from_a_pack() {
    let source = with_paddle(&[]);
    source.run("run paddle.jam --ticks 1").expect(0, &[]);
    let entry = &cached(&source)[0];
    let whole = std::fs::read(entry).unwrap();
    let code = &whole[..whole.len() - 8];

    let scratch = Scratch::default();
    scratch.web_pack("machine", "machine", &[(WASM_FILE, code)]);
    for command in ["install machine.jam", "run machine.jam --ticks 1"] {
        scratch
            .run(command)
            .expect(1, &["not a WebAssembly module"]);
    }
    let planted = format!("cache/compiled/{}", entry.file_name().unwrap().display());
    let beside = WASM_FILE.replace(".wasm", ".compiled");
    scratch.web_pack(
        "planted",
        "paddle",
        &[
            (WASM_FILE, &paddle()),
            (&planted, &whole),
            (&beside, &whole),
        ],
    );
    scratch.run("install planted.jam").expect(0, &[COMPILING]);
    assert!(!scratch.path(format!("home/games/paddle/{beside}")).exists());
}

#[test]
fn a_module_that_is_no_game_is_refused_with_the_cause_and_not_installed() {
    let scratch = Scratch::default();
    let whole = paddle();
    let mut invalid = game_module(&[], "");
    let end_of_body = invalid.iter().rposition(|&byte| byte == 0x0b).unwrap();
    invalid[end_of_body] = 0x6a;
    let cases = [
        (&whole[..whole.len() / 2], "damaged"),
        (
            &game_module(&[("wasi_snapshot_preview1", "fd_write")], ""),
            "WASI",
        ),
        (&invalid, "failed to compile"),
    ];
    for (module, cause) in cases {
        scratch.web_pack("bad", "bad", &[(WASM_FILE, module)]);
        scratch.run("install bad.jam").expect(1, &[cause]);
        assert!(!scratch.path("home/games/bad").exists());
        scratch.run("run bad.jam --ticks 1").expect(1, &[cause]);
    }
    // Its exports have the right names and the wrong types.
    scratch.web_pack("bad", "bad", &[]);
    scratch
        .run("run bad.jam --ticks 1")
        .expect(1, &["cannot be loaded"]);
}

#[test]
fn the_library_is_taken_only_where_it_can_be_loaded_and_confined() {
    let library = Probe::PLAIN.compile();
    let engine = |scratch: &Scratch, options: &str| {
        scratch
            .run(&format!("run paddle.jam --ticks 1 {options}"))
            .json()["engine"]
            .clone()
    };
    let both = with_paddle(&[(&native_file(), &library)]);
    assert_eq!(engine(&both, ""), "native");
    assert!(cached(&both).is_empty());
    assert_eq!(engine(&both, "--engine wasm"), "wasm");

    let no_landlock = compile(include_str!("../../fixtures/no_landlock.rs"));
    let unconfined = |options: &str| {
        Outcome::of(preloading(
            &both,
            &format!("run paddle.jam --ticks 1 {options}"),
            &no_landlock,
        ))
    };
    assert_eq!(unconfined("").json()["engine"], "wasm");
    unconfined("--engine native").expect(1, &["no Landlock"]);
    assert_eq!(
        unconfined("--engine native --no-sandbox").json()["engine"],
        "native"
    );

    let needs = format!("(format: 1, glibc: {{{:?}: [9, 1]}})", built().target);
    let too_new = with_paddle(&[(&native_file(), &library), ("pack.ron", needs.as_bytes())]);
    let foreign = with_paddle(&[("lib/x86_64-pc-windows-msvc/game.dll", b"MZ")]);
    for scratch in [too_new, foreign] {
        assert_eq!(engine(&scratch, ""), "wasm");
        scratch
            .run("run paddle.jam --ticks 1 --engine native")
            .expect(1, &["no library that this system can load"]);
    }
    both.pack("native", "native", &library);
    both.run("run native.jam --ticks 1 --engine wasm")
        .expect(1, &["has no game.wasm"]);
}

#[test]
fn without_landlock_it_opens_with_no_question_and_its_run_is_kept() {
    let scratch = with_paddle(&[(&native_file(), &Probe::PLAIN.compile())]);
    let no_landlock = compile(include_str!("../../fixtures/no_landlock.rs"));
    let open = || {
        let mut window = Window::open(preloading(&scratch, "paddle.jam", &no_landlock));
        window.event("started");
        window.until("the game", |window| {
            (window.screen().get_pixel(5, 360).0 == BACKGROUND).then_some(())
        });
        window
    };
    assert_eq!(open().end_with("TERM"), Some(0));
    let mut window = open();
    assert_eq!(window.end_with("TERM"), Some(0));
    assert!(
        !window.stderr().contains("starts from the saves"),
        "{}",
        window.stderr()
    );
}

#[test]
fn a_wasm_runner_is_in_the_kernels_sandbox_too() {
    let scratch = with_paddle(&[]);
    let mut window = scratch.open("play paddle.jam");
    window.event("started");
    let read = |pid: u32, file: &str| {
        std::fs::read_to_string(format!("/proc/{pid}/{file}")).unwrap_or_default()
    };
    let runner = window
        .children()
        .into_iter()
        .find(|&pid| read(pid, "cmdline").contains("--as-runner"));
    assert!(read(runner.unwrap(), "status").contains("Seccomp:\t2"));
}
