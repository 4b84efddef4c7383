//! The mixer: limits, declarations, fades and freedom from clicks.

use crate::listen::*;
use jamjack_sound::{Held, Mix, Mixer};

/// Above a smooth 100 Hz tone's bend and a quick fade's, and far below a cut's.
const SMOOTH: f32 = 0.005;
const TICK: f64 = 1.0 / 60.0;

#[test]
fn a_sound_plays_as_recorded_and_then_stops() {
    let sound = sine(440.0, 48_000, 0.1);
    let mut mixer = Mixer::new();
    mixer.play(&sound, Mix::default());
    let stereo = run(&mut mixer, 0.2);
    assert_eq!(stereo[160..][..2 * frames(0.1)], sound.render());
    assert_eq!(peak(span(&stereo, 0.11, 0.2)), 0.0);
}

#[test]
fn volume_pitch_pan_and_buses_apply() {
    let mut mixer = Mixer::new();
    mixer.set_volumes(0.5, 0.25, 1.0);
    mixer.play(
        &sine(440.0, 44_100, 1.0),
        Mix {
            volume: 0.5,
            pitch: 1.5,
            pan: -1.0,
        },
    );
    mixer.set_music(Some(&held("a", &sine(2000.0, 48_000, 1.0))), 0.0);
    let stereo = run(&mut mixer, 0.3);
    assert_near(amplitude(&stereo, 660.0), 0.125, 0.001);
    assert_near(amplitude(&stereo[1..], 660.0), 0.0, 0.0001);
    assert_near(amplitude(&stereo, 2000.0), 0.0625, 0.001);
}

#[test]
fn a_song_follows_the_pitch() {
    let mut mixer = Mixer::new();
    let music = Held {
        mix: Mix {
            pitch: 0.5,
            ..Mix::default()
        },
        ..held("a", &solo("instrument: Sine", "a e5 r r"))
    };
    mixer.set_music(Some(&music), 0.0);
    let stereo = run(&mut mixer, 0.9);
    assert!(
        amplitude(span(&stereo, 0.6, 0.9), 220.0) > 0.08 && click(span(&stereo, 0.1, 0.9)) < 0.001
    );
}

#[test]
fn five_hundred_hits_in_a_tick_are_limited_without_distortion() {
    let sound = sine(200.0, 48_000, 1.0);
    let mut mixer = Mixer::new();
    (0..500).for_each(|_| {
        mixer.play(
            &sound,
            Mix {
                volume: 4.0,
                ..Mix::default()
            },
        )
    });
    let stereo = run(&mut mixer, 0.5);
    assert!((0.8..0.891).contains(&peak(&stereo)));
    assert!(amplitude(&stereo, 600.0) < 0.001);
}

#[test]
fn a_flood_of_one_sound_neither_clicks_nor_silences_another() {
    let flood = sine(100.0, 48_000, 1.0);
    let mut mixer = Mixer::new();
    let mut stereo = Vec::new();
    mixer.play(&sine(30.0, 48_000, 1.0), Mix::default());
    for _ in 0..30 {
        for hit in 0..500 {
            mixer.play(
                &flood,
                Mix {
                    volume: 0.02,
                    pitch: 1.0 + (hit % 20) as f32 / 40.0,
                    pan: 0.0,
                },
            );
        }
        stereo.extend(run(&mut mixer, TICK));
    }
    assert!(click(&stereo) < SMOOTH && amplitude(span(&stereo, 0.2, 0.5), 30.0) > 0.45);
}

#[test]
fn a_loop_is_seamless_at_any_rate_and_ends_softly() {
    let hum = sine(100.0, 22_000, 0.05);
    let mut mixer = Mixer::new();
    let mut stereo = Vec::new();
    for _ in 0..31 {
        mixer.set_loops(&[held("hum", &hum), held("hum", &hum)]);
        stereo.extend(run(&mut mixer, TICK));
    }
    assert!(click(span(&stereo, 0.02, 0.5)) < 0.0002);
    assert_near(amplitude(&stereo, 100.0), 0.5, 0.001);
    mixer.set_loops(&[]);
    stereo.extend(run(&mut mixer, 0.2));
    assert!(click(&stereo) < SMOOTH && peak(span(&stereo, 0.6, 0.7)) == 0.0);
}

#[test]
fn changes_to_a_loop_glide() {
    let hum = sine(100.0, 48_000, 0.1);
    let mut mixer = Mixer::new();
    let mut stereo = Vec::new();
    for tick in 0..40 {
        let mix = [
            Mix::default(),
            Mix {
                volume: 0.1,
                pitch: 1.7,
                pan: 1.0,
            },
        ][tick / 3 % 2];
        mixer.set_loops(&[Held {
            mix,
            ..held("hum", &hum)
        }]);
        stereo.extend(run(&mut mixer, TICK));
    }
    assert!(click(&stereo) < SMOOTH && peak(&stereo) > 0.4);
}

#[test]
fn music_cross_fades() {
    let old = sine(300.0, 48_000, 0.1);
    let new = sine(500.0, 48_000, 0.1);
    let mut mixer = Mixer::new();
    mixer.set_music(Some(&held("old", &old)), 0.0);
    run(&mut mixer, 0.1);
    mixer.set_music(Some(&held("new", &new)), 1.0);
    let stereo = run(&mut mixer, 1.2);
    for (at, old, new) in [(0.45, 0.354, 0.354), (1.05, 0.0, 0.5)] {
        assert_near(amplitude(span(&stereo, at, at + 0.1), 300.0), old, 0.01);
        assert_near(amplitude(span(&stereo, at, at + 0.1), 500.0), new, 0.01);
    }
    mixer.set_music(None, 30.0);
    mixer.stop_all();
    assert_eq!(peak(span(&run(&mut mixer, 0.1), 0.02, 0.1)), 0.0);
}

#[test]
fn an_edited_song_carries_on_from_the_same_place() {
    let mut mixer = Mixer::new();
    mixer.set_music(Some(&held("a", &solo("instrument: Sine", "c:2 d"))), 0.0);
    run(&mut mixer, 3.2);
    mixer.set_music(Some(&held("a", &solo("instrument: Sine", "c:2 a"))), 5.0);
    let stereo = run(&mut mixer, 0.3);
    assert!(
        amplitude(span(&stereo, 0.1, 0.3), 440.0) > 0.09
            && amplitude(span(&stereo, 0.1, 0.3), 293.7) < 0.001
    );
}

#[test]
fn a_pause_holds_sounds_in_place_and_lets_new_ones_through() {
    let mut mixer = Mixer::new();
    mixer.play(&sine(100.0, 48_000, 0.3), Mix::default());
    let mut stereo = run(&mut mixer, 0.1025);
    mixer.set_paused(true);
    stereo.extend(run(&mut mixer, 0.5));
    assert_eq!(peak(span(&stereo, 0.13, 0.6)), 0.0);
    mixer.play(&sine(1000.0, 48_000, 0.05), Mix::default());
    assert!(peak(&run(&mut mixer, 0.1)) > 0.4);
    mixer.set_paused(false);
    stereo.extend(run(&mut mixer, 0.3));
    assert!(click(span(&stereo, 0.01, 0.78)) < SMOOTH && peak(span(&stereo, 0.75, 0.78)) > 0.4);
}

#[test]
fn the_size_of_the_buffer_does_not_change_the_samples() {
    let music = solo("instrument: Piano, humanize: 1", "[c e g]:8*8");
    let hit = effect(r#"(preset: "hit")"#);
    let [whole, pieces] = [48_000, 14].map(|size| {
        let mut mixer = Mixer::new();
        let mut stereo = vec![0.0; 48_000];
        mixer.set_music(Some(&held("a", &music)), 0.1);
        mixer.play(
            &hit,
            Mix {
                pitch: 0.77,
                ..Mix::default()
            },
        );
        stereo
            .chunks_mut(size)
            .for_each(|piece| mixer.render(piece));
        stereo
    });
    assert!(whole == pieces && peak(&whole) > 0.1);
}
