//! `.glsl` files.

#![no_main]

use jamjack_abi::assets::kind;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| jamjack_fuzz::load(kind::SHADER, "fuzz.glsl", bytes));
