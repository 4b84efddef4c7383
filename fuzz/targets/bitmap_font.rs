//! BMFont files.

#![no_main]

use jamjack_abi::assets::kind;
use jamjack_fuzz::{folder_with, write};

libfuzzer_sys::fuzz_target!(
    init: {
        write("page.png", include_bytes!("../../examples/maps/assets/tiles.png"));
    },
    |bytes: &[u8]| {
        let folder = folder_with("fuzz.fnt", bytes);
        _ = jamjack_assets::load(&folder, kind::FONT, "fuzz");
        _ = jamjack_assets::load(&folder, kind::GLYPHS, "8:1:2:fuzz");
    }
);
