//! Reading the WAV files that the host writes.

use std::path::Path;

/// The samples of a 16-bit stereo file at 48 kHz, interleaved.
pub fn wav_samples(path: &Path) -> Vec<i16> {
    let file = hound::WavReader::open(path).unwrap();
    assert_eq!((file.spec().channels, file.spec().sample_rate), (2, 48_000));
    file.into_samples().map(Result::unwrap).collect()
}
