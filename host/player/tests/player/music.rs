//! The rhythm example's rendered sound, through everything that moves a game in time.

#[path = "../../../../examples/rhythm/src/lib.rs"]
mod rhythm;

use crate::host::Host;
use crate::runtime::game_with_files;
use crate::storage::MemoryStorage;
use jamjack_player::game::Game;
use jamjack_sound::RATE;

/// The example's own metronome is on the right. In place of its song, this has a blip on the left for each beat.
fn game() -> Game {
    let song = r#"(tempo: 133, reverb: 0, patterns: {"a": {"t": "(a5:32 r:8+16+32)*4"}},
        tracks: {"t": (instrument: Sine, pan: -1, attack: 0, release: 0.005)})"#;
    let metronome = include_str!("../../../../examples/rhythm/assets/metronome.sfx.ron");
    game_with_files::<rhythm::Band>(
        "rhythm",
        &[("groove.song.ron", song), ("metronome.sfx.ron", metronome)],
    )
}

fn onsets(stereo: &[f32], side: usize) -> Vec<f64> {
    let loud = stereo
        .iter()
        .skip(side)
        .step_by(2)
        .zip(0..)
        .filter(|(sample, _)| sample.abs() > 0.03);
    let mut last = 0.0;
    loud.map(|(_, frame)| f64::from(frame) / f64::from(RATE))
        .filter(|&at| at - std::mem::replace(&mut last, at) > 0.15)
        .collect()
}

/// Plays on, and checks that each of the game's beats is heard with one of the song's.
#[track_caller]
fn assert_on_the_beat(host: &mut Host, ticks: u32, beats: usize) {
    host.heard = Some(Vec::new());
    (0..ticks).for_each(|_| host.frame(1));
    let heard = host.heard.replace(Vec::new()).unwrap();
    let [song, game] = [0, 1].map(|side| onsets(&heard, side));
    let inner = Vec::from_iter(
        game.into_iter()
            .filter(|at| (0.2..f64::from(ticks) / 60.0 - 0.1).contains(at)),
    );
    assert!(inner.len().abs_diff(beats) <= 1, "{inner:?}");
    assert!(
        inner
            .iter()
            .all(|beat| song.iter().any(|blip| (blip - beat).abs() < 0.02)),
        "{inner:?} {song:?}"
    );
}

fn counted_in(disk: &MemoryStorage) -> Host {
    let mut host = Host::play(disk, game());
    host.heard = Some(Vec::new());
    (0..130).for_each(|_| host.frame(1));
    host
}

#[test]
fn it_stays_on_the_beat_across_a_rewind_a_pause_slow_motion_and_continue() {
    let disk = MemoryStorage::default();
    let mut host = counted_in(&disk);
    assert_on_the_beat(&mut host, 300, 10);

    host.set_key("F4", true);
    (0..41).for_each(|_| host.frame(1));
    host.set_key("F4", false);
    assert_on_the_beat(&mut host, 200, 7);

    host.keys("Escape").wait(20).keys("Return");
    assert_on_the_beat(&mut host, 200, 7);

    assert_on_the_beat(host.keys("F9"), 400, 7);
    assert_on_the_beat(host.keys("F9 F9 F9"), 200, 7);

    host.quit().unwrap();
    drop(host);
    assert_on_the_beat(&mut Host::play(&disk, game()), 250, 7);
}

#[test]
fn a_restart_starts_the_song_over() {
    let mut host = counted_in(&MemoryStorage::default());
    host.wait(100).keys("F5 Right Return").wait(6);
    host.heard = Some(Vec::new());
    (0..130).for_each(|_| host.frame(1));
    let first = onsets(host.heard.as_ref().unwrap(), 0)[0];
    assert!((1.8..2.0).contains(&first), "{first}");
    assert_on_the_beat(&mut host, 200, 7);
}
