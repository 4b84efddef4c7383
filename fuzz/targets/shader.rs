//! `.glsl` files.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &str| drop(jamjack_shader::compile("fuzz.glsl", source)));
