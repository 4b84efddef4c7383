//! A file of saves.

#![no_main]

use xxhash_rust::xxh3::xxh3_64;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Also under a true header, as no search would find the checksum.
    for file in [
        bytes,
        &[b"JAMSAVES\x01", &xxh3_64(bytes).to_le_bytes()[..], bytes].concat(),
    ] {
        if let Ok((saves, _)) = jamjack_player::progress::parse_saves(file) {
            assert!(
                saves
                    .iter()
                    .map(|(name, value)| name.len() + value.len())
                    .sum::<usize>()
                    <= file.len()
            );
        }
    }
});
