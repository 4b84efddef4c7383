//! Where a file's packets lie, and which frames each holds.

use super::Refusal;
use super::bytes::Bytes;
use super::codec::Format;
use crate::recording::{CHUNK_FRAMES, Layout, Recording};
use std::ops::Range;

pub const MAX_PARTS: usize = 1024;
/// The longest recording has under half as many, in the shortest packets that encoders write.
pub const MAX_PIECES: usize = 1 << 21;
pub const TOO_MANY_PIECES: Refusal = Refusal::Damaged("it is in too many pieces");

pub struct Index {
    /// It has the highest rate of any part.
    pub layout: Layout,
    /// One or two.
    pub channels: usize,
    pub parts: Vec<Part>,
    /// For each part, the frames of the recording that it becomes.
    pub spans: Vec<Range<usize>>,
}

/// A run of packets in one format. A file that was made by joining others has several.
pub struct Part {
    pub format: Format,
    /// The frames that the encoder added at the start, and at the end.
    pub delay: usize,
    pub padding: usize,
    /// Whether the encoder added some, and did not say how many.
    pub has_unknown_padding: bool,
    packets: Vec<Packet>,
    /// The bytes of each packet in turn. One may be split between pages.
    pieces: Vec<Range<u32>>,
}

/// Each field is a total, of this packet and those before it.
#[derive(Clone, Copy, Default)]
struct Packet {
    frames: u32,
    pieces: u32,
}

/// The parts of a file, so far as they have been found.
#[derive(Default)]
pub struct Parts {
    /// In the frames of the first part.
    loop_points: Option<(usize, usize)>,
    list: Vec<Part>,
    pieces: usize,
}

impl Parts {
    /// Only the first of the files that were joined says where the whole loops.
    pub fn offer_loop(&mut self, loop_points: Option<(usize, usize)>) {
        if self.list.is_empty() {
            self.loop_points = loop_points;
        }
    }

    pub fn add(&mut self, part: Part) -> Result<(), Refusal> {
        self.pieces += part.pieces.len();
        if self.list.len() == MAX_PARTS || self.pieces > MAX_PIECES {
            return Err(TOO_MANY_PIECES);
        }
        self.list.push(part);
        Ok(())
    }

    pub fn finish(self) -> Result<Index, Refusal> {
        let parts = self.list;
        let rates = parts.iter().map(|part| part.format.rate);
        let rate = rates.max().ok_or(Refusal::Damaged("it holds no audio"))?;
        let is_mono = parts.iter().all(|part| part.format.channels == 1);
        let channels = if is_mono { 1 } else { 2 };
        let scaled = |part: &Part, frames: usize| {
            (frames as u64).saturating_mul(rate.into()) / u64::from(part.format.rate)
        };
        let mut spans = Vec::new();
        let mut frames = 0;
        for part in &parts {
            let end = frames as u64 + scaled(part, part.frames());
            Recording::check_size(rate, channels, end)?;
            spans.push(frames..end as usize);
            frames = end as usize;
        }
        let point = |frame| scaled(&parts[0], frame).min(u32::MAX.into()) as usize;
        let loop_points = self.loop_points;
        Ok(Index {
            layout: Layout {
                rate,
                frames,
                loop_points: loop_points.map(|(start, end)| (point(start), point(end))),
            },
            channels,
            parts,
            spans,
        })
    }
}

impl Part {
    pub fn new(format: Format) -> Result<Self, Refusal> {
        Recording::check_size(format.rate, format.channels.min(2), 0)?;
        Ok(Self {
            format,
            delay: 0,
            padding: 0,
            has_unknown_padding: false,
            packets: Vec::new(),
            pieces: Vec::new(),
        })
    }

    /// Adds a packet that is in one piece.
    pub fn push(&mut self, bytes: Range<usize>, frames: usize) -> Result<(), Refusal> {
        self.push_pieces(&[bytes], frames)
    }

    pub fn push_pieces(&mut self, pieces: &[Range<usize>], frames: usize) -> Result<(), Refusal> {
        let frames = self.decoded_frames() + frames;
        // Some may yet be trimmed, so the exact limit waits for the end.
        let at_least = frames.saturating_sub(CHUNK_FRAMES);
        Recording::check_size(self.format.rate, 1, at_least as u64)?;
        if self.pieces.len() > MAX_PIECES {
            return Err(TOO_MANY_PIECES);
        }
        let narrow = |piece: &Range<usize>| piece.start as u32..piece.end as u32;
        self.pieces.extend(pieces.iter().map(narrow));
        self.packets.push(Packet {
            frames: frames as u32,
            pieces: self.pieces.len() as u32,
        });
        Ok(())
    }

    pub fn packet_count(&self) -> usize {
        self.packets.len()
    }

    /// With the delay and the padding.
    pub fn decoded_frames(&self) -> usize {
        self.first_frame(self.packets.len())
    }

    /// Those that are heard.
    pub fn frames(&self) -> usize {
        self.decoded_frames()
            .saturating_sub(self.delay + self.padding)
    }

    /// The number of decoded frames that come before a packet.
    pub fn first_frame(&self, packet: usize) -> usize {
        self.before(packet).frames as usize
    }

    /// The packet that holds a decoded frame.
    pub fn packet_with(&self, frame: usize) -> usize {
        self.packets
            .partition_point(|packet| packet.frames as usize <= frame)
    }

    pub fn read_packet(&self, packet: usize, bytes: &mut Bytes, into: &mut Vec<u8>) {
        let pieces = self.before(packet).pieces as usize..self.packets[packet].pieces as usize;
        into.clear();
        for piece in &self.pieces[pieces] {
            into.extend_from_slice(bytes.at(piece.start as usize, piece.len()));
        }
    }

    fn before(&self, packet: usize) -> Packet {
        self.packets[..packet].last().copied().unwrap_or_default()
    }
}
