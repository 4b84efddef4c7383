//! Builds fixtures for other targets.

use crate::build::{Artifacts, run_rustc};
use crate::checkout;
use std::collections::BTreeMap;
use std::process::Command;
use std::sync::Mutex;

pub const WASM: &str = "wasm32-unknown-unknown";
pub const WINDOWS: &str = "x86_64-pc-windows-gnu";
/// Its path in a pack.
pub const WASM_FILE: &str = "lib/wasm32-unknown-unknown/game.wasm";
/// Those that `jamjack` gives every wasm build.
const WASM_FLAGS: [&str; 2] = [
    "-Ctarget-feature=+simd128",
    "-Clink-arg=-zstack-size=8388608",
];

/// A program, with a toolchain on its `PATH` that can build for `target`.
pub fn with_target(target: &str, program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(checkout().join("scripts/with-target"));
    command
        .arg(target)
        .arg(program)
        .env_remove("CARGO")
        .env_remove("LD_LIBRARY_PATH");
    command
}

/// As [`compile`](crate::compile), for [`WASM`] or [`WINDOWS`].
pub fn compile_for(target: &'static str, source: &str) -> Vec<u8> {
    static SDKS: Mutex<BTreeMap<&str, Artifacts>> = Mutex::new(BTreeMap::new());
    let flags = if target == WASM { &WASM_FLAGS[..] } else { &[] };
    let build_sdk = || {
        let mut cargo = with_target(target, "cargo");
        cargo.args([
            "build",
            "--release",
            "--package=jamjack-api",
            "--target",
            target,
        ]);
        Artifacts::of(cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))
    };
    let mut rustc = with_target(target, "rustc");
    SDKS.lock()
        .unwrap()
        .entry(target)
        .or_insert_with(build_sdk)
        .offer(&mut rustc);
    run_rustc(
        rustc
            .args(["--crate-type=cdylib", "--target", target])
            .args(flags),
        source,
        "fixture.out",
    )
}

/// Compiles one file of Rust into an `.exe`.
pub fn program_for_windows(source: &str) -> Vec<u8> {
    run_rustc(
        with_target(WINDOWS, "rustc").args(["--target", WINDOWS]),
        source,
        "fixture.exe",
    )
}

/// The `game.wasm` of tests/fixtures/paddle, which is in C, and so needs no Rust target.
pub fn paddle() -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let module = folder.path().join("game.wasm");
    let clang = Command::new("clang")
        .args(CLANG)
        .arg(checkout().join("tests/fixtures/paddle/game.c"))
        .arg("-o")
        .arg(&module)
        .status();
    assert!(
        clang
            .expect("clang is needed; `make test` installs it")
            .success()
    );
    std::fs::read(module).unwrap()
}

const CLANG: [&str; 6] = [
    "--target=wasm32",
    "-O2",
    "-ffreestanding",
    "-nostdlib",
    "-mbulk-memory",
    "-Wl,--no-entry",
];
