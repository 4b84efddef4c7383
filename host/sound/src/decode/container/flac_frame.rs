//! A FLAC stream's format, and the header of each of its frames.

use crate::decode::bytes::u32_be;
use crate::decode::codec::{Codec, Format};
use symphonia::core::checksum::Crc8Ccitt;
use symphonia::core::io::Monitor;

pub const MAX_HEADER_BYTES: usize = 16;
const RATES: [u32; 11] = [
    88_200, 176_400, 192_000, 8000, 16_000, 22_050, 24_000, 32_000, 44_100, 48_000, 96_000,
];

#[derive(Clone, Copy, PartialEq)]
pub struct StreamInfo {
    pub rate: u32,
    channels: u8,
    bits: u8,
}

impl StreamInfo {
    pub fn parse(block: &[u8]) -> Option<Self> {
        let fields = u32_be(block, 10)?;
        Some(Self {
            rate: fields >> 12,
            channels: (fields >> 9 & 7) as u8 + 1,
            bits: (fields >> 4 & 31) as u8 + 1,
        })
    }

    pub fn format(self, speakers: Option<u32>) -> Format {
        let bits = self.bits.into();
        Format {
            speakers: speakers.unwrap_or(0),
            ..Format::new(Codec::Flac { bits }, self.rate, self.channels.into())
        }
    }
}

#[derive(Clone, Copy)]
pub struct Header {
    /// A frame may differ from what the stream says.
    pub info: StreamInfo,
    pub frames: u32,
    /// It counts either packets or frames.
    pub number: u64,
}

impl Header {
    pub fn parse(bytes: &[u8], stream: StreamInfo) -> Option<Self> {
        let (&[0xff, 0xf8 | 0xf9, sizes, layout], mut rest) = bytes.split_first_chunk()? else {
            return None;
        };
        let number = take_coded_number(&mut rest)?;
        let mut take = |count: usize| {
            let field = rest.split_off(..count)?.iter();
            Some(field.fold(0, |value, &byte| value << 8 | u32::from(byte)))
        };
        let frames = match sizes >> 4 {
            0 => return None,
            1 => 192,
            code @ 2..=5 => 144 << code,
            6 => take(1)? + 1,
            7 => take(2)? + 1,
            code => 1 << code,
        };
        let rate = match sizes & 15 {
            0 => stream.rate,
            12 => take(1)? * 1000,
            13 => take(2)?,
            14 => take(2)? * 10,
            code => *RATES.get(usize::from(code) - 1)?,
        };
        let channels = match layout >> 4 {
            code @ 0..8 => code + 1,
            8..=10 => 2,
            _ => return None,
        };
        let bits = match layout & 15 {
            0 => stream.bits,
            2 => 8,
            4 => 12,
            8 => 16,
            10 => 20,
            12 => 24,
            14 => 32,
            _ => return None,
        };
        let mut checksum = Crc8Ccitt::new(0);
        checksum.process_buf_bytes(&bytes[..bytes.len() - rest.len()]);
        let info = StreamInfo {
            rate,
            channels,
            bits,
        };
        (checksum.crc() == *rest.first()?).then_some(Self {
            info,
            frames,
            number,
        })
    }

    /// Whether it could come straight after `earlier`.
    pub fn follows(self, earlier: Self) -> bool {
        let step = self.number.wrapping_sub(earlier.number);
        self.info == earlier.info && (step == 1 || step == u64::from(earlier.frames))
    }
}

/// It is coded as a character is in UTF-8.
fn take_coded_number(bytes: &mut &[u8]) -> Option<u64> {
    let first = *bytes.split_off_first()?;
    let length = match first.leading_ones() {
        0 => return Some(first.into()),
        1 | 8 => return None,
        length => length,
    };
    let mut rest = bytes.split_off(..length as usize - 1)?.iter();
    rest.try_fold(u64::from(first & 0x7f >> length), |number, &byte| {
        (byte >> 6 == 2).then_some(number << 6 | u64::from(byte & 63))
    })
}
