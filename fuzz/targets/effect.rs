//! `.sfx.ron` files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| jamjack_fuzz::hear("fuzz.sfx.ron", bytes));
