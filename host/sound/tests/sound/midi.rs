//! Standard MIDI files.

use crate::listen::*;

const MIDDLE_C: f64 = 261.63;
const END: &[u8] = &[0, 0xff, 0x2f, 0];

/// With 96 ticks to a beat, which is half a second until the tempo is set.
pub fn midi(tracks: &[&[u8]]) -> Vec<u8> {
    let mut file = b"MThd\0\0\0\x06\0\x01\0\x01\0\x60".to_vec();
    file[11] = tracks.len() as u8;
    for events in tracks {
        let size = (events.len() + END.len()) as u32;
        file.extend([&b"MTrk"[..], &size.to_be_bytes(), events, END].concat());
    }
    file
}

/// A whistle on the left and a drum on the right, with a beat of one second from the second on.
#[rustfmt::skip]
pub fn duet() -> Vec<u8> {
    midi(&[
        &[0, 0xf0, 2, 0x7e, 0xf7,  96, 0xff, 0x51, 3, 0x0f, 0x42, 0x40],
        &[0, 0xc0, 78,  0, 0xb0, 10, 0,  96, 0x90, 69, 100,  48, 69, 0,  48, 0xe0, 0, 64],
        &[0, 0xb9, 10, 127,  0x81, 0x10, 0x99, 38, 100],
    ])
}

#[test]
fn a_note_plays_at_its_pitch() {
    let file = midi(&[&[0, 0x90, 60, 100, 96, 0x80, 60, 0]]);
    let stereo = try_load("a.mid", file).unwrap().render();
    assert_eq!(stereo.len(), 2 * frames(0.5));
    let level = amplitude(&stereo, MIDDLE_C);
    assert!(level > 0.01);
    assert!(level > 10.0 * amplitude(&stereo, MIDDLE_C * 1.06));
}

#[test]
fn tracks_share_a_tempo_and_keep_their_sides() {
    let stereo = try_load("a.midi", duet()).unwrap().render();
    assert_eq!(stereo.len(), 2 * frames(1.5));
    assert_near(onsets(&stereo, 0)[0], 0.5, 0.01);
    let whistle = span(&stereo, 0.55, 0.95);
    assert!(amplitude(whistle, 440.0) > 2.0 * amplitude(&whistle[1..], 440.0));
    let treble = |from: f64| click(&span(&stereo, from, from + 0.05)[1..]);
    assert!(treble(1.0) > 10.0 * treble(0.9));
}

#[test]
fn the_pedal_holds_a_note() {
    let late_level = |pedal: u8| {
        let events = [0, 0xb0, 64, pedal, 0, 0x90, 60, 100, 9, 60, 0, 127, 61, 0];
        let stereo = try_load("a.mid", midi(&[&events])).unwrap().render();
        decibels(span(&stereo, 0.6, 0.7))
    };
    assert!(late_level(127) > late_level(0) + 6.0);
}

#[test]
fn every_channel_may_use_every_instrument() {
    let note = |step: u8| [4, 0xc0 | (step % 16), step, 0, 0x90 | (step % 16), 60, 50];
    let events = Vec::from_iter((0..128).flat_map(note));
    try_load("a.mid", midi(&[&events])).unwrap();
}

#[test]
fn wrong_sizes_and_counts_are_not_believed() {
    let mut file = duet();
    file[11] = 1;
    file[21] = 200;
    let render = |file| try_load("a.mid", file).unwrap().render();
    assert!(render(file) == render(duet()));
}

#[test]
fn a_damaged_or_endless_file_is_refused() {
    let file = duet();
    assert_refused("a.mid", &file[..file.len() - 5], "track 3 is damaged");
    assert_refused("a.mid", "text", "no header");
    let endless = midi(&[&[0xff, 0xff, 0xff, 0x7f, 0x90, 60, 100]]);
    assert_refused("a.mid", endless, "15 minutes");
}
