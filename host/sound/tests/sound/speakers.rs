//! Files of more than two channels, mixed down to stereo.

use crate::listen::*;

/// ffmpeg encoded each from 5.1 tones at half of full scale, with the frequencies of [`TONES`].
const SURROUND: [(&str, &[u8]); 3] = [
    ("a.flac", include_bytes!("fixtures/surround.flac")),
    ("a.ogg", include_bytes!("fixtures/surround.ogg")),
    ("a.opus", include_bytes!("fixtures/surround.opus")),
];
/// Left, right, centre, low frequency, back left and back right, with the share of each on either side.
const TONES: [(f64, [f64; 2]); 6] = [
    (400.0, [0.414, 0.0]),
    (600.0, [0.0, 0.414]),
    (800.0, [0.293, 0.293]),
    (80.0, [0.0, 0.0]),
    (1000.0, [0.293, 0.0]),
    (1200.0, [0.0, 0.293]),
];

#[test]
fn each_channel_is_heard_on_its_own_side() {
    for (file, bytes) in SURROUND {
        let stereo = try_load(file, bytes).unwrap().render();
        for (hertz, shares) in TONES {
            for (side, share) in shares.into_iter().enumerate() {
                let heard = 2.0 * amplitude(&stereo[side..], hertz);
                assert!((heard - share).abs() < 0.02, "{file} {hertz}: {heard}");
            }
        }
    }
}

#[test]
fn a_wav_with_no_mask_has_its_centre_third() {
    let file = wav(1, 6, 48_000, 8, &[128, 128, 224, 128, 128, 128]);
    assert_eq!(recorded("a.wav", file), [[7198], [7198]]);
}

#[test]
fn a_wav_mask_says_where_its_channels_go() {
    let third_alone = |mask: u32| {
        let mut file = wav(0xfffe, 4, 48_000, 8, &[128, 128, 192, 128]);
        file[16] = 40;
        let extension = [&[22, 0, 8, 0][..], &mask.to_le_bytes(), &[1], &[0; 15]];
        file.splice(36..36, extension.concat());
        recorded("a.wav", file)
    };
    let quad = 0x33;
    assert_eq!(third_alone(quad), [[6786], [0]]);
    let centre_and_low = 0xf;
    assert_eq!(third_alone(centre_and_low), [[6786], [6786]]);
}
