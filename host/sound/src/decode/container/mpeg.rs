//! Finding the frames of MP3 streams among tags, damage and each other.

use super::mpeg_frame::{HEADER_BYTES, Header, Summary};
use super::tags;
use crate::decode::Refusal;
use crate::decode::bytes::Bytes;
use crate::decode::codec::{Codec, Format};
use crate::decode::index::{Part, Parts};
use std::ops::Range;

/// Any bytes may look like a header, so it takes this many in a row to start a stream, and to go on with one.
const RUN_TO_START: usize = 3;
const RUN_TO_RESUME: usize = 2;

struct Stream {
    first: Header,
    summary: Summary,
    part: Part,
}

pub fn starts_at(bytes: &mut Bytes, at: usize) -> bool {
    starts_run(bytes, at..bytes.length, None)
}

pub fn list(bytes: &mut Bytes, range: Range<usize>, parts: &mut Parts) -> Result<(), Refusal> {
    let end = range.end;
    let mut stream: Option<Stream> = None;
    let mut at = synchronise(bytes, range, None);
    while at < end {
        let Some(header) = Header::at(bytes, at) else {
            let after = tags::end(bytes, at).unwrap_or(at + 1);
            let like = stream.as_ref().map(|stream| stream.first);
            at = synchronise(bytes, after..end, like);
            continue;
        };
        let frame = at..at + header.bytes;
        at = match Header::at(bytes, frame.end) {
            Some(next) if next.is_like(header) => frame.end,
            _ => synchronise(bytes, frame.start + HEADER_BYTES..end, Some(header)),
        };
        let is_cut_short = at.min(end) < frame.end;
        if is_cut_short {
            continue;
        }
        let summary = header.summary(bytes.at(frame.start, frame.len()));
        let is_audio = summary.is_none();
        if let Some(ended) = stream.take_if(|stream| !is_audio || !stream.first.is_like(header)) {
            ended.finish(parts)?;
        }
        let stream = match &mut stream {
            Some(stream) => stream,
            none => none.insert(Stream::new(header, summary.unwrap_or_default())?),
        };
        if is_audio {
            let format = &mut stream.part.format;
            format.channels = format.channels.max(header.channels);
            let preroll = format.codec.preroll().max(header.preroll());
            format.codec = Codec::Mpeg { preroll };
            stream.part.push(frame, header.frames)?;
        }
    }
    stream.map_or(Ok(()), |stream| stream.finish(parts))
}

impl Stream {
    fn new(first: Header, summary: Summary) -> Result<Self, Refusal> {
        let codec = Codec::Mpeg { preroll: 0 };
        Ok(Self {
            first,
            summary,
            part: Part::new(Format::new(codec, first.rate, first.channels))?,
        })
    }

    fn finish(mut self, parts: &mut Parts) -> Result<(), Refusal> {
        let packets = self.part.packet_count();
        if packets == 0 {
            return Ok(());
        }
        if let Some((delay, padding)) = self.summary.trim {
            self.part.delay = delay;
            // A stream that was cut or added to does not end in its padding. Some count the summary.
            let is_near = |claimed: usize| claimed.abs_diff(packets) <= 1;
            if self.summary.packets.is_none_or(is_near) {
                self.part.padding = padding;
            }
        }
        self.part.has_unknown_padding = self.summary.trim.is_none();
        parts.add(self.part)
    }
}

/// The first place in `range` where a tag or a run of frames starts, or else its end.
fn synchronise(bytes: &mut Bytes, range: Range<usize>, like: Option<Header>) -> usize {
    let could_start = |byte| matches!(byte, 0xff | b'I' | b'T' | b'A');
    let mut from = range.start;
    while let Some(at) = bytes.find(from..range.end, could_start) {
        if tags::end(bytes, at).is_some() || starts_run(bytes, at..range.end, like) {
            return at;
        }
        from = at + 1;
    }
    range.end
}

/// A run may be ended early by a tag, or by the end of `range`.
fn starts_run(bytes: &mut Bytes, range: Range<usize>, like: Option<Header>) -> bool {
    let Some(first) = Header::at(bytes, range.start) else {
        return false;
    };
    let needed = match like {
        Some(like) if like.is_like(first) => RUN_TO_RESUME,
        _ => RUN_TO_START,
    };
    let mut at = range.start + first.bytes;
    for _ in 1..needed {
        match Header::at(bytes, at) {
            Some(next) if next.is_like(first) => at += next.bytes,
            _ => return at == range.end || tags::end(bytes, at).is_some(),
        }
    }
    true
}
