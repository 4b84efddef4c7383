//! Files that were made by putting others end to end.

use crate::damage::tags;
use crate::files::{ENCODED, OTHERS};
use crate::listen::*;
use jamjack_sound::load_chunk;

#[test]
fn joined_files_play_one_after_the_other_with_no_gap() {
    for (file, bytes) in ENCODED.iter().chain(&OTHERS[..3]) {
        let once = recorded(file, bytes);
        let twice = Vec::from_iter(once.iter().map(|samples| samples.repeat(2)));
        for between in tags().into_iter().take(3).chain([Vec::new()]) {
            let joined = [bytes, &between[..], bytes].concat();
            assert!(recorded(file, joined) == twice, "{file} {}", between.len());
        }
    }
}

#[test]
fn the_rate_the_channels_and_the_codec_may_change() {
    let surround_flac: &[u8] = include_bytes!("fixtures/surround.flac");
    let pairs = [
        (ENCODED[0], surround_flac),
        (ENCODED[1], OTHERS[0].1),
        (ENCODED[2], OTHERS[3].1),
        (ENCODED[3], OTHERS[2].1),
    ];
    for ((file, first), second) in pairs {
        let apart = [first, second].map(|bytes| load_whole(file, bytes).render());
        let joined = load_whole(file, [first, second].concat()).render();
        assert!(joined.len().abs_diff(apart.concat().len()) <= 8, "{file}");
        let pairs = joined.iter().zip(apart.concat());
        let error = Vec::from_iter(pairs.map(|(a, b)| a - b));
        assert!(decibels(&error) < -30.0, "{file}: {}", decibels(&error));
    }
}

#[test]
fn a_long_joined_file_is_the_same_whether_it_is_sought_or_read_up_to() {
    let long_ogg: &[u8] = include_bytes!("fixtures/long.ogg");
    let long_mp3: &[u8] = include_bytes!("fixtures/long.mp3");
    for ((file, short), long) in [(ENCODED[1], long_ogg), (ENCODED[2], long_mp3)] {
        let joined = [short, long, short].concat();
        let in_order = folder_of(file, &joined);
        let sound = jamjack_sound::load(&in_order, file).unwrap();
        // 70.4 seconds at 22,050 Hz.
        assert_eq!(sound.streamed_chunks(), 1..95);
        for last in [3, 50, 94] {
            let in_turn = (last - 3..=last).map(|number| load_chunk(&in_order, file, number));
            let sought = load_chunk(&folder_of(file, &joined), file, last).unwrap();
            assert!(sought.iter().any(|&byte| byte != 0));
            assert!(Vec::from_iter(in_turn)[3] == Ok(sought), "{file} {last}");
        }
    }
}

#[test]
fn a_link_that_has_lost_its_header_is_not_passed_over() {
    let file = [ENCODED[1].1, &ogg_page(0, 1, b"\x03vorbis")].concat();
    assert_refused("a.ogg", file, "lost its header");
}
