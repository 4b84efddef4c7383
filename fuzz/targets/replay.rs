//! Replay files.

#![no_main]

use jamjack_assets::manifest::Manifest;
use jamjack_assets::replay::Replay;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut actions = Manifest::plain("game", (320, 180)).action_names();
    actions.push("hop".into());
    if let Ok(replay) = Replay::parse("fuzz", bytes, &actions) {
        assert_eq!(
            Replay::parse("again", replay.to_ron(&actions).as_bytes(), &actions),
            Ok(replay)
        );
    }
});
