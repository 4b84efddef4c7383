//! WAV files whose headers are unusual, or a little wrong.

use crate::files::ENCODED;
use crate::listen::*;

const RIFF_SIZE: usize = 4;
const FORMAT_SIZE: usize = 16;
const BLOCK_ALIGN: usize = 32;
const DATA_CHUNK: usize = 36;
const DATA_SIZE: usize = 40;
const SAMPLES: [i16; 4] = [1000, -2000, 3000, -4000];

fn plain() -> Vec<u8> {
    let data = SAMPLES.map(i16::to_le_bytes);
    wav(1, 1, 8000, 16, data.as_flattened())
}

fn with_number(at: usize, number: u32) -> Vec<u8> {
    let mut file = plain();
    file[at..][..4].copy_from_slice(&number.to_le_bytes());
    file
}

#[test]
fn wrong_sizes_lose_nothing() {
    let wrong = [
        (RIFF_SIZE, 0),
        (RIFF_SIZE, 36),
        (RIFF_SIZE, 52),
        (RIFF_SIZE, u32::MAX),
        (FORMAT_SIZE, 18),
        (BLOCK_ALIGN, 16 << 16 | 7),
        (DATA_SIZE, 0),
        (DATA_SIZE, 44),
        (DATA_SIZE, u32::MAX),
    ];
    for (at, number) in wrong {
        let file = with_number(at, number);
        assert_eq!(recorded("a.wav", file), [SAMPLES], "{number} at {at}");
    }
}

#[test]
fn a_format_chunk_may_be_of_any_length() {
    for extra in [2, 4, 10, 200] {
        let mut file = with_number(FORMAT_SIZE, 16 + extra as u32);
        file.splice(DATA_CHUNK..DATA_CHUNK, vec![0; extra]);
        assert_eq!(recorded("a.wav", file), [SAMPLES]);
    }
}

#[test]
fn other_chunks_are_passed_over_however_they_are_padded() {
    let chunks: [&[u8]; 4] = [
        b"LIST\x03\0\0\0abc\0",
        b"LIST\x03\0\0\0abc",
        b"LIST\x01\0\0\0abcd",
        b"LIST\xff\0\0\0abcd",
    ];
    for chunk in chunks {
        for at in [12, DATA_CHUNK, plain().len()] {
            let mut file = plain();
            file.splice(at..at, chunk.iter().copied());
            assert_eq!(recorded("a.wav", file), [SAMPLES], "{chunk:?} at {at}");
        }
    }
}

#[test]
fn an_empty_file_is_silent_and_one_with_no_data_is_refused() {
    let empty = [&wav(1, 1, 8000, 16, &[])[..], b"LIST\x04\0\0\0INFO"].concat();
    assert_eq!(recorded("a.wav", empty), [[0; 0]]);
    assert_refused("a.wav", &plain()[..DATA_CHUNK], "no data chunk");
}

#[test]
fn companded_samples_expand() {
    let a_law = wav(6, 1, 8000, 8, &[0xd5, 0x55, 0xaa, 0x2a]);
    assert_eq!(recorded("a.wav", a_law), [[8, -8, 32256, -32256]]);
    let mu_law = wav(7, 1, 8000, 8, &[0xff, 0xfe, 0x80, 0]);
    assert_eq!(recorded("a.wav", mu_law), [[0, 8, 32124, -32124]]);
}

#[test]
fn the_last_adpcm_block_may_be_short() {
    for (file, bytes) in &ENCODED[3..] {
        let whole = recorded(file, bytes);
        let short = recorded(file, &bytes[..bytes.len() - 16]);
        assert!(short[1] == whole[1][..whole[1].len() - 16], "{file}");
    }
}

#[test]
fn a_wav_may_hold_an_mp3() {
    let (file, mp3) = ENCODED[2];
    assert!(recorded("a.wav", wav(0x55, 2, 22_050, 0, mp3)) == recorded(file, mp3));
}
