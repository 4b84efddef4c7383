//! What the packets of one Vorbis, Opus or FLAC stream in an Ogg file mean.

use super::comments::Comments;
use super::flac_frame::{self, StreamInfo};
use crate::decode::Refusal;
use crate::decode::bytes::{Bytes, u32_le};
use crate::decode::codec::vorbis::{self, Headers, Vorbis};
use crate::decode::codec::{BAD_HEADER, Codec, Format, opus};
use crate::decode::index::{MAX_PIECES, Part, Parts, TOO_MANY_PIECES};
use std::ops::Range;

const VORBIS: &[u8] = b"\x01vorbis";
const VORBIS_COMMENTS: &[u8] = b"\x03vorbis";
const VORBIS_SETUP: &[u8] = b"\x05vorbis";
const OPUS: &[u8] = b"OpusHead";
const OPUS_COMMENTS: &[u8] = b"OpusTags";
const FLAC: &[u8] = b"\x7fFLAC";
const FLAC_STREAM_INFO: usize = 17;
const UNSUPPORTED: [(&[u8], &str); 4] = [
    (b"Speex   ", "Speex"),
    (b"CELT    ", "CELT"),
    (b"PCM     ", "PCM in an Ogg file"),
    (b"fLaC", "FLAC in an Ogg file of the kind before 2004"),
];
/// A granule that would drop more frames than this from either end is wrong.
const MAX_TRIM: i64 = vorbis::MAX_BLOCK as i64;

pub struct Link {
    state: State,
    comments: Comments,
    packets: usize,
    /// By how many frames the packets were ahead of the granules, at the first page and after any lost one.
    lead: Option<i64>,
}

enum State {
    Beginning,
    /// Its first header has come.
    VorbisHeaders(Vec<u8>),
    Vorbis(Part, Box<Vorbis>),
    Opus(Part),
    Flac(Part, StreamInfo),
}

/// The name of the audio codec whose stream has this first packet, if it is one that is not played.
pub fn unsupported_codec(first: &[u8]) -> Option<&'static str> {
    let found = UNSUPPORTED.iter().find(|(mark, _)| first.starts_with(mark));
    found.map(|&(_, name)| name)
}

impl Link {
    /// `None` unless a stream with this first packet can be played.
    pub fn new(first: &[u8]) -> Option<Self> {
        let is_played = [VORBIS, OPUS, FLAC]
            .iter()
            .any(|mark| first.starts_with(mark));
        is_played.then(|| Self {
            state: State::Beginning,
            comments: Comments::default(),
            packets: 0,
            lead: None,
        })
    }

    pub fn add_packet(
        &mut self,
        pieces: &[Range<usize>],
        bytes: &mut Bytes,
    ) -> Result<(), Refusal> {
        self.packets += 1;
        if self.packets > MAX_PIECES {
            return Err(TOO_MANY_PIECES);
        }
        let mut packet = Vec::new();
        for piece in pieces {
            packet.extend_from_slice(bytes.at(piece.start, piece.len()));
        }
        let (part, frames) = match &mut self.state {
            State::Beginning => {
                self.state = begin(packet)?;
                return Ok(());
            }
            State::VorbisHeaders(first) => {
                let rate = u32_le(first, 12).ok_or(BAD_HEADER)?;
                if let Some(block) = packet.strip_prefix(VORBIS_COMMENTS) {
                    self.comments = Comments::parse(block, rate);
                } else if packet.starts_with(VORBIS_SETUP) {
                    self.state = set_up_vorbis(first, &packet, rate)?;
                }
                return Ok(());
            }
            State::Vorbis(part, vorbis) => (part, vorbis.count_frames(&packet)),
            State::Opus(part) => match packet.strip_prefix(OPUS_COMMENTS) {
                Some(block) => {
                    self.comments = Comments::parse(block, opus::RATE);
                    return Ok(());
                }
                None => (part, opus::packet_frames(&packet)),
            },
            State::Flac(part, info) => {
                if let [0x04 | 0x84, _, _, _, block @ ..] = &packet[..] {
                    self.comments = Comments::parse(block, info.rate);
                    part.format = info.format(self.comments.speakers);
                }
                let header = flac_frame::Header::parse(&packet, *info);
                (part, header.map(|header| header.frames as usize))
            }
        };
        frames.map_or(Ok(()), |frames| part.push_pieces(pieces, frames))
    }

    /// A granule that falls short of the packets trims the start on the first page, and the end on the last.
    pub fn end_page(&mut self, granule: i64, follows_gap: bool, is_last: bool) {
        let is_vorbis = matches!(self.state, State::Vorbis(..));
        let (State::Vorbis(part, _) | State::Opus(part)) = &mut self.state else {
            return;
        };
        if follows_gap {
            self.lead = None;
        }
        if granule <= 0 || part.packet_count() == 0 {
            return;
        }
        let excess = part.decoded_frames() as i64 - granule;
        let trim = |frames: i64| match frames {
            0..=MAX_TRIM => frames as usize,
            _ => 0,
        };
        if self.lead.is_none() && !is_last {
            self.lead = Some(excess);
            if is_vorbis && part.delay == 0 {
                part.delay = trim(excess);
            }
        }
        part.padding = trim(excess.saturating_sub(self.lead.unwrap_or(0)));
    }

    pub fn finish(self, parts: &mut Parts) -> Result<(), Refusal> {
        let (State::Vorbis(part, _) | State::Opus(part) | State::Flac(part, _)) = self.state else {
            return Err(BAD_HEADER);
        };
        parts.offer_loop(self.comments.loop_points());
        parts.add(part)
    }
}

fn begin(first: Vec<u8>) -> Result<State, Refusal> {
    if first.starts_with(OPUS) {
        let head = opus::Head::parse(&first)?;
        let delay = head.delay;
        let channels = head.channels();
        let mut part = Part::new(Format::new(Codec::Opus(head), opus::RATE, channels))?;
        part.delay = delay;
        Ok(State::Opus(part))
    } else if first.starts_with(FLAC) {
        let info = first.get(FLAC_STREAM_INFO..).and_then(StreamInfo::parse);
        let info = info.ok_or(BAD_HEADER)?;
        Ok(State::Flac(Part::new(info.format(None))?, info))
    } else {
        Ok(State::VorbisHeaders(first))
    }
}

fn set_up_vorbis(first: &[u8], setup: &[u8], rate: u32) -> Result<State, Refusal> {
    let headers = Headers {
        identification: first.into(),
        setup: setup.into(),
    };
    let vorbis = Vorbis::new(&headers)?;
    let format = Format::new(Codec::Vorbis(headers), rate, vorbis.channels());
    Ok(State::Vorbis(Part::new(format)?, vorbis.into()))
}
