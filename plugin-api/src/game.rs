//! The trait that a game implements.

use crate::{Canvas, Tick};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A game's whole state, and how it starts, moves and looks.
///
/// Keep everything that changes in `self`. What lives elsewhere (a static, a `#[serde(skip)]` field)
/// is lost on a reload or a rewind.
pub trait Game: Serialize + DeserializeOwned + 'static {
    /// Starts a game. After a reload that adds a field, the new field's value also comes from here.
    fn new(tick: &mut Tick) -> Self;

    /// Advances by a sixtieth of a second. The same state and input must give the same result.
    fn update(&mut self, tick: &mut Tick);

    /// Draws the state. It may be called any number of times between two ticks, or not at all.
    fn draw(&self, canvas: &mut Canvas);
}

/// Makes a [`Game`] the one that this library holds. Use it once, in a `cdylib` crate.
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {
        #[cfg(target_family = "wasm")]
        $crate::export_wasm_game!($game);

        #[cfg(not(target_family = "wasm"))]
        const _: () = {
            use $crate::embed::export;

            // The name is abi_stable's ROOT_MODULE_LOADER_NAME, which a test in the SDK checks.
            #[unsafe(no_mangle)]
            #[allow(non_upper_case_globals)]
            static _1as_0lib_1header_0root_bmodule_bloader: export::LibHeader =
                export::header::<$game>();
        };
    };
}
