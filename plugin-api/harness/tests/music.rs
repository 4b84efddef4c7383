//! The music's place, as a game sees it.

mod stage;

use jamjack_harness::{CountingAllocator, Harness};
use stage::{Stage, UPDATE, stage};
use tempfile::TempDir;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// A bar of `waltz` lasts 180 / 133 seconds, which is 81.2 ticks. One of `march` lasts 120.
fn band() -> (Harness<Stage>, TempDir) {
    stage(&[
        ("waltz.song.ron", br#"(tempo: 133, time: "3/4", tracks: {"t": ()}, patterns: {"a": {"t": "c d e | f g a"}})"#),
        ("march.song.ron", br#"(tracks: {"t": ()}, patterns: {"a": {"t": "c d e f"}})"#),
    ])
}

#[test]
fn each_beat_has_the_one_tick_that_is_nearest_to_it() {
    UPDATE.set(|tick, noted| {
        tick.sound.music("waltz");
        noted.extend(tick.sound.is_on_beat().then_some(tick.count()));
        assert_eq!(
            tick.sound.is_on_bar(),
            tick.sound.is_on_beat() && noted.len() % 3 == 1
        );
    });
    let (mut run, _project) = band();
    run.step(100)
        .assert_no_allocation(|run| _ = run.step(17_900));
    let is_nearest =
        |(&tick, beat): (&u64, u32)| (tick as f64 - f64::from(beat) * 3600.0 / 133.0).abs() < 0.56;
    assert!(run.game().0.len() == 665 && run.game().0.iter().zip(0..).all(is_nearest));
    assert!((run.tick().sound.beat() - 17_999.0 * 133.0 / 3600.0).abs() < 0.01);
}

#[test]
fn no_beat_is_missed_or_doubled_while_the_pitch_changes() {
    UPDATE.set(|tick, noted| {
        let pitch = 0.2 + (tick.count() * 7 % 11) as f32 * 0.3;
        tick.sound.music("jump").tempo(200.0, 4, 0.0).pitch(pitch);
        noted.extend(
            tick.sound
                .is_on_beat()
                .then_some(tick.sound.beat().round() as u64),
        );
    });
    let (mut run, _project) = band();
    let noted = &run.step(2000).game().0;
    assert!(noted.len() > 150 && noted.iter().copied().eq(0..noted.len() as u64));
}

#[test]
fn the_place_is_part_of_the_state() {
    UPDATE.set(|tick, _| _ = tick.sound.music("march").start_at(10.0));
    let (mut run, _project) = band();
    let earlier = run.step(31).snapshot();
    assert_eq!(run.step(60).tick().sound.music_time(), 11.5);
    run.restore(&earlier);
    assert_eq!(
        (run.tick().sound.music_time(), run.tick().sound.bar()),
        (10.5, 5.25)
    );

    let sound = &mut run.edit().1.sound;
    sound.music("waltz").in_step();
    assert_eq!(sound.music_time(), 10.5);
    sound.music("waltz").restart();
    assert_eq!(sound.music_time(), 0.0);
    sound.stop_music();
    sound.music("waltz").start_at(-1.0);
    assert_eq!(sound.music_time(), -1.0);
}

#[test]
fn a_change_and_a_stem_wait_for_the_bar_line() {
    UPDATE.set(|tick, noted| {
        tick.sound
            .music(if tick.count() < 100 { "waltz" } else { "march" })
            .at_next_bar();
        if tick.count() >= 10 {
            tick.sound.stem("hit").at_next_bar();
        }
        noted.extend(tick.sound.is_on_bar().then_some(tick.count()));
    });
    let (mut run, _project) = band();
    assert!(!run.step(81).played("hit") && run.step(1).played("hit"));
    assert_eq!(run.step(80).music().as_deref(), Some("waltz"));
    assert_eq!(run.step(1).music().as_deref(), Some("march"));
    // The line is 0.4 of a tick off, and the march begins exactly on it.
    assert!((run.tick().sound.music_time() - (162.0 / 60.0 - 360.0 / 133.0)).abs() < 1e-4);
    run.assert_fork_agrees(|run| _ = run.step(130));
    assert_eq!(run.game().0[..4], [0, 81, 162, 282]);
}

#[test]
#[should_panic(expected = "the music \"jump\" has no beats to count; give it a .tempo")]
fn counting_the_beats_of_a_recording_with_no_tempo_is_reported() {
    UPDATE.set(|tick, _| {
        tick.sound.music("jump");
        tick.sound.beat();
    });
    band().0.step(1);
}
