//! The portable engine: wasmtime. `compiler` and `instance` run in workers, and the host only keeps the result.

mod cache;
pub mod compiler;
pub(crate) mod instance;

pub use cache::Compiled;

/// Hears how much of a module is compiled, from 0 to 1, and `None` once that is over.
pub type Progress<'a> = dyn Fn(Option<f32>) + 'a;

/// The largest `game.wasm`. A whole game takes about 2 MB.
pub const MAX_BYTES: u64 = 64 << 20;
/// What the game's calls may take of the runner's 8 MB of stack.
const STACK_BYTES: usize = 6 << 20;

/// Code loads only into an engine that is set up as the one that compiled it was.
fn engine() -> Result<wasmtime::Engine, String> {
    let mut config = wasmtime::Config::new();
    config
        // Its results differ between processors.
        .wasm_relaxed_simd(false)
        .wasm_memory64(false)
        .wasm_multi_memory(false)
        .max_wasm_stack(STACK_BYTES)
        // It is never used, but may not be smaller.
        .async_stack_size(STACK_BYTES)
        // That takes system calls which the sandbox refuses, and pays only from a second instance on.
        .memory_init_cow(false)
        .generate_address_map(false)
        .wasm_backtrace_max_frames(std::num::NonZero::new(crate::os::MAX_DEPTH));
    wasmtime::Engine::new(&config).map_err(|error| format!("{error:#}"))
}
