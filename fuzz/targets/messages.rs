//! What a runner or a loader sends the host.

#![no_main]

use jamjack_native::runner::protocol::{REPORTS, Report};
use jamjack_native::wire::{self, Inbox};
use jamjack_sound::Sound;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // As a stream, and as the content of one message.
    for mut line in [
        bytes,
        &[&(bytes.len() as u32).to_le_bytes(), bytes].concat(),
    ] {
        let mut inbox = Inbox::new(REPORTS);
        while let Ok(report) = inbox.receive::<Report>(&mut line) {
            assert!(wire::encode(&report).unwrap().len() <= bytes.len() + 4);
        }
    }
    Sound::from_bytes(bytes)
        .into_iter()
        .for_each(jamjack_fuzz::play);
});
