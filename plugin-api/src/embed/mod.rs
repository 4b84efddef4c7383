//! What it takes to run a game. Used by `export_game!`, the test harness and the host's own screens.

#[cfg(not(target_family = "wasm"))]
#[allow(unsafe_code)]
pub mod export;
mod link;
mod machine;
pub mod snapshot;
#[cfg(target_family = "wasm")]
#[allow(unsafe_code, missing_docs)]
pub mod wasm;

pub use crate::canvas::{Painter, Surface, View};
pub(crate) use link::Link;
pub use link::{Fetched, Services};
pub use machine::{Failure, Machine, Program, Setup};

#[cfg(test)]
mod tests {
    use jamjack_abi::wasm::{game::*, host::*};

    /// An attribute cannot name a constant, so the glue spells these out.
    #[test]
    fn the_wasm_glue_uses_the_frozen_names() {
        let exports = include_str!("wasm/exports.rs");
        for name in [
            BUFFER,
            CREATE,
            START,
            RESTORE,
            UPDATE,
            DRAW,
            SNAPSHOT,
            REPLACE_SAVES,
            FORGET_ASSETS,
        ] {
            let function = name.trim_start_matches("game.1.");
            assert!(exports.contains(&format!("{name:?} {function}")), "{name}");
        }
        let imports = include_str!("wasm/imports.rs");
        assert!(imports.contains(&format!("wasm_import_module = {TABLE:?}")));
        for name in [
            ASSET,
            DESCRIPTION,
            UPLOAD,
            COMMAND,
            TICK_DONE,
            PANICKED,
            FAILED,
        ] {
            assert!(imports.contains(&format!("fn {name}(")), "{name}");
        }
    }
}
