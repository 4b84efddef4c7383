//! Decoding, resampling and writing audio files.

use crate::listen::*;
use jamjack_sound::{Mixer, WavWriter, write_wav};
use std::f64::consts::TAU;

/// Each was encoded by sox from `sox -D -n -r 22050 -c2 -b16 in.wav synth 0.2 sine 440 sine 660 vol 0.5`.
pub const ENCODED: [(&str, &[u8]); 5] = [
    ("tone.flac", include_bytes!("fixtures/tone.flac")),
    ("tone.ogg", include_bytes!("fixtures/tone.ogg")),
    ("tone.mp3", include_bytes!("fixtures/tone.mp3")),
    ("ima.wav", include_bytes!("fixtures/ima.wav")),
    ("ms.wav", include_bytes!("fixtures/ms.wav")),
];

/// The first two were encoded by ffmpeg from the same tones, and the GSM by sox from the left one at 8 kHz.
/// The MP3 is 220 cycles of 441 Hz from ffmpeg with `-write_xing 0`.
pub const OTHERS: [(&str, &[u8]); 4] = [
    ("tone.opus", include_bytes!("fixtures/tone.opus")),
    ("flac.oga", include_bytes!("fixtures/flac.oga")),
    ("gsm.wav", include_bytes!("fixtures/gsm.wav")),
    ("bare.mp3", include_bytes!("fixtures/bare.mp3")),
];

#[test]
fn compressed_files_keep_their_length_and_timing() {
    for (file, bytes) in ENCODED {
        let stereo = try_load(file, bytes).unwrap().render();
        // ADPCM comes in whole blocks, and its last one is padded.
        let padding = if file.ends_with("wav") { 0.05 } else { 0.0 };
        assert!(
            (2 * frames(0.2)..=2 * frames(0.2 + padding)).contains(&stereo.len()),
            "{file}"
        );
        let stereo = span(&stereo, 0.0, 0.2);
        let ideal = |at: usize| {
            0.5 * (TAU * [440.0, 660.0][at % 2] * (at / 2) as f64 / 48_000.0).sin() as f32
        };
        let error: Vec<f32> = stereo
            .iter()
            .enumerate()
            .map(|(at, sample)| sample - ideal(at))
            .collect();
        assert!(decibels(&error) < -36.0, "{file}: {}", decibels(&error));
    }
}

#[test]
fn every_sample_width_decodes_to_the_same_values() {
    let cases: [(u16, u16, Vec<u8>); 6] = [
        (1, 8, vec![0xc0, 0x60]),
        (1, 16, vec![0, 0x40, 0, 0xe0]),
        (1, 24, vec![0, 0, 0x40, 0, 0, 0xe0]),
        (1, 32, vec![0, 0, 0, 0x40, 0, 0, 0, 0xe0]),
        (3, 32, [0.5f32, -0.25].map(f32::to_le_bytes).concat()),
        (3, 64, [0.5f64, -0.25].map(f64::to_le_bytes).concat()),
    ];
    for (format, bits, data) in cases {
        assert_eq!(
            try_load("é b.WAV", wav(format, 2, 48_000, bits, &data))
                .unwrap()
                .render(),
            [0.5, -0.25]
        );
        assert_eq!(
            try_load("a.wav", wav(format, 1, 48_000, bits, &data))
                .unwrap()
                .render(),
            [0.5, 0.5, -0.25, -0.25]
        );
    }
}

#[test]
fn opus_and_flac_play_from_an_ogg_file() {
    for (file, bytes) in &OTHERS[..2] {
        let stereo = try_load(file, bytes).unwrap().render();
        assert_eq!(stereo.len(), 2 * frames(0.2), "{file}");
        let plain = try_load(ENCODED[0].0, ENCODED[0].1).unwrap().render();
        let error = Vec::from_iter(stereo.iter().zip(plain).map(|(a, b)| a - b));
        assert!(decibels(&error) < -30.0, "{file}: {}", decibels(&error));
    }
}

#[test]
fn gsm_decodes_to_the_reference_samples() {
    let (file, bytes) = OTHERS[2];
    let samples = &recorded(file, bytes)[0];
    assert_eq!(samples.len(), 1600);
    // As sox decodes it.
    assert_eq!(samples[1000..1006], [520, 6032, 10848, 14424, 16176, 16096]);
}

#[test]
fn a_file_is_told_by_its_bytes() {
    let (file, bytes) = ENCODED[1];
    assert!(recorded("a.mp3", bytes) == recorded(file, bytes));
}

#[test]
fn other_formats_are_refused_by_name_with_a_command() {
    let command = r#"`ffmpeg -i "a.mp3" -vn -ac 2 "a.ogg"`"#;
    assert_refused("a.mp3", b"\0\0\0\x20ftypM4A ", command);
    assert_refused("a.mp3", b"\0\0\0\x20ftypM4A ", "this is an MP4 or M4A");
    assert_refused("a.ogg", b"\x1a\x45\xdf\xa3", r#""a-new.ogg""#);
    assert_refused("a.mp3", b"\xff\xf1\x50\x80", "this is AAC");
    assert_refused("a.wav", b"FORM\0\0\0\0AIFF", "this is an AIFF file");
    assert_refused("a.wav", b"MThd\0\0\0\x06", "a .mid file; rename it");
    assert_refused("a.wav", wav(0x20, 1, 8000, 4, &[0; 9]), "Yamaha ADPCM");
    assert_refused("a.wav", wav(0x1234, 1, 8000, 8, &[0; 9]), "0x1234");
    let speex = ogg_page(2, 0, b"Speex   1.2");
    assert_refused("a.ogg", &speex, "this is Speex");
    assert_refused("a.ogg", [ENCODED[1].1, &speex].concat(), "this is Speex");
}

#[test]
fn an_mp3_with_no_lame_header_loops_without_its_padding() {
    let (file, bytes) = OTHERS[3];
    let mut mixer = Mixer::new();
    mixer.set_music(Some(&held("a", &try_load(file, bytes).unwrap())), 0.0);
    let stereo = run(&mut mixer, 2.2);
    let cycles = span(&stereo, 0.1, 2.2).chunks_exact(2 * frames(0.003));
    assert!(cycles.map(peak).all(|peak| peak > 0.4));
    assert!(amplitude(span(&stereo, 0.1, 2.2), 441.0) > 0.4);
}

#[test]
fn a_wav_written_to_a_pipe_plays_what_it_holds() {
    let mut bytes = wav(1, 1, 48_000, 8, &[192; 5000]);
    bytes[4..8].copy_from_slice(&0x7fff_f024u32.to_le_bytes());
    bytes[40..44].copy_from_slice(&0x7fff_f000u32.to_le_bytes());
    assert_eq!(try_load("a.wav", bytes).unwrap().render(), [0.5; 10_000]);
}

#[test]
fn tags_around_an_mp3_are_passed_over() {
    let (file, plain) = ENCODED[2];
    let tagged = [
        &b"ID3\x03\0\0\x01\0\0\0"[..],
        &vec![0xff; 1 << 21],
        plain,
        b"TAG",
        &[b' '; 125],
    ]
    .concat();
    assert_eq!(
        try_load(file, tagged).unwrap().render(),
        try_load(file, plain).unwrap().render()
    );
}

#[test]
fn resampling_keeps_the_tone_and_adds_nothing() {
    for rate in [8000, 11_025, 22_050, 44_100, 96_000, 192_000] {
        let stereo = sine(3000.0, rate, 0.2).render();
        let middle = span(&stereo, 0.05, 0.15);
        let ideal = |at: usize| 0.5 * (TAU * 3000.0 * (at / 2) as f64 / 48_000.0).sin() as f32;
        let error: Vec<f32> = middle
            .iter()
            .enumerate()
            .map(|(at, sample)| sample - ideal(at))
            .collect();
        assert!(decibels(&error) < -70.0, "{rate}: {}", decibels(&error));
    }
    assert!(decibels(span(&sine(35_000.0, 96_000, 0.2).render(), 0.05, 0.15)) < -70.0);
}

#[test]
fn bad_files_are_refused_by_name() {
    assert_refused("a.ogg", "not audio", "export it again");
    assert_refused("a.wav", "", "export it again");
    // This overflows inside the decoder: silence where overflow is checked, and noise where it is not.
    let mut runaway = ENCODED[4].1.to_vec();
    runaway[200..400].fill(0x88);
    if let Err(error) = try_load("a.wav", runaway) {
        assert!(error.cause.contains("export it again"));
    }
    assert_refused("a.wav", wav(1, 1, 1, 8, &[0; 1000]), "at most 15 minutes");
    assert_refused("a.wav", wav(1, 1, 1_000_000, 8, &[0; 10]), "sample rate");
}

#[test]
fn a_written_wav_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    let stereo = sine(440.0, 48_000, 0.05).render();
    let [whole, pieces] = ["whole.wav", "pieces.wav"].map(|file| folder.path().join(file));
    write_wav(&whole, &stereo).unwrap();
    let mut writer = WavWriter::create(&pieces).unwrap();
    stereo
        .chunks(1600)
        .for_each(|piece| writer.write(piece).unwrap());
    writer.finish().unwrap();
    for path in [whole, pieces] {
        assert_eq!(
            try_load("a.wav", std::fs::read(path).unwrap())
                .unwrap()
                .render(),
            stereo
        );
    }
}

#[test]
fn samples_of_24_bits_may_be_at_either_end_of_four_bytes() {
    let low = [1, 0, 0x40, 0, 0, 0, 0xe0, 0];
    let high = [0, 1, 0, 0x40, 0, 0, 0, 0xe0];
    for data in [low, high] {
        let mut file = wav(1, 2, 48_000, 32, &data);
        // The bits of a sample, in a header that still gives it four bytes.
        file[34] = 24;
        assert_eq!(try_load("a.wav", file).unwrap().render(), [0.5, -0.25]);
    }
}
