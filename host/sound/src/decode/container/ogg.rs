//! The pages of an Ogg file, and the packets of the first audio stream in each link of its chain.

use super::ogg_link::{Link, unsupported_codec};
use crate::decode::Refusal;
use crate::decode::bytes::{Bytes, u32_le};
use crate::decode::index::Parts;
use std::ops::Range;
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

pub const CAPTURE: &[u8] = b"OggS\0";
const HEADER_BYTES: usize = 27;
const CHECKSUM: Range<usize> = 22..26;
const CONTINUES_PACKET: u8 = 1;
const BEGINS_STREAM: u8 = 2;
const ENDS_STREAM: u8 = 4;
/// Each costs a checksum of up to 64 KB.
const MAX_BAD_PAGES: usize = 4096;
/// Side by side. Any more are not remembered.
const MAX_STREAMS: usize = 256;

struct Page {
    flags: u8,
    /// The frames up to the end of its last whole packet, or -1.
    granule: i64,
    serial: u32,
    sequence: u32,
    /// The sizes of its segments. One under 255 ends a packet.
    lacing: Vec<u8>,
    body: Range<usize>,
}

/// The stream that is being played.
struct Stream {
    serial: u32,
    next_sequence: u32,
    has_ended: bool,
    /// The pieces so far of a packet that goes on in the next page.
    pieces: Vec<Range<usize>>,
    link: Link,
}

pub fn list(bytes: &mut Bytes, mut at: usize, parts: &mut Parts) -> Result<(), Refusal> {
    let mut bad_pages = 0;
    let mut stream: Option<Stream> = None;
    let mut unsupported = None;
    // All of a link's streams begin before any of them goes on.
    let mut serials = Vec::new();
    let mut is_under_way = false;
    while let Some(page) = next_page(bytes, at, &mut bad_pages)? {
        at = page.body.end;
        if page.flags & BEGINS_STREAM == 0 {
            is_under_way = true;
        } else {
            if std::mem::take(&mut is_under_way) {
                finish(stream.take(), unsupported.take(), parts)?;
                serials.clear();
            }
            serials.extend((serials.len() < MAX_STREAMS).then_some(page.serial));
            let start = bytes.at(page.body.start, page.body.len());
            unsupported = unsupported.or(unsupported_codec(start));
            stream = stream.or_else(|| Some(Stream::new(&page, Link::new(start)?)));
        }
        match &mut stream {
            Some(stream) if stream.serial == page.serial => stream.read(&page, bytes)?,
            Some(stream) if stream.has_ended && !serials.contains(&page.serial) => {
                return Err(Refusal::Damaged("a stream in it has lost its header"));
            }
            _ => {}
        }
    }
    finish(stream, unsupported, parts)
}

fn finish(
    stream: Option<Stream>,
    unsupported: Option<&str>,
    parts: &mut Parts,
) -> Result<(), Refusal> {
    match (stream, unsupported) {
        (Some(stream), _) => stream.link.finish(parts),
        (None, Some(name)) => Err(Refusal::unsupported(name)),
        (None, None) => Ok(()),
    }
}

impl Stream {
    fn new(first: &Page, link: Link) -> Self {
        Self {
            serial: first.serial,
            next_sequence: first.sequence,
            has_ended: false,
            pieces: Vec::new(),
            link,
        }
    }

    fn read(&mut self, page: &Page, bytes: &mut Bytes) -> Result<(), Refusal> {
        let follows_gap = page.sequence != self.next_sequence;
        self.next_sequence = page.sequence.wrapping_add(1);
        self.has_ended = page.flags & ENDS_STREAM != 0;
        let continues = page.flags & CONTINUES_PACKET != 0;
        if follows_gap || !continues {
            self.pieces.clear();
        }
        let mut lacks_start = continues && self.pieces.is_empty();
        let mut at = page.body.start;
        for segments in page.lacing.split_inclusive(|&size| size < 255) {
            let piece = at..at + total(segments);
            at = piece.end;
            if std::mem::take(&mut lacks_start) {
                continue;
            }
            self.pieces.push(piece);
            if segments.last() != Some(&255) {
                self.link.add_packet(&self.pieces, bytes)?;
                self.pieces.clear();
            }
        }
        self.link
            .end_page(page.granule, follows_gap, self.has_ended);
        Ok(())
    }
}

/// The next page that is whole and has the right checksum.
fn next_page(
    bytes: &mut Bytes,
    mut from: usize,
    bad_pages: &mut usize,
) -> Result<Option<Page>, Refusal> {
    while let Some(at) = bytes.find(from..bytes.length, |byte| byte == CAPTURE[0]) {
        if bytes.has(at, CAPTURE) {
            if let Some(page) = page_at(bytes, at) {
                return Ok(Some(page));
            }
            *bad_pages += 1;
            if *bad_pages > MAX_BAD_PAGES {
                return Err(Refusal::Damaged("too many of its pages are damaged"));
            }
        }
        from = at + 1;
    }
    Ok(None)
}

fn page_at(bytes: &mut Bytes, at: usize) -> Option<Page> {
    let mut header: [u8; HEADER_BYTES] = bytes.array(at)?;
    let claimed = u32_le(&header, CHECKSUM.start)?;
    header[CHECKSUM].fill(0);
    let table = at + HEADER_BYTES;
    let lacing = bytes.at(table, header[26].into()).to_vec();
    let start = table + lacing.len();
    let body = start..start + total(&lacing);
    let mut checksum = Crc32::new(0);
    checksum.process_buf_bytes(&header);
    checksum.process_buf_bytes(bytes.at(table, body.end - table));
    (checksum.crc() == claimed && body.end <= bytes.length).then_some(Page {
        flags: header[5],
        granule: i64::from_le_bytes(*header[6..].first_chunk()?),
        serial: u32_le(&header, 14)?,
        sequence: u32_le(&header, 18)?,
        lacing,
        body,
    })
}

fn total(sizes: &[u8]) -> usize {
    sizes.iter().map(|&size| usize::from(size)).sum()
}
