//! What a WAV file says that its decoder passes over: a sampler's loop, and samples that are padded.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

const PCM: u16 = 1;
const EXTENSIBLE: u16 = 0xfffe;
// Offsets within the format chunk.
const CHANNELS: usize = 2;
const BLOCK_ALIGN: usize = 12;
const BITS: usize = 14;
const VALID_BITS: usize = 18;
// Offsets within the sampler chunk.
const LOOP_START: usize = 44;
const LOOP_LAST: usize = 48;
/// Enough of either chunk.
const KEPT_BYTES: u64 = 64;
/// Real files have a handful.
const MAX_CHUNKS: usize = 1024;

#[derive(Default)]
pub struct Header {
    pub is_overstated: bool,
    pub loop_points: Option<(usize, usize)>,
    format: Vec<u8>,
    format_at: usize,
    data: Range<usize>,
}

impl Header {
    /// `None` if the file is no WAV.
    pub fn read(file: &mut (impl Read + Seek), length: u64) -> io::Result<Option<Self>> {
        let mut read_at = |offset: u64, bytes: u64| {
            let mut read = Vec::new();
            file.seek(SeekFrom::Start(offset))?;
            file.by_ref()
                .take(bytes)
                .read_to_end(&mut read)
                .map(|_| read)
        };
        let riff = read_at(0, 8)?;
        let Some(claimed) = number(&riff, 4).filter(|_| riff.starts_with(b"RIFF")) else {
            return Ok(None);
        };
        let mut header = Self {
            is_overstated: claimed as u64 > length,
            ..Self::default()
        };
        let mut start = 20;
        for _ in 0..MAX_CHUNKS {
            let name = read_at(start - 8, 8)?;
            let Some(bytes) = number(&name, 4) else { break };
            let bytes = (bytes as u64).min(length.saturating_sub(start));
            match &name[..4] {
                b"fmt " => {
                    header.format = read_at(start, bytes.min(KEPT_BYTES))?;
                    header.format_at = start as usize;
                }
                b"data" => header.data = start as usize..(start + bytes) as usize,
                b"smpl" => {
                    let sampler = read_at(start, bytes.min(KEPT_BYTES))?;
                    let end = number(&sampler, LOOP_LAST).map(|last| last.saturating_add(1));
                    header.loop_points = number(&sampler, LOOP_START).zip(end);
                }
                _ => {}
            }
            start += bytes.next_multiple_of(2) + 8;
        }
        Ok(Some(header))
    }

    /// Whether it keeps 24-bit samples in four bytes, as ALSA's S24_LE recordings do.
    pub fn is_padded(&self) -> bool {
        let field = |at: usize| {
            Some(u32::from(u16::from_le_bytes(
                *self.format.get(at..)?.first_chunk()?,
            )))
        };
        let bits = match field(0) {
            Some(tag) if tag == PCM.into() => field(BITS),
            Some(tag) if tag == EXTENSIBLE.into() => field(VALID_BITS),
            _ => None,
        };
        bits == Some(24) && field(BLOCK_ALIGN) == field(CHANNELS).map(|channels| 4 * channels)
    }

    /// Rewrites such a file as the 32-bit one that it stands for.
    pub fn widen(&self, file: &mut [u8]) {
        // The standard puts the padding in the low byte, and the header is the same either way.
        let samples = file[self.data.clone()].as_chunks_mut::<4>().0;
        if samples.iter().all(|&[.., top]| top == 0 || top == 0xff)
            && samples.iter().any(|&[low, ..]| low != 0)
        {
            samples
                .iter_mut()
                .for_each(|sample| *sample = (u32::from_le_bytes(*sample) << 8).to_le_bytes());
        }
        file[self.format_at + BITS..][..2].copy_from_slice(&32u16.to_le_bytes());
    }
}

fn number(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
