//! The chunks of a WAV file, whose sizes are often a little wrong.

use super::{mpeg, tags, wav_format};
use crate::decode::Refusal;
use crate::decode::bytes::{Bytes, u32_le};
use crate::decode::index::Parts;
use std::ops::Range;

const RIFF_BYTES: usize = 12;
const CHUNK_HEADER: usize = 8;
// Offsets within the sampler chunk.
const LOOP_START: usize = 44;
const LOOP_LAST: usize = 48;
/// The offset of the data's size in the `ds64` chunk of an RF64 file.
const LONG_DATA_SIZE: usize = 8;
/// Enough of any chunk but the data.
const KEPT_BYTES: usize = 64;
/// Real files have a handful.
const MAX_CHUNKS: usize = 1024;

/// What is wanted from one RIFF file. Others may have been joined to it.
#[derive(Default)]
struct Chunks {
    format: Option<Vec<u8>>,
    data: Vec<Range<usize>>,
    loop_points: Option<(usize, usize)>,
    long_data_size: Option<u32>,
    next_file: Option<usize>,
}

pub fn starts_at(bytes: &mut Bytes, at: usize) -> bool {
    let is_riff = matches!(bytes.at(at, 4), b"RIFF" | b"RF64" | b"BW64");
    is_riff && bytes.has(at + 8, b"WAVE")
}

pub fn list(bytes: &mut Bytes, start: usize, parts: &mut Parts) -> Result<(), Refusal> {
    let mut next = Some(start);
    while let Some(at) = next {
        let chunks = Chunks::read(bytes, at + RIFF_BYTES);
        let format = chunks
            .format
            .ok_or(Refusal::Damaged("it has no format chunk"))?;
        if chunks.data.is_empty() {
            return Err(Refusal::Damaged("it has no data chunk"));
        }
        parts.offer_loop(chunks.loop_points);
        for data in chunks.data {
            if wav_format::is_mpeg(&format) {
                mpeg::list(bytes, data, parts)?;
            } else {
                parts.add(wav_format::part(&format, bytes, data)?)?;
            }
        }
        next = chunks.next_file;
    }
    Ok(())
}

impl Chunks {
    fn read(bytes: &mut Bytes, start: usize) -> Self {
        let mut chunks = Self::default();
        chunks.walk(bytes, start);
        // One wrong size hides all that follows it.
        if chunks.format.is_none()
            && let Some(at) = search(bytes, start, b"fmt ")
        {
            chunks = Self::default();
            chunks.walk(bytes, at);
        }
        if chunks.data.is_empty()
            && chunks.next_file.is_none()
            && let Some(at) = search(bytes, start, b"data")
        {
            chunks.walk(bytes, at);
        }
        chunks
    }

    fn walk(&mut self, bytes: &mut Bytes, mut at: usize) {
        for _ in 0..MAX_CHUNKS {
            if starts_at(bytes, at) {
                self.next_file = Some(at);
                return;
            }
            // A chunk may be called "ID3 ", which a tag is not.
            if let Some(end) = tags::end(bytes, at).filter(|_| !is_whole_chunk(bytes, at)) {
                at = end;
                continue;
            }
            let Some((name, size)) = chunk_at(bytes, at) else {
                return;
            };
            let start = at + CHUNK_HEADER;
            let mut size = size.min(bytes.length - start);
            let kept = bytes.at(start, size.min(KEPT_BYTES)).to_vec();
            match &name {
                b"fmt " if self.format.is_none() => self.format = Some(kept),
                b"smpl" => self.loop_points = sampler_loop(&kept),
                b"ds64" => self.long_data_size = u32_le(&kept, LONG_DATA_SIZE),
                b"data" => {
                    size = self.data_size(bytes, start, size);
                    self.data.push(start..start + size);
                }
                _ => {}
            }
            at = start + size;
            // Not every writer pads a chunk of odd size.
            if size % 2 == 1 && !is_whole_chunk(bytes, at) {
                at += 1;
            }
        }
    }

    /// A writer that could not go back to its header leaves the size at nothing, or at too much.
    fn data_size(&self, bytes: &mut Bytes, start: usize, claimed: usize) -> usize {
        let rest = bytes.length - start;
        let size = match self.long_data_size {
            Some(size) => rest.min(size as usize),
            None => claimed,
        };
        if size == 0 && !is_whole_chunk(bytes, start) {
            rest
        } else {
            size
        }
    }
}

fn chunk_at(bytes: &mut Bytes, at: usize) -> Option<([u8; 4], usize)> {
    let header: [u8; CHUNK_HEADER] = bytes.array(at)?;
    Some((*header.first_chunk()?, u32_le(&header, 4)? as usize))
}

/// Whether a name in plain letters is here, with a size that the file can hold.
fn is_whole_chunk(bytes: &mut Bytes, at: usize) -> bool {
    chunk_at(bytes, at).is_some_and(|(name, size)| {
        let is_plain = name.iter().all(|letter| (b' '..=b'~').contains(letter));
        is_plain && size <= bytes.length - at - CHUNK_HEADER
    })
}

fn search(bytes: &mut Bytes, mut from: usize, name: &[u8; 4]) -> Option<usize> {
    loop {
        let at = bytes.find(from..bytes.length, |byte| byte == name[0])?;
        if bytes.has(at, name) {
            return Some(at);
        }
        from = at + 1;
    }
}

fn sampler_loop(sampler: &[u8]) -> Option<(usize, usize)> {
    let start = u32_le(sampler, LOOP_START)?;
    let end = u32_le(sampler, LOOP_LAST)?.saturating_add(1);
    Some((start as usize, end as usize))
}
