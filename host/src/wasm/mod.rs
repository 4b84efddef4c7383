//! What building `game.wasm` takes, and what makes a module a game. docs/abi-wasm.md has the boundary.

mod module;
mod toolchain;

pub use module::{read, without_names};
pub use toolchain::require_target;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// Without SIMD, some of glam's results differ from a native build's. The linker's own stack is 1 MiB.
pub const FLAGS: [&str; 2] = [
    "-Ctarget-feature=+simd128",
    "-Clink-arg=-zstack-size=8388608",
];

/// What ships is downloaded before it plays. Serde's code is most of it, and shrinks by a seventh with these
/// at no cost to a tick. Cargo drops a profile's `strip` for a package with settings of its own, as a game has.
/// The names of functions stay, for crash reports.
pub const SHIPPING_FLAGS: [&str; 4] = [
    "-Cstrip=debuginfo",
    "-Clink-arg=--compress-relocations",
    "-Cllvm-args=-inline-threshold=50",
    "-Cllvm-args=-inlinehint-threshold=150",
];
pub const SHIPPING_CONFIG: [&str; 4] = [
    "--config=profile.release.lto=true",
    "--config=profile.release.codegen-units=1",
    "--config=profile.release.package.ron.opt-level='z'",
    "--config=profile.release.package.jamjack-text.opt-level='z'",
];

const GETRANDOM: &str = "the crate getrandom does not compile for the browser, where a game has no system to \
    ask for random numbers. Do not turn on its `wasm_js` or `js` feature, as its message advises: that adds \
    imports which no host has. Use `tick.rng`, and give the crate that brings it in, most often rand, \
    `default-features = false`. `cargo tree --invert getrandom` names that crate";

/// What to say in place of a build's errors, if the compiler's own advice would mislead.
pub fn explain(errors: &str) -> Option<&'static str> {
    errors
        .lines()
        .any(|line| line.contains("getrandom") && line.contains("not supported"))
        .then_some(GETRANDOM)
}
