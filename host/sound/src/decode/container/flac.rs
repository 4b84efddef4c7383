//! Finding the frames of FLAC streams, which do not give their own sizes.

use super::comments::Comments;
use super::flac_frame::{Header, MAX_HEADER_BYTES, StreamInfo};
use crate::decode::Refusal;
use crate::decode::bytes::Bytes;
use crate::decode::codec::{BAD_HEADER, intact_length};
use crate::decode::index::{MAX_PARTS, MAX_PIECES, Part, Parts, TOO_MANY_PIECES};

const MARKER: &[u8] = b"fLaC";
const LAST_BLOCK: u8 = 0x80;
const COMMENT_BLOCK: u8 = 4;
/// A block of this kind is forbidden, and is the start of a frame.
const NO_BLOCK: u8 = 0x7f;
/// A little over the largest frame with no compression at all.
const MAX_FRAME_BYTES: usize = 3 << 20;

/// Where a frame may start.
#[derive(Clone, Copy)]
struct Found {
    at: usize,
    header: Header,
}

pub fn starts_at(bytes: &mut Bytes, at: usize) -> bool {
    bytes.has(at, MARKER) && matches!(bytes.array(at + 4), Some([0 | LAST_BLOCK, 0, 0, 34]))
}

pub fn list(bytes: &mut Bytes, mut at: usize, parts: &mut Parts) -> Result<(), Refusal> {
    for _ in 0..MAX_PARTS {
        let info = StreamInfo::parse(bytes.at(at + 8, 34)).ok_or(BAD_HEADER)?;
        let (comments, start) = read_metadata(bytes, at + MARKER.len(), info);
        parts.offer_loop(comments.loop_points());
        let (found, end) = find_headers(bytes, start, info)?;
        let frames = true_frames(&found, start);
        let mut ends = frames.iter().skip(1).map(|next| next.at);
        let runs = frames.chunk_by(|a, b| a.header.info == b.header.info);
        for run in runs {
            let mut part = Part::new(run[0].header.info.format(comments.speakers))?;
            for frame in run {
                let next = ends.next();
                let length = (next.unwrap_or(end) - frame.at).min(MAX_FRAME_BYTES);
                // The last may have been cut short.
                if next.is_some() || intact_length(bytes.at(frame.at, length)).is_some() {
                    part.push(frame.at..frame.at + length, frame.header.frames as usize)?;
                }
            }
            if part.packet_count() > 0 {
                parts.add(part)?;
            }
        }
        if end == bytes.length {
            return Ok(());
        }
        at = end;
    }
    Err(TOO_MANY_PIECES)
}

/// Also gives where the blocks end, or stop making sense.
fn read_metadata(bytes: &mut Bytes, mut at: usize, info: StreamInfo) -> (Comments, usize) {
    let mut comments = Comments::default();
    while let Some([flags, a, b, c]) = bytes.array(at) {
        let kind = flags & !LAST_BLOCK;
        let length = u32::from_be_bytes([0, a, b, c]) as usize;
        let end = at + 4 + length;
        let leads_on = match bytes.array(end) {
            Some([0xff, 0xf8 | 0xf9]) => true,
            Some([next, _]) => flags & LAST_BLOCK == 0 && next & !LAST_BLOCK != NO_BLOCK,
            None => false,
        };
        if kind == COMMENT_BLOCK {
            comments = Comments::parse(bytes.at(at + 4, length), info.rate);
        }
        if kind == NO_BLOCK || !leads_on {
            break;
        }
        at = end;
    }
    (comments, at)
}

/// Everything that looks like a header, up to the next stream or the end of the file, and where that is.
fn find_headers(
    bytes: &mut Bytes,
    mut from: usize,
    info: StreamInfo,
) -> Result<(Vec<Found>, usize), Refusal> {
    let mut found = Vec::new();
    while let Some(at) = bytes.find(from..bytes.length, |byte| matches!(byte, 0xff | b'f')) {
        if starts_at(bytes, at) {
            return Ok((found, at));
        }
        if found.len() > MAX_PIECES {
            return Err(TOO_MANY_PIECES);
        }
        let header = Header::parse(bytes.at(at, MAX_HEADER_BYTES), info);
        found.extend(header.map(|header| Found { at, header }));
        from = at + 1;
    }
    Ok((found, bytes.length))
}

/// Coded samples look like a header every few megabytes, but not like one that is numbered with its neighbours.
fn true_frames(found: &[Found], start: usize) -> Vec<Found> {
    let mut frames: Vec<Found> = Vec::new();
    for (place, &this) in found.iter().enumerate() {
        let mut later = found[place + 1..].iter().take(2);
        let is_last = later.len() == 0;
        let is_expected = frames.last().is_some_and(|last| {
            let last = last.header;
            let is_further_on = this.header.info == last.info && this.header.number > last.number;
            this.header.follows(last) || (is_last && is_further_on)
        });
        if this.at == start || is_expected || later.any(|next| next.header.follows(this.header)) {
            frames.push(this);
        }
    }
    frames
}
