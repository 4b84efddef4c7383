//! Tiled's JSON: a map, a world, and a project's classes.

#![no_main]

use jamjack_abi::assets::kind;
use jamjack_fuzz::{load, write, write_tileset};

libfuzzer_sys::fuzz_target!(
    init: {
        write_tileset();
        write("cave.tmx", include_bytes!("../../examples/maps/assets/cave.tmx"));
    },
    |bytes: &[u8]| {
        write("fuzz.tiled-project", bytes);
        load(kind::MAP, "fuzz.tmj", bytes);
        load(kind::MAP, "fuzz.world", bytes);
    }
);
