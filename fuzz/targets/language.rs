//! Fluent files, as they are compiled for a game.

#![no_main]

use jamjack_abi::assets::kind;
use jamjack_fuzz::folder_with;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = jamjack_assets::load(&folder_with("ru.ftl", bytes), kind::MESSAGES, "ru");
});
