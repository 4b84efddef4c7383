//! Writing the mix as a 16-bit stereo WAV file.

use crate::RATE;
use crate::dsp::to_i16;
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

/// A WAV file counts its bytes in 32 bits.
const MAX_SAMPLES: usize = (u32::MAX as usize - 64) / 2;

/// Writes interleaved stereo at [`RATE`] to a new file.
pub fn write_wav(path: &Path, stereo: &[f32]) -> io::Result<()> {
    let mut writer = WavWriter::create(path)?;
    writer.write(stereo)?;
    writer.finish()
}

/// A WAV file that is written a piece at a time.
pub struct WavWriter(hound::WavWriter<BufWriter<File>>);

impl WavWriter {
    /// Creates the file, or empties it.
    pub fn create(path: &Path) -> io::Result<Self> {
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format,
        };
        hound::WavWriter::create(path, spec)
            .map(Self)
            .map_err(to_io)
    }

    /// Appends interleaved stereo at [`RATE`]. Samples beyond -1 to 1 are clipped.
    pub fn write(&mut self, stereo: &[f32]) -> io::Result<()> {
        if self.0.len() as usize + stereo.len() > MAX_SAMPLES {
            return Err(io::Error::new(
                io::ErrorKind::FileTooLarge,
                "a WAV file holds at most six hours",
            ));
        }
        stereo
            .iter()
            .try_for_each(|&sample| self.0.write_sample(to_i16(sample)))
            .map_err(to_io)
    }

    /// Completes the header and flushes the file.
    pub fn finish(self) -> io::Result<()> {
        self.0.finalize().map_err(to_io)
    }
}

fn to_io(error: hound::Error) -> io::Error {
    match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(other),
    }
}
