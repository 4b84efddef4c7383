//! Presets and `.sfx.ron` files.

use crate::listen::*;
use jamjack_assets::Folder;
use jamjack_sound::{Mixer, load};

#[test]
fn presets_play_with_no_file_at_a_usable_level() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "jump",
        "hit",
        "pickup",
        "laser",
        "explosion",
        "select",
        "confirm",
        "cancel",
    ] {
        let stereo = load(&Folder::new(folder.path()), name).unwrap().render();
        assert!(
            (-25.0..-15.0).contains(&decibels(&stereo)) && peak(&stereo) < 0.9,
            "{name}"
        );
        assert!(
            stereo[0].abs() < 0.001 && stereo[stereo.len() - 1].abs() < 0.001,
            "{name} clicks"
        );
    }
}

#[test]
fn a_file_replaces_a_preset_and_may_start_from_it() {
    let plain = effect(r#"(preset: "jump")"#).render();
    let changed = try_load("jump.sfx.ron", "\u{feff}(preset: \"jump\",\r\n stretch: 2)")
        .unwrap()
        .render();
    assert_near(changed.len() as f64, 2.0 * plain.len() as f64, 4.0);
}

#[test]
fn steps_and_layers_sound_at_their_frequencies_and_times() {
    let stereo = effect(
        "(wave: Sine, frequency: 200, pitch: 2, steps: [0, 12], step_time: 0.2, hold: 0.4,
          layers: [(wave: Sine, frequency: 1500, delay: 0.2, hold: 0.2, volume: 0.5)])",
    )
    .render();
    let first = span(&stereo, 0.05, 0.15);
    let second = span(&stereo, 0.25, 0.35);
    assert_near(amplitude(first, 400.0), 0.3, 0.01);
    assert_near(amplitude(first, 3000.0), 0.0, 0.001);
    assert_near(amplitude(second, 800.0), 0.3, 0.01);
    assert_near(amplitude(second, 3000.0), 0.15, 0.01);
}

#[test]
fn loop_fade_hides_the_seam() {
    let hum =
        effect("(wave: Sine, frequency: 103, attack: 0, hold: 0.33, decay: 0, loop_fade: 0.1)");
    let mut mixer = Mixer::new();
    mixer.set_loops(&[held("hum", &hum)]);
    let stereo = run(&mut mixer, 1.0);
    assert!(click(&stereo) < 0.01 && peak(span(&stereo, 0.8, 1.0)) > 0.2);
}

#[test]
fn mistakes_are_named() {
    let refused = |text, expected| assert_refused("a.sfx.ron", text, expected);
    refused(
        r#"(preset: "jmup")"#,
        "no preset \"jmup\"; use one of cancel, confirm",
    );
    refused("(\nfreq: 3)", ":2:1:");
    refused(
        "(layers: [(), (decay: NaN)])",
        "layer 2: `decay` is NaN; it must be from 0 to 10",
    );
    refused("(decay: 10, stretch: 3)", "the limit is 20");
    refused(
        "(layers: [(), (), (), (), (), (), (), ()])",
        "at most 8 layers",
    );
}
