//! What makes each instrument itself.

use crate::listen::*;

const PITCHED: [&str; 9] = [
    "Square", "Triangle", "Saw", "Sine", "Bass", "Pad", "Pluck", "Bell", "Piano",
];

/// The strongest frequency within 3% of `near`.
fn strongest(stereo: &[f32], near: f64) -> f64 {
    let candidates = (-30..=30).map(|step| near * (1.0 + f64::from(step) / 1000.0));
    candidates
        .map(|hertz| (amplitude(stereo, hertz), hertz))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap()
        .1
}

#[test]
fn instruments_are_in_tune_and_about_as_loud_as_each_other() {
    for name in PITCHED {
        let stereo = solo(
            &format!("instrument: {name}"),
            if name == "Pad" {
                "[a3 e4 a]:1"
            } else {
                "a a a a"
            },
        )
        .render();
        assert_near(strongest(span(&stereo, 0.1, 0.4), 440.0), 440.0, 3.0);
        assert!(
            (-28.0..-21.0).contains(&decibels(&stereo)),
            "{name}: {}",
            decibels(&stereo)
        );
    }
}

#[test]
fn every_drum_sounds_under_both_its_names() {
    let names = "kick snare hat open clap rim tom1 tom2 tom3 crash ride shaker".split(' ');
    for (name, short) in names.zip("k s h o c m t1 t2 t3 x y z".split(' ')) {
        let [long, short] =
            [name, short].map(|name| solo("instrument: Drums", &format!("{name}:1")).render());
        assert!(
            long == short && (0.04..0.6).contains(&peak(&long)),
            "{name}"
        );
    }
}

#[test]
fn high_chip_notes_do_not_alias() {
    for name in ["Square", "Saw", "Triangle"] {
        let stereo = solo(&format!("instrument: {name}, brightness: 4"), "a7:1").render();
        for harmonic in [9.0, 11.0, 13.0] {
            assert!(
                amplitude(span(&stereo, 1.0, 1.2), 48_000.0 - harmonic * 3520.0) < 1e-5,
                "{name}"
            );
        }
    }
}

#[test]
fn piano_partials_are_stretched() {
    let stereo = solo("instrument: Piano", "@ff a3:1").render();
    let stretch = strongest(span(&stereo, 0.0, 0.3), 2200.0) / 2200.0;
    assert!((1.005..1.025).contains(&stretch), "{stretch}");
}

#[test]
fn a_harder_piano_note_is_brighter() {
    let [soft, hard] = ["@pp a3:1", "@ff a3:1"].map(|notes| {
        let stereo = solo("instrument: Piano", notes).render();
        let start = span(&stereo, 0.0, 0.2);
        amplitude(start, strongest(start, 1320.0)) / amplitude(start, 220.0)
    });
    assert!(hard > 3.0 * soft, "{soft} {hard}");
}

#[test]
fn a_piano_note_falls_quickly_and_then_lingers() {
    let stereo = solo("instrument: Piano", "c4:1 | - | -").render();
    let level = |at: f64| decibels(span(&stereo, at, at + 0.2));
    let early = level(0.0) - level(1.0);
    let late = (level(2.5) - level(5.5)) / 3.0;
    assert!(late > 0.0 && early > 2.0 * late, "{early} {late}");
}

#[test]
fn the_piano_has_its_bass_on_the_left() {
    let lean = |notes| {
        let stereo = solo("instrument: Piano", notes).render();
        let [left, right] = [0, 1].map(|side| {
            stereo[side..]
                .iter()
                .step_by(2)
                .copied()
                .collect::<Vec<_>>()
        });
        decibels(&left) - decibels(&right)
    };
    assert!(lean("c2 d e f") > 1.0 && lean("c7 d e f") < -1.0);
}
