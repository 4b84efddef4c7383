//! Aseprite files, whole and by a slice called `hand`.

#![no_main]

use jamjack_abi::assets::kind;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = jamjack_fuzz::folder_with("fuzz.aseprite", bytes);
    for name in ["fuzz", "fuzz#hand"] {
        let Ok(loaded) = jamjack_assets::load(&folder, kind::IMAGE, name) else {
            return;
        };
        let pixels = loaded.pixels.expect("an image has pixels");
        assert_eq!(
            pixels.rgba.len() as u32,
            pixels.size[0] * pixels.size[1] * 4
        );
    }
});
