//! `game.ron`, and the bindings in it.

#![no_main]

use jamjack_abi::input::MAX_ACTIONS;
use jamjack_assets::manifest::Manifest;
use jamjack_player::input::Bindings;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(manifest) = Manifest::parse("fuzz", bytes) {
        assert!(!manifest.id.contains(['/', '.']) && !manifest.title.contains(char::is_control));
        assert!(manifest.action_names().len() <= MAX_ACTIONS);
        Bindings::new(&manifest.all_actions())
            .0
            .prompts(false, &Default::default());
    }
});
