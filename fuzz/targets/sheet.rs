//! The `.sheet.ron` and JSON files that cut an image up, whole and by a slice called `hand`.

#![no_main]

use jamjack_abi::assets::kind;
use jamjack_fuzz::{folder_with, write};

const PICTURE: &[u8] = include_bytes!("../../examples/maps/assets/tiles.png");

libfuzzer_sys::fuzz_target!(
    init: {
        write("written.png", PICTURE);
        write("exported.png", PICTURE);
    },
    |bytes: &[u8]| {
        write("written.sheet.ron", bytes);
        let folder = folder_with("exported.json", bytes);
        for name in ["written", "exported", "exported#hand"] {
            // Cutting the first frame out checks that it is within the image.
            drop(jamjack_assets::load(&folder, kind::PIXELS, name));
        }
    }
);
