//! Tiled maps.

#![no_main]

use jamjack_abi::assets::kind;
use jamjack_fuzz::{folder_with, write};

libfuzzer_sys::fuzz_target!(
    init: {
        write("tiles.tsx", include_bytes!("../../examples/maps/assets/tiles.tsx"));
        write("tiles.png", include_bytes!("../../examples/maps/assets/tiles.png"));
    },
    |bytes: &[u8]| drop(jamjack_assets::load(&folder_with("fuzz.tmx", bytes), kind::MAP, "fuzz.tmx"))
);
