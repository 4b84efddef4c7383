//! LDtk projects.

#![no_main]

use jamjack_abi::assets::kind;
use jamjack_fuzz::{load, write_tileset};

libfuzzer_sys::fuzz_target!(
    init: write_tileset(),
    |bytes: &[u8]| load(kind::MAP, "fuzz.ldtk", bytes)
);
