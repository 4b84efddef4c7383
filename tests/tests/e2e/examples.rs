//! The plugins in examples/.

use jamjack_tests::{Scratch, checkout, wav_samples};

#[test]
fn every_example_is_in_the_manual_and_survives_the_monkey_with_no_problems() {
    let scratch = Scratch::default();
    let manual = include_str!("../../../docs/sdk.md");
    for folder in checkout().join("examples").read_dir().unwrap() {
        let id = folder.unwrap().file_name().into_string().unwrap();
        assert!(
            manual.contains(&format!("(../examples/{id}/src/lib.rs)")),
            "docs/sdk.md does not list {id}"
        );
        scratch.install_example(&id);
        let summary = scratch
            .run(&format!(
                "run {id} --ticks 600 --monkey --seed 3 --wav mix.wav"
            ))
            .json();
        assert_eq!(summary["problems"].to_string(), "[]", "{id}");
    }
}

#[test]
fn music_under_a_flood_of_effects_is_heard_and_does_not_clip() {
    let scratch = Scratch::default();
    scratch.install_example("sound");
    let flood = "(tap: [\"confirm\"], hold: [\"engine\"]),".repeat(120);
    let input = format!("(ticks: 58), (tap: [\"down\"]), (tap: [\"right\"]), {flood}");
    scratch.write(
        "r.ron",
        format!("Replay(format: 1, game: \"sound\", input: [{input}])"),
    );
    scratch.run("run sound --replay r.ron --wav mix.wav").json();
    let samples = wav_samples(&scratch.path("mix.wav"));
    assert_eq!(samples.len(), 3 * 2 * 48_000);
    let level = |samples: &[i16]| {
        let power = samples
            .iter()
            .map(|&sample| (f64::from(sample) / 32768.0).powi(2))
            .sum::<f64>();
        10.0 * (power / samples.len() as f64).log10()
    };
    let (music, explosions) = samples.split_at(2 * 48_000);
    assert!(level(music) > -30.0, "{}", level(music));
    assert!(
        level(explosions) > level(music) + 3.0,
        "{}",
        level(explosions)
    );
    assert!(samples.iter().all(|sample| sample.unsigned_abs() < 32_767));
}
