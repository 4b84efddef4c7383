//! What a WAV file's format chunk says that its data is.

use crate::decode::Refusal;
use crate::decode::bytes::{Bytes, u16_le, u32_le};
use crate::decode::codec::adpcm::{Blocks, Kind};
use crate::decode::codec::pcm::Sample;
use crate::decode::codec::{BAD_HEADER, Codec, Format, gsm};
use crate::decode::index::Part;
use std::ops::Range;

// Offsets within the chunk.
const CHANNELS: usize = 2;
const RATE: usize = 4;
const BLOCK_ALIGN: usize = 12;
const BITS: usize = 14;
const VALID_BITS: usize = 18;
const SPEAKERS: usize = 20;
const SUBFORMAT: usize = 24;

// Format tags.
const PCM: u16 = 1;
const MICROSOFT_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const GSM: u16 = 0x31;
const MPEG: u16 = 0x50;
const MP3: u16 = 0x55;
const EXTENSIBLE: u16 = 0xfffe;

const MAX_CHANNELS: usize = 64;
/// Left, right, centre and back, which is how ffmpeg reads four channels that have no mask.
const FOUR_SPEAKERS: u32 = 0x107;
const PCM_PACKET_FRAMES: usize = 2048;

pub fn is_mpeg(chunk: &[u8]) -> bool {
    matches!(tag(chunk), Some(MPEG | MP3))
}

/// For any format but MPEG, whose packets are not all of one size.
pub fn part(chunk: &[u8], bytes: &mut Bytes, data: Range<usize>) -> Result<Part, Refusal> {
    let field = |at| u16_le(chunk, at).map(usize::from).ok_or(BAD_HEADER);
    let tag = tag(chunk).ok_or(BAD_HEADER)?;
    let channels = field(CHANNELS)?;
    let block = field(BLOCK_ALIGN)?;
    // The oldest kind of chunk ends before this.
    let bits = field(BITS).unwrap_or(8 * block / channels.max(1));
    if !(1..=MAX_CHANNELS).contains(&channels) {
        return Err(format!("there are {channels} channels; save it as mono or stereo").into());
    }
    let is_extensible = u16_le(chunk, 0) == Some(EXTENSIBLE);
    let valid_bits = field(VALID_BITS).ok().filter(|_| is_extensible);
    let is_padded = (bits == 24 || valid_bits == Some(24)) && block == 4 * channels;
    let adpcm = |kind| Blocks {
        kind,
        channels,
        bytes: block,
    };
    let codec = match (tag, bits, channels) {
        (PCM, ..) if is_padded && has_low_samples(bytes, &data) => Codec::Pcm(Sample::Low24),
        (PCM, 17..=24, _) if block == 4 * channels => Codec::Pcm(Sample::Signed(4)),
        (PCM, 1..=8, _) => Codec::Pcm(Sample::Unsigned8),
        (PCM, 9..=64, _) => Codec::Pcm(Sample::Signed(bits.div_ceil(8))),
        (FLOAT, 32, _) => Codec::Pcm(Sample::Float32),
        (FLOAT, 64, _) => Codec::Pcm(Sample::Float64),
        (A_LAW, ..) => Codec::Pcm(Sample::ALaw),
        (MU_LAW, ..) => Codec::Pcm(Sample::MuLaw),
        (IMA_ADPCM, 4, 1 | 2) => Codec::Adpcm(adpcm(Kind::Ima)),
        (MICROSOFT_ADPCM, _, 1 | 2) => Codec::Adpcm(adpcm(Kind::Microsoft)),
        (GSM, _, 1) => Codec::Gsm,
        _ => return Err(Refusal::Unsupported(describe(tag, bits, channels))),
    };
    let rate = u32_le(chunk, RATE).ok_or(BAD_HEADER)?;
    let mut format = Format::new(codec, rate, channels);
    format.speakers = match u32_le(chunk, SPEAKERS) {
        Some(speakers @ 1..) if is_extensible => speakers,
        _ if channels == 4 => FOUR_SPEAKERS,
        _ => 0,
    };
    cut_into_packets(format, data)
}

fn tag(chunk: &[u8]) -> Option<u16> {
    match u16_le(chunk, 0)? {
        EXTENSIBLE => u16_le(chunk, SUBFORMAT),
        tag => Some(tag),
    }
}

fn cut_into_packets(format: Format, data: Range<usize>) -> Result<Part, Refusal> {
    let codec = format.codec.clone();
    let channels = format.channels;
    let frames_in = |bytes: usize| match codec {
        Codec::Pcm(sample) => bytes / (sample.bytes() * channels),
        Codec::Adpcm(blocks) => blocks.frames(bytes),
        _ => bytes / gsm::BLOCK_BYTES * gsm::BLOCK_FRAMES,
    };
    let size = match codec {
        Codec::Pcm(sample) => PCM_PACKET_FRAMES * sample.bytes() * channels,
        Codec::Adpcm(blocks) => blocks.bytes,
        _ => gsm::BLOCK_BYTES,
    };
    if frames_in(size) == 0 {
        return Err(BAD_HEADER);
    }
    let mut part = Part::new(format)?;
    for start in data.clone().step_by(size) {
        let packet = start..data.end.min(start + size);
        let frames = frames_in(packet.len());
        part.push(packet, frames)?;
    }
    Ok(part)
}

/// The standard pads 24 bits in the low byte of four, ALSA in the high one, and the header is the same.
fn has_low_samples(bytes: &mut Bytes, data: &Range<usize>) -> bool {
    const STEP: usize = 1 << 16;
    let mut uses_low_byte = false;
    for start in data.clone().step_by(STEP) {
        for &[low, _, _, high] in bytes.at(start, STEP.min(data.end - start)).as_chunks().0 {
            if high != 0 && high != 0xff {
                return false;
            }
            uses_low_byte |= low != 0;
        }
    }
    uses_low_byte
}

fn describe(tag: u16, bits: usize, channels: usize) -> String {
    let with_sizes = |name| format!("{channels}-channel, {bits}-bit {name}");
    let codec = match tag {
        PCM => &with_sizes("PCM"),
        FLOAT => &with_sizes("floating point"),
        IMA_ADPCM => &with_sizes("IMA ADPCM"),
        MICROSOFT_ADPCM => &with_sizes("Microsoft ADPCM"),
        GSM => &with_sizes("GSM"),
        0x10 | 0x17 => "OKI ADPCM",
        0x14 | 0x40 | 0x45 | 0x64 => "G.726 ADPCM",
        0x20 => "Yamaha ADPCM",
        0x22 => "TrueSpeech",
        0x42 => "G.723.1",
        0x65 | 0x28f => "G.722",
        0x69 => "Xbox ADPCM",
        0x92 | 0x2000 => "AC-3",
        0xff | 0x1600 | 0x1602 | 0x1610 | 0x706d => "AAC",
        0x160..=0x163 => "Windows Media Audio",
        0x165 | 0x166 => "XMA",
        0x200 => "Creative ADPCM",
        0x270 => "ATRAC3",
        0x2001 => "DTS",
        0x5346 => "Flash ADPCM",
        0x566f | 0x674f..=0x6751 | 0x676f..=0x6771 => "Vorbis",
        0xa109 => "Speex",
        0xf1ac => "FLAC",
        _ => &format!("the codec numbered {tag:#06x}"),
    };
    format!("{codec} in a WAV file")
}
