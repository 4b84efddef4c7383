//! Tracker modules.

use crate::listen::*;
use jamjack_sound::{Mixer, load, load_chunk};
use std::sync::Arc;

/// At the usual speed and tempo.
const ROW_SECONDS: f64 = 0.12;
/// The pitch of [`NOTE`], and of [`OCTAVE_UP`] halved.
const HERTZ: f64 = 259.0;
const NOTE: [u8; 4] = [0x01, 0xac, 0x10, 0];
const OCTAVE_UP: [u8; 4] = [0, 0xd6, 0x10, 0];
const BREAK: [u8; 4] = [0, 0, 0x0d, 0];
const JUMP_TO_SECOND: [u8; 4] = [0, 0, 0x0b, 1];

/// A four-channel MOD with a square wave. Each pattern has cells in its first channel, at the given rows.
pub fn module(patterns: &[&[(usize, [u8; 4])]]) -> Vec<u8> {
    let mut file = vec![0; 1080];
    // The first sample's length, tuning, volume and loop.
    file[42..50].copy_from_slice(&[0, 16, 0, 64, 0, 0, 0, 16]);
    file[950] = patterns.len() as u8;
    file.extend(b"M.K.");
    for (number, cells) in patterns.iter().enumerate() {
        file[952 + number] = number as u8;
        let mut rows = [[[0; 4]; 4]; 64];
        for &(row, cell) in *cells {
            rows[row][0] = cell;
        }
        file.extend(rows.as_flattened().as_flattened());
    }
    file.extend([[64; 16], [192; 16]].as_flattened());
    file
}

#[test]
fn a_module_plays_once_and_then_goes_round_its_own_loop() {
    let first = [(0, NOTE), (3, BREAK)];
    let second = [(0, OCTAVE_UP), (1, JUMP_TO_SECOND)];
    let sound = Arc::new(load_whole("a.mod", module(&[&first, &second])));
    assert_eq!(sound.render().len(), 2 * frames(6.0 * ROW_SECONDS));
    let mut mixer = Mixer::new();
    mixer.set_music(Some(&held("a", &sound)), 0.0);
    let stereo = run(&mut mixer, 1.2);
    assert!(amplitude(span(&stereo, 0.1, 0.4), HERTZ) > 0.1);
    assert!(amplitude(span(&stereo, 0.75, 0.95), 2.0 * HERTZ) > 0.1);
    assert!(amplitude(span(&stereo, 0.75, 0.95), HERTZ) < 0.01);
}

#[test]
fn a_long_module_is_streamed_and_can_be_sought_in() {
    let file = module(&[&[(0, NOTE)], &[(0, OCTAVE_UP)]]);
    let in_order = folder_of("a.mod", &file);
    let chunks = load(&in_order, "a").unwrap().streamed_chunks();
    assert_eq!(chunks, 1..45);
    let read = Vec::from_iter((0..25).map(|number| load_chunk(&in_order, "a", number).unwrap()));
    // The first is near enough to the start, and the other to a new note, to be exact.
    for number in [2, 24] {
        let sought = load_chunk(&folder_of("a.mod", &file), "a", number);
        assert!(sought.unwrap() == read[number], "{number}");
    }
}

#[test]
fn what_is_no_module_is_refused() {
    assert_refused("go.mod", "module example\n".repeat(200), "it is no MOD");
    assert_refused("a.xm", "Extended Module: ", "ffmpeg -i");
}

#[test]
fn a_tiny_module_may_not_claim_vast_patterns() {
    let mut file = [&b"IMPM"[..], &[0; 400]].concat();
    // One pattern, at byte 200, of 65,535 rows.
    file[38] = 1;
    file[192] = 200;
    file[202..204].fill(0xff);
    assert_refused("a.it", file, "a damaged or unusual module");
}
