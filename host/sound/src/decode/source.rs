//! A sound file's bytes, as the decoders need them.

use super::wav;
use jamjack_assets::{AssetError, Folder, Source};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use symphonia::core::io::MediaSource;

const MAX_BYTES: u64 = 256 << 20;

/// A file from where its audio starts.
pub struct Stream {
    source: Box<dyn Source>,
    start: u64,
    length: u64,
    /// A WAV that was written to a pipe could not know its length, and claims more than it has.
    pub is_overstated: bool,
}

/// Also gives the loop of a WAV file that has one.
pub fn open(folder: &Folder, file: &str) -> Result<(Stream, Option<(usize, usize)>), AssetError> {
    let (source, length) = folder.open(file, MAX_BYTES)?;
    prepare(source, length).map_err(|error| AssetError::new(file, error))
}

fn prepare(
    mut source: Box<dyn Source>,
    length: u64,
) -> io::Result<(Stream, Option<(usize, usize)>)> {
    let mut first = Vec::new();
    source.by_ref().take(10).read_to_end(&mut first)?;
    let start = (id3_length(&first) as u64).min(length);
    let mut stream = Stream {
        source,
        start,
        length: length - start,
        is_overstated: false,
    };
    let header = wav::Header::read(&mut stream, length - start)?;
    stream.rewind()?;
    if let Some(header) = &header {
        stream.is_overstated = header.is_overstated;
        if header.is_padded() {
            let mut bytes = Vec::new();
            stream.by_ref().take(length).read_to_end(&mut bytes)?;
            header.widen(&mut bytes);
            stream.source = Box::new(Cursor::new(bytes));
            stream.start = 0;
        }
    }
    Ok((stream, header.and_then(|header| header.loop_points)))
}

/// The size of a leading ID3v2 tag. Nothing in it is wanted, and its cover art could be taken for audio.
fn id3_length(bytes: &[u8]) -> usize {
    let [b'I', b'D', b'3', _, _, _, a, b, c, d, ..] = *bytes else {
        return 0;
    };
    10 + [a, b, c, d]
        .iter()
        .fold(0, |size, &seven_bits| size << 7 | usize::from(seven_bits))
}

impl Read for Stream {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.source.read(into)
    }
}

impl Seek for Stream {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let to = match to {
            SeekFrom::Start(offset) => SeekFrom::Start(offset.saturating_add(self.start)),
            relative => relative,
        };
        Ok(self.source.seek(to)?.saturating_sub(self.start))
    }
}

impl MediaSource for Stream {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.length)
    }
}
