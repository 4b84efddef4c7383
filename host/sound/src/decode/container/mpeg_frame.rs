//! The header of an MPEG audio frame, and the summary that an encoder puts in a stream's first frame.

use crate::decode::bytes::{Bytes, u32_be};

/// In kbit/s, for layers 1 to 3 of MPEG-1, then for layer 1 and for the others of MPEG-2.
#[rustfmt::skip]
const BIT_RATES: [[u16; 14]; 5] = [
    [32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448],
    [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
    [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
    [32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256],
    [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];
const RATES: [u32; 3] = [44_100, 48_000, 32_000];
pub const HEADER_BYTES: usize = 4;
const CHECKSUM_BYTES: usize = 2;
const MAX_BORROWED_BYTES: usize = 511;
/// The frames by which a decoder's output is late.
const DECODER_DELAY: usize = 529;
/// The sizes of the fields that a Xing summary may have, by their flags.
const XING_FIELDS: [usize; 4] = [4, 4, 100, 4];
const VBRI_OFFSET: usize = 36;
/// The encoders whose extension of the summary gives their delay and padding.
const GAPLESS_ENCODERS: [&[u8]; 3] = [b"LAME", b"Lavf", b"Lavc"];

#[derive(Clone, Copy)]
pub struct Header {
    pub layer: u8,
    pub rate: u32,
    pub channels: usize,
    pub frames: usize,
    /// With the header.
    pub bytes: usize,
}

/// What a Xing, Info or VBRI frame says. It holds no sound.
#[derive(Default)]
pub struct Summary {
    pub packets: Option<usize>,
    /// The frames to drop at the start, and at the end.
    pub trim: Option<(usize, usize)>,
}

impl Header {
    pub fn at(bytes: &mut Bytes, at: usize) -> Option<Self> {
        let [0xff, kind @ 0xe0..=0xff, rates, mode] = bytes.array(at)? else {
            return None;
        };
        let halvings = [Some(2), None, Some(1), Some(0)][usize::from(kind >> 3 & 3)]?;
        let layer = [None, Some(3), Some(2), Some(1)][usize::from(kind >> 1 & 3)]?;
        let rate = RATES.get(usize::from(rates >> 2 & 3))? >> halvings;
        let table = match (halvings, layer) {
            (0, _) => usize::from(layer) - 1,
            (_, 1) => 3,
            _ => 4,
        };
        let kilobits = *BIT_RATES[table].get(usize::from(rates >> 4).checked_sub(1)?)?;
        let frames = match (halvings, layer) {
            (_, 1) => 384,
            (1.., 3) => 576,
            _ => 1152,
        };
        let slot_bytes = if layer == 1 { 4 } else { 1 };
        let slots = frames / 8 / slot_bytes * usize::from(kilobits) * 1000 / rate as usize;
        Some(Self {
            layer,
            rate,
            channels: if mode >> 6 == 3 { 1 } else { 2 },
            frames,
            bytes: (slots + usize::from(rates >> 1 & 1)) * slot_bytes,
        })
    }

    /// Whether the two could be frames of one stream.
    pub fn is_like(self, other: Self) -> bool {
        self.layer == other.layer && self.rate == other.rate
    }

    /// How many frames must be decoded before a packet like this, whose data may start in earlier ones.
    pub fn preroll(self) -> usize {
        let data = self
            .bytes
            .saturating_sub(self.data_start() + CHECKSUM_BYTES);
        (MAX_BORROWED_BYTES.div_ceil(data.max(1)) + 2) * self.frames
    }

    /// In a layer 3 frame with no checksum.
    fn data_start(self) -> usize {
        let side_information = match (self.frames, self.channels) {
            (1152, 2) => 32,
            (576, 1) => 9,
            _ => 17,
        };
        HEADER_BYTES + side_information
    }

    pub fn summary(self, frame: &[u8]) -> Option<Summary> {
        let xing = frame.get(self.data_start()..).filter(|_| self.layer == 3)?;
        if xing.starts_with(b"Xing") || xing.starts_with(b"Info") {
            return Some(parse_xing(xing).unwrap_or_default());
        }
        let vbri = frame.get(VBRI_OFFSET..)?;
        vbri.starts_with(b"VBRI\0\x01").then(Summary::default)
    }
}

fn parse_xing(xing: &[u8]) -> Option<Summary> {
    let flags = u32_be(xing, 4)?;
    let packets = u32_be(xing, 8).filter(|&packets| flags & 1 == 1 && packets > 0);
    let present = (0..XING_FIELDS.len()).filter(|field| flags >> field & 1 == 1);
    let lame = xing.get(8 + present.map(|field| XING_FIELDS[field]).sum::<usize>()..)?;
    let is_gapless = GAPLESS_ENCODERS.iter().any(|name| lame.starts_with(name));
    let trim = u32_be(lame, 20).filter(|_| is_gapless).map(|both| {
        let delay = (both >> 12 & 0xfff) as usize;
        let padding = (both & 0xfff) as usize;
        (delay + DECODER_DELAY, padding.saturating_sub(DECODER_DELAY))
    });
    Some(Summary {
        packets: packets.map(|packets| packets as usize),
        trim,
    })
}
