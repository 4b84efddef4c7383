//! Long recordings, which are decoded a chunk at a time.

use crate::listen::*;
use jamjack_abi::music::Place;
use jamjack_assets::Folder;
use jamjack_sound::{Mixer, Music, Sound, Soundscape, load, load_chunk};
use std::sync::Arc;

/// The first two were encoded by ffmpeg from `sox -D -n -r 16000 -c1 -b16 in.wav synth 70 sine 100-900 vol 0.5`.
/// The Ogg's tags loop it from 30 seconds to 40.
fn folder() -> Folder {
    let ramp = Vec::from_iter((0..70 * 16_000u32).map(|at| (at % 251) as u8));
    let files = [
        ("a.ogg", include_bytes!("fixtures/long.ogg").into()),
        ("b.mp3", include_bytes!("fixtures/long.mp3").into()),
        ("c.wav", wav(1, 1, 16_000, 8, &ramp)),
    ];
    Folder::in_memory(files.map(|(file, bytes)| (file.into(), bytes)).into())
}

#[test]
fn a_long_file_has_its_true_length_and_keeps_little() {
    for name in ["a", "b", "c"] {
        let folder = folder();
        let sound = Sound::from_bytes(&load(&folder, name).unwrap().to_bytes()).unwrap();
        assert!(sound.memory() <= 64 << 10, "{name}");
        let whole = sound
            .complete(|number| load_chunk(&folder, name, number))
            .unwrap();
        assert_eq!(whole.memory(), 2 * 70 * 16_000, "{name}");
    }
}

#[test]
fn a_chunk_is_the_same_whether_it_is_sought_or_read_up_to() {
    for name in ["a", "b", "c"] {
        let in_order = folder();
        let chunks =
            Vec::from_iter((0..69).map(|number| load_chunk(&in_order, name, number).unwrap()));
        for number in [68, 1, 2, 33, 67, 7] {
            assert!(
                load_chunk(&folder(), name, number).unwrap() == chunks[number],
                "{name} {number}"
            );
        }
    }
}

#[test]
fn a_file_that_was_cut_short_ends_where_it_does() {
    let mut file = wav(1, 1, 16_000, 8, &vec![200; 2_000_000]);
    file.truncate(44 + 1_200_000);
    let folder = Folder::in_memory([("a.wav".into(), file)].into());
    let whole = load(&folder, "a")
        .unwrap()
        .complete(|number| load_chunk(&folder, "a", number));
    assert!(whole.unwrap().memory().abs_diff(2 * 1_200_000) < 4096);
}

#[test]
fn a_stream_goes_round_its_tagged_loop_from_a_few_chunks() {
    let folder = folder();
    let sound = Arc::new(load(&folder, "a").unwrap());
    let whole = Arc::new(
        load(&folder, "a")
            .unwrap()
            .complete(|number| load_chunk(&folder, "a", number))
            .unwrap(),
    );
    let play = |sound, seconds| {
        let mut mixer = Mixer::new();
        let music = Music {
            place: Some(Place {
                seconds,
                ..Place::default()
            }),
            ..Music::of(held("a", sound), 0.0)
        };
        mixer.declare(
            &Soundscape {
                music: Some(music),
                ..Soundscape::default()
            },
            1.0,
        );
        let mut stereo = Vec::new();
        for _ in 0..40 {
            let missing = mixer.missing_chunks();
            assert!(missing.len() <= 3);
            for chunk in missing {
                let samples = load_chunk(&folder, "a", chunk.number).unwrap();
                mixer.supply(chunk, &samples);
            }
            stereo.extend(run(&mut mixer, 0.1));
        }
        stereo
    };
    let streamed = play(&sound, 38.0);
    assert!(streamed == play(&whole, 38.0));
    let again = span(&streamed, 2.5, 3.5);
    let first = span(&play(&whole, 30.0), 0.5, 1.5).to_vec();
    assert!(peak(again) > 0.4 && again.iter().zip(first).all(|(a, b)| (a - b).abs() < 0.001));
}
