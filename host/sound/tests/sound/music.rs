//! Music that follows a game's place in it, its stems, and the buses.

use crate::listen::*;
use jamjack_abi::music::{Place, Repeat};
use jamjack_sound::{BusSettings, Held, Mix, Mixer, Music, RATE, Sound, Soundscape};
use std::sync::Arc;

const TICK: f64 = 1.0 / 60.0;

/// A second with a click at its start.
fn clicks() -> Arc<Sound> {
    let mut samples = vec![128; RATE as usize];
    samples[..200].fill(200);
    try_load("a.wav", wav(1, 1, RATE, 8, &samples)).unwrap()
}

fn at(seconds: f64, repeat: Repeat, parts: &[Held]) -> Soundscape<Held> {
    let music = Music {
        place: Some(Place { seconds, repeat }),
        parts: parts.iter().map(|held| (held.clone(), 0.0)).collect(),
        ..Music::of(parts[0].clone(), 0.0)
    };
    Soundscape {
        music: Some(music),
        ..Soundscape::default()
    }
}

/// How late each click of the music is heard after the game's own, in a game whose tick `n` is at `time(n)` by
/// the clock of a device that takes `buffer` frames at a time.
fn lateness(ticks: u32, buffer: usize, rate: f32, time: impl Fn(u32) -> f64) -> Vec<f64> {
    let sound = clicks();
    let side = |pan| Mix {
        pan,
        ..Mix::default()
    };
    let music = [Held {
        mix: side(-1.0),
        ..held("a", &sound)
    }];
    let mut mixer = Mixer::new();
    let mut stereo = Vec::new();
    for tick in 0..ticks {
        while stereo.len() < 2 * frames(time(tick)) {
            stereo.extend(run(&mut mixer, buffer as f64 / f64::from(RATE)));
        }
        mixer.declare(
            &at(f64::from(tick) * TICK - 0.5, Repeat::AsWritten, &music),
            rate,
        );
        if tick % 60 == 30 {
            mixer.play(&sound, side(1.0));
        }
    }
    let heard = onsets(&stereo, 0);
    let nearest = |game: f64| {
        heard
            .iter()
            .map(|music| music - game)
            .min_by(|a, b| a.abs().total_cmp(&b.abs()))
    };
    onsets(&stereo, 1).into_iter().filter_map(nearest).collect()
}

#[track_caller]
fn assert_together(lateness: &[f64], count: usize) {
    assert_eq!(lateness.len(), count);
    assert!(
        lateness.iter().all(|late| late.abs() < 0.02),
        "{lateness:?}"
    );
}

#[test]
fn it_stays_with_a_game_whose_clock_drifts_and_jitters_for_ten_minutes() {
    // Left alone, these would end 0.9 seconds apart.
    for drift in [0.9985, 1.0015] {
        let jitter = |tick: u32| f64::from(tick * 7919 % 6) / 1000.0;
        assert_together(
            &lateness(36_000, 512, 1.0, |tick| {
                f64::from(tick) * TICK * drift + jitter(tick)
            }),
            600,
        );
    }
}

#[test]
fn it_follows_slow_motion_a_stall_and_a_machine_that_cannot_keep_up() {
    assert_together(
        &lateness(300, 128, 0.5, |tick| f64::from(tick) * TICK * 2.0),
        5,
    );
    let stalled = |tick| f64::from(tick) * TICK + if tick > 100 { 0.3 } else { 0.0 };
    assert_together(&lateness(600, 512, 1.0, stalled), 10);
    assert_together(
        &lateness(1200, 128, 1.0, |tick| f64::from(tick) * TICK * 1.25)[3..],
        17,
    );
}

#[test]
fn slow_motion_keeps_the_pitch() {
    for sound in [
        sine(440.0, 44_100, 2.0),
        solo("instrument: Sine, gate: 1, sustain: 1", "a:1"),
    ] {
        let level = amplitude(span(&sound.render(), 0.2, 0.3), 440.0);
        let mut mixer = Mixer::new();
        let mut stereo = Vec::new();
        for tick in 0..100 {
            mixer.declare(
                &at(
                    f64::from(tick) * TICK,
                    Repeat::AsWritten,
                    &[held("a", &sound)],
                ),
                0.5,
            );
            stereo.extend(run(&mut mixer, 2.0 * TICK));
        }
        for from in [0.5, 1.5, 3.0] {
            assert_near(
                amplitude(span(&stereo, from, from + 0.1), 440.0) / level,
                1.0,
                0.05,
            );
        }
    }
}

#[test]
fn with_steady_clocks_no_sample_is_changed() {
    let sound = sine(440.0, 48_000, 1.0);
    let mut mixer = Mixer::new();
    let mut stereo = Vec::new();
    for tick in 0..60 {
        mixer.declare(
            &at(
                f64::from(tick) * TICK,
                Repeat::AsWritten,
                &[held("a", &sound)],
            ),
            1.0,
        );
        stereo.extend(run(&mut mixer, TICK));
    }
    assert!(span(&stereo[160..], 0.1, 0.9) == span(&sound.render(), 0.1, 0.9));
}

#[test]
fn a_jump_is_made_at_once_and_with_no_click() {
    let music = [held("a", &solo("instrument: Sine, gate: 1", "a2:2 e3"))];
    let mut mixer = Mixer::new();
    let mut stereo = Vec::new();
    for tick in (80..110).chain(10..40) {
        mixer.declare(&at(f64::from(tick) * TICK, Repeat::AsWritten, &music), 1.0);
        stereo.extend(run(&mut mixer, TICK));
    }
    for (from, heard, gone) in [(0.2, 164.8, 110.0), (0.55, 110.0, 164.8)] {
        let part = span(&stereo, from, from + 0.25);
        assert!(amplitude(part, heard) > 0.05 && amplitude(part, gone) < 0.002);
    }
    assert!(click(&stereo) < 0.002);
}

#[test]
fn a_stem_that_joins_late_is_in_step_to_the_sample() {
    let tone = |level: f64| {
        let sample =
            |at: u32| ((f64::from(at) * std::f64::consts::TAU / 48.0).sin() * level).round() as i16;
        let data = Vec::from_iter((0..RATE).flat_map(|at| sample(at).to_le_bytes()));
        try_load("a.wav", wav(1, 1, RATE, 16, &data)).unwrap()
    };
    // The two cancel only if they are.
    let parts = [held("a", &tone(9000.0)), held("b", &tone(-9000.0))];
    let mut mixer = Mixer::new();
    let mut stereo = Vec::new();
    for tick in 0..120 {
        let count = if (37..90).contains(&tick) { 2 } else { 1 };
        mixer.declare(
            &at(f64::from(tick) * TICK, Repeat::AsWritten, &parts[..count]),
            1.0,
        );
        stereo.extend(run(&mut mixer, 801.0 / f64::from(RATE)));
    }
    let levels =
        [(0.3, 0.6), (0.7, 1.4), (1.6, 1.9)].map(|(from, to)| peak(span(&stereo, from, to)));
    assert!(
        levels[0] > 0.25 && levels[1] < 0.02 && levels[2] > 0.25,
        "{levels:?}"
    );
}

#[test]
fn a_recording_has_an_intro_and_a_loop_from_its_file_or_from_the_call() {
    let mut file = wav(1, 1, 1000, 8, &[[160; 100], [192; 100], [96; 100]].concat());
    let sampler = [0u32, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 100, 199, 0, 0]
        .map(u32::to_le_bytes)
        .concat();
    file.extend([&b"smpl"[..], &60u32.to_le_bytes(), &sampler].concat());
    let length = file.len() as u32 - 8;
    file[4..8].copy_from_slice(&length.to_le_bytes());
    let music = [held("a", &try_load("a.wav", file).unwrap())];
    for (repeat, expected) in [
        (Repeat::AsWritten, [0.25, 0.5, 0.5, 0.5, 0.5]),
        (
            Repeat::Between(0.1, f64::INFINITY),
            [0.25, 0.5, -0.25, 0.5, -0.25],
        ),
        (Repeat::Never, [0.25, 0.5, -0.25, 0.0, 0.0]),
    ] {
        let mut mixer = Mixer::new();
        mixer.declare(&at(0.0, repeat, &music), 1.0);
        let stereo = run(&mut mixer, 0.5);
        for (part, level) in (0..).zip(expected) {
            assert_near(
                stereo[2 * frames(0.05 + 0.1 * f64::from(part))].into(),
                level,
                0.01,
            );
        }
    }
}

#[test]
fn a_bus_muffles_or_rings_only_its_own_sounds() {
    let mut mixer = Mixer::new();
    let mut soundscape = at(
        0.0,
        Repeat::AsWritten,
        &[held("a", &sine(4000.0, 48_000, 1.0))],
    );
    soundscape.loops = vec![held("b", &sine(3000.0, 48_000, 1.0))];
    soundscape.loops[0].mix.volume = 0.5;
    soundscape.music_bus.low_pass = 400.0;
    mixer.declare(&soundscape, 1.0);
    let stereo = run(&mut mixer, 0.5);
    // Two poles take off 40 dB in a decade.
    assert_near(amplitude(span(&stereo, 0.2, 0.5), 4000.0), 0.005, 0.001);
    assert_near(amplitude(span(&stereo, 0.2, 0.5), 3000.0), 0.25, 0.001);

    let tail = |effects_bus| {
        let mut mixer = Mixer::new();
        mixer.declare(
            &Soundscape {
                effects_bus,
                ..Soundscape::default()
            },
            1.0,
        );
        mixer.play(&sine(700.0, 48_000, 0.1), Mix::default());
        peak(span(&run(&mut mixer, 0.6), 0.4, 0.6))
    };
    assert_eq!(tail(BusSettings::default()), 0.0);
    assert!(
        tail(BusSettings {
            reverb: 0.5,
            ..BusSettings::default()
        }) > 0.005
    );
}
