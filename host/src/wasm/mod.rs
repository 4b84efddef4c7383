//! What building `game.wasm` takes, and what makes a module a game. docs/abi-wasm.md has the boundary.

mod module;
mod toolchain;

pub use module::read;
pub use toolchain::require_target;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// Without SIMD, some of glam's results differ from a native build's. The linker's own stack is 1 MiB.
pub const FLAGS: [&str; 2] = [
    "-Ctarget-feature=+simd128",
    "-Clink-arg=-zstack-size=8388608",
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
