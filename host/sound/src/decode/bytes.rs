//! A file's bytes from any place, with only a window of them in memory.

use super::Refusal;
use jamjack_assets::{AssetError, Folder, Source};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

/// The sum of a few offsets and lengths within such a file fits in 32 bits.
const MAX_BYTES: u64 = 256 << 20;
/// The window reaches this far back too, for a parser that has looked ahead and returns.
const BEHIND: usize = 8 << 10;
const AHEAD: usize = 64 << 10;

pub struct Bytes {
    pub length: usize,
    source: Box<dyn Source>,
    window: Vec<u8>,
    window_start: usize,
    failure: Option<io::Error>,
}

impl Bytes {
    pub fn open(folder: &Folder, file: &str) -> Result<Self, AssetError> {
        let (source, length) = folder.open(file, MAX_BYTES)?;
        Ok(Self {
            length: length as usize,
            source,
            window: Vec::new(),
            window_start: 0,
            failure: None,
        })
    }

    /// Gives fewer only at the end of the file. What cannot be read is zeros, and [`check`](Self::check) tells.
    pub fn at(&mut self, offset: usize, count: usize) -> &[u8] {
        let start = offset.min(self.length);
        let end = start + count.min(self.length - start);
        if start < self.window_start || end > self.window_start + self.window.len() {
            self.fill(start.saturating_sub(BEHIND)..(end + AHEAD).min(self.length));
        }
        &self.window[start - self.window_start..end - self.window_start]
    }

    pub fn array<const N: usize>(&mut self, offset: usize) -> Option<[u8; N]> {
        self.at(offset, N).first_chunk().copied()
    }

    pub fn has(&mut self, offset: usize, wanted: &[u8]) -> bool {
        self.at(offset, wanted.len()) == wanted
    }

    /// The first place in `range` that holds a byte which is `wanted`.
    pub fn find(&mut self, range: Range<usize>, wanted: impl Fn(u8) -> bool) -> Option<usize> {
        let end = range.end.min(self.length);
        (range.start..end).step_by(BEHIND).find_map(|start| {
            let some = self.at(start, BEHIND.min(end - start));
            Some(start + some.iter().position(|&byte| wanted(byte))?)
        })
    }

    /// Whether all that was asked for could be read.
    pub fn check(&self) -> Result<(), Refusal> {
        match &self.failure {
            Some(error) => Err(error.to_string().into()),
            None => Ok(()),
        }
    }

    fn fill(&mut self, range: Range<usize>) {
        self.window_start = range.start;
        self.window.resize(range.len(), 0);
        let read = self
            .source
            .seek(SeekFrom::Start(range.start as u64))
            .and_then(|_| self.source.read_exact(&mut self.window));
        if let Err(error) = read {
            self.window.fill(0);
            self.failure = Some(error);
        }
    }
}

pub fn u16_le(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

pub fn u32_le(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

pub fn u32_be(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?))
}
