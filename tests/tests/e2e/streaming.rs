//! Long recordings, from the sandboxed loader to the mix.

use jamjack_tests::{Probe, Scratch, wav_samples};

#[test]
fn any_number_of_long_tracks_play_from_any_place() {
    let probe = Probe {
        update: "tick.sound.music(&format!(\"track{}\", (self.ticks - 1) / 6)).start_at(50.0).fade(0.0);",
        ..Probe::PLAIN
    };
    let scratch = Scratch::default();
    scratch.install("probe", &probe.compile());
    // More than are kept at once.
    for track in 0..150 {
        scratch.write(
            scratch.asset("probe", &format!("track{track}.ogg")),
            include_bytes!("../../../host/sound/tests/sound/fixtures/long.ogg"),
        );
    }
    let summary = scratch.run("run probe --ticks 900 --wav mix.wav").json();
    assert_eq!(summary["problems"].to_string(), "[]");
    let samples = wav_samples(&scratch.path("mix.wav"));
    let is_heard = |tick: &[i16]| tick.iter().any(|&sample| sample > 10_000);
    assert!(samples.len() == 900 * 1600 && samples.chunks(1600).all(is_heard));
}
