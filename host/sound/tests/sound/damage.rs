//! Compressed files with tags, wrong counts and bad frames.

use crate::files::{ENCODED, OTHERS};
use crate::listen::*;

const LONG_OGG: &[u8] = include_bytes!("fixtures/long.ogg");

/// Tags of each kind, which hold what looks like audio where they can.
pub fn tags() -> [Vec<u8>; 4] {
    let art = &OTHERS[3].1[..0x400];
    let ape_edge = |flags: u32| {
        let fields = [2000, 0x420, 1, flags, 0, 0].map(u32::to_le_bytes);
        [&b"APETAGEX"[..], fields.as_flattened()].concat()
    };
    [
        [&b"ID3\x03\0\0\0\0\x08\0"[..], art].concat(),
        [&b"TAG"[..], &[0xff; 125]].concat(),
        [&ape_edge(0xa000_0000), art, &ape_edge(0x8000_0000)].concat(),
        [vec![b'x'; 0x400], ape_edge(0)].concat(),
    ]
}

/// Where each frame starts, at 48 kbit/s and 44.1 kHz.
fn mp3_frames(bytes: &[u8]) -> Vec<usize> {
    let next = |&at: &usize| Some(at + 156 + usize::from(bytes[at + 2] >> 1 & 1));
    let within = |at: &usize| next(at).filter(|&at| at < bytes.len());
    std::iter::successors(Some(0), within).collect()
}

#[test]
fn tags_at_either_end_change_nothing() {
    for (file, bytes) in ENCODED {
        let plain = recorded(file, bytes);
        for tag in tags() {
            let tagged = [&tag, &tag, bytes, &tag].concat();
            assert!(recorded(file, tagged) == plain, "{file} {:?}", &tag[..3]);
        }
    }
}

#[test]
fn a_wrong_count_of_frames_loses_nothing() {
    let (file, bytes) = ENCODED[2];
    let count = [places(bytes, b"Info"), places(bytes, b"Xing")].concat()[0] + 8;
    let plain = recorded(file, bytes);
    for wrong in [0, 2, u32::MAX] {
        let mut changed = bytes.to_vec();
        changed[count..][..4].copy_from_slice(&wrong.to_be_bytes());
        assert!(recorded(file, changed)[0].starts_with(&plain[0]), "{wrong}");
    }

    let (file, bytes) = ENCODED[0];
    for wrong in [0, 1, 0xff] {
        let mut changed = bytes.to_vec();
        // The sizes of blocks and frames, and the count of samples.
        changed[8..18].fill(wrong);
        changed[22..26].fill(wrong);
        assert!(recorded(file, changed) == recorded(file, bytes), "{wrong}");
    }
}

#[test]
fn an_mp3_goes_on_after_a_bad_frame() {
    let (file, bytes) = OTHERS[3];
    let plain = &recorded(file, bytes)[0];
    let frame = mp3_frames(bytes)[5];
    for (damage, lost) in [(0..4, 1152), (4..40, 0)] {
        let mut changed = bytes.to_vec();
        changed[frame..][damage].fill(0xff);
        let samples = &recorded(file, changed)[0];
        assert_eq!(samples.len(), plain.len() - lost);
        assert!(samples.starts_with(&plain[..5000]));
        assert!(samples.ends_with(&plain[plain.len() - 8000..]));
    }
}

#[test]
fn a_bad_flac_frame_is_silent() {
    let (file, bytes) = ENCODED[0];
    let plain = &recorded(file, bytes)[0];
    let mut changed = bytes.to_vec();
    changed[1000] ^= 1;
    let samples = &recorded(file, changed)[0];
    assert!(samples[..4096] == [0; 4096]);
    assert!(samples[4096..] == plain[4096..]);
}

#[test]
fn an_ogg_goes_on_after_a_bad_page() {
    let pages = places(LONG_OGG, b"OggS");
    let start = &LONG_OGG[..pages[8]];
    let plain = &recorded("a.ogg", start)[0];
    let mut changed = start.to_vec();
    changed[pages[4] + 100] ^= 1;
    let samples = &recorded("a.ogg", changed)[0];
    assert!((15_000..17_000).contains(&(plain.len() - samples.len())));
    assert!(samples.ends_with(&plain[plain.len() - 30_000..]));
}

#[test]
fn a_file_with_nothing_left_to_play_is_refused() {
    let (file, bytes) = ENCODED[0];
    assert_refused(file, &bytes[..100], "it holds no audio");
    let (file, bytes) = OTHERS[3];
    let mut changed = bytes.to_vec();
    for frame in mp3_frames(bytes) {
        changed[frame + 4..][..17].fill(0xfe);
    }
    assert_refused(file, changed, "most of it cannot be decoded");
}

#[test]
fn vast_vorbis_codebooks_are_not_built() {
    let first = &ENCODED[1].1[28..58];
    // One codebook of 2^24 - 1 entries, each of 65,535 values.
    let setup = b"\x05vorbis\0BCV\xff\xff\xff\xff\xff\xef\xff\xff\x7f\0\0\0\0\0\0\0\0\0\0";
    let file = [ogg_page(2, 0, first), ogg_page(0, 1, setup)].concat();
    assert_refused("a.ogg", file, "its header is damaged");
}
