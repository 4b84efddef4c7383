//! `.pixels.ron` files.

#![no_main]

use jamjack_abi::assets::kind;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = jamjack_fuzz::folder_with("fuzz.pixels.ron", bytes);
    if let Ok(Some(pixels)) =
        jamjack_assets::load(&folder, kind::IMAGE, "fuzz").map(|loaded| loaded.pixels)
    {
        assert_eq!(
            pixels.rgba.len() as u32,
            pixels.size[0] * pixels.size[1] * 4
        );
    }
});
