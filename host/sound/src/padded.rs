//! WAV files that keep 24-bit samples at the low end of four bytes, as ALSA's S24_LE recordings do.

use std::ops::Range;

const PCM: u16 = 1;
const EXTENSIBLE: u16 = 0xfffe;
// Offsets within the format chunk.
const CHANNELS: usize = 2;
const BLOCK_ALIGN: usize = 12;
const BITS: usize = 14;
const VALID_BITS: usize = 18;

/// Rewrites such a file as the 32-bit one that it stands for, and leaves any other alone.
pub fn widen(file: &mut [u8]) -> Option<()> {
    let format = chunk(file, b"fmt ")?;
    let data = chunk(file, b"data")?;
    let field = |at: usize| {
        Some(u16::from_le_bytes(
            *file[format.clone()].get(at..)?.first_chunk()?,
        ))
    };
    let bits_at = match field(0)? {
        PCM => BITS,
        EXTENSIBLE => VALID_BITS,
        _ => return None,
    };
    if field(bits_at)? != 24 || field(BLOCK_ALIGN)? != field(CHANNELS)?.checked_mul(4)? {
        return None;
    }
    // The standard puts the padding in the low byte, and the header is the same either way.
    let samples = file[data].as_chunks_mut::<4>().0;
    if samples.iter().all(|&[.., top]| top == 0 || top == 0xff)
        && samples.iter().any(|&[low, ..]| low != 0)
    {
        samples
            .iter_mut()
            .for_each(|sample| *sample = (u32::from_le_bytes(*sample) << 8).to_le_bytes());
    }
    file[format][BITS..][..2].copy_from_slice(&32u16.to_le_bytes());
    Some(())
}

/// Where the content of a RIFF file's chunk is.
fn chunk(file: &[u8], id: &[u8; 4]) -> Option<Range<usize>> {
    let mut start = file.starts_with(b"RIFF").then_some(20)?;
    loop {
        let (name, length) = file.get(start - 8..start)?.split_last_chunk()?;
        let length = (u32::from_le_bytes(*length) as usize).min(file.len() - start);
        if name == id {
            return Some(start..start + length);
        }
        start += length.next_multiple_of(2) + 8;
    }
}
