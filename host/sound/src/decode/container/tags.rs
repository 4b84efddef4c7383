//! ID3 and APE tags. Nothing in one is wanted, and its cover art could be taken for audio.

use crate::decode::bytes::{Bytes, u32_le};

const ID3V1_BYTES: usize = 128;
/// The size of a header, and of a footer.
const ID3V2_EDGE: usize = 10;
const APE_EDGE: usize = 32;
const ID3V2_HAS_FOOTER: u8 = 0x10;
const APE_IS_HEADER: u32 = 1 << 29;

/// Where the tag that starts at `at` ends, if one does and the file holds all of it.
pub fn end(bytes: &mut Bytes, at: usize) -> Option<usize> {
    let edge = bytes.at(at, APE_EDGE);
    let length = match *edge {
        [b'I', b'D', b'3', 2..=4, _, flags, a, b, c, d, ..] if (a | b | c | d) < 0x80 => {
            let size = [a, b, c, d]
                .iter()
                .fold(0, |size, &seven_bits| size << 7 | usize::from(seven_bits));
            let edges = 1 + usize::from(flags & ID3V2_HAS_FOOTER != 0);
            size + edges * ID3V2_EDGE
        }
        [b'T', b'A', b'G', ..] => ID3V1_BYTES,
        _ if !edge.starts_with(b"APETAGEX") => return None,
        _ if u32_le(edge, 20)? & APE_IS_HEADER == 0 => APE_EDGE,
        _ => APE_EDGE.checked_add(u32_le(edge, 12)? as usize)?,
    };
    at.checked_add(length).filter(|&end| end <= bytes.length)
}
