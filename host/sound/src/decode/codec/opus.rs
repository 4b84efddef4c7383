//! Opus, and the lengths of its packets.

use super::{BAD_HEADER, Decoder, Planes};
use crate::decode::bytes::u16_le;
use crate::decode::{Refusal, downmix};
use opus_rs::multistream::{ChannelMappingTable, MultistreamDecoder};

/// Whatever the rate of the sound that was encoded.
pub const RATE: u32 = 48_000;
const MAX_PACKET_FRAMES: usize = 5760;
const MAX_CHANNELS: u8 = 8;
const SILENT_CHANNEL: u8 = 255;

/// A stream's first packet.
#[derive(Clone)]
pub struct Head {
    pub delay: usize,
    gain: f32,
    table: ChannelMappingTable,
}

impl Head {
    pub fn parse(packet: &[u8]) -> Result<Self, Refusal> {
        let (fixed, rest) = packet.split_first_chunk::<19>().ok_or(BAD_HEADER)?;
        let channels = fixed[9];
        let family = fixed[18];
        let mut table = match (family, channels) {
            (0, 1 | 2) => ChannelMappingTable {
                channels,
                stream_count: 1,
                coupled_count: channels - 1,
                mapping: (0..channels).collect(),
            },
            (2 | 3, _) => return Err(Refusal::unsupported("ambisonic Opus")),
            (_, 1..=MAX_CHANNELS) => {
                ChannelMappingTable::parse(family, channels, rest).ok_or(BAD_HEADER)?
            }
            _ => return Err(Refusal::Unsupported(format!("Opus of {channels} channels"))),
        };
        let decoded = table.stream_count.saturating_add(table.coupled_count);
        let exists = |&channel: &u8| channel < decoded || channel == SILENT_CHANNEL;
        if !(1..=MAX_CHANNELS).contains(&table.stream_count) || !table.mapping.iter().all(exists) {
            return Err(BAD_HEADER);
        }
        if family == 1 {
            let order = downmix::vorbis_order(channels.into());
            table.mapping = order.iter().map(|&place| table.mapping[place]).collect();
        }
        let decibels = f32::from(u16_le(fixed, 16).ok_or(BAD_HEADER)?.cast_signed()) / 256.0;
        Ok(Self {
            delay: u16_le(fixed, 10).ok_or(BAD_HEADER)?.into(),
            gain: 10f32.powf(decibels / 20.0),
            table,
        })
    }

    pub fn channels(&self) -> usize {
        self.table.channels.into()
    }
}

/// `None` if the packet is not audio.
pub fn packet_frames(packet: &[u8]) -> Option<usize> {
    let contents = usize::from(*packet.first()?);
    let each = match contents >> 3 {
        silk @ 0..12 => [480, 960, 1920, 2880][silk % 4],
        hybrid @ 12..16 => 480 << (hybrid % 2),
        celt => 120 << (celt % 4),
    };
    let count = match contents & 3 {
        0 => 1,
        1 | 2 => 2,
        _ => usize::from(packet.get(1)? & 63),
    };
    Some(each * count).filter(|frames| (1..=MAX_PACKET_FRAMES).contains(frames))
}

pub struct Opus {
    decoder: MultistreamDecoder,
    channels: usize,
    gain: f32,
    interleaved: Vec<f32>,
}

impl Opus {
    pub fn new(head: &Head) -> Option<Self> {
        Some(Self {
            decoder: MultistreamDecoder::new(RATE as i32, head.table.clone()).ok()?,
            channels: head.channels(),
            gain: head.gain,
            interleaved: Vec::new(),
        })
    }
}

impl Decoder for Opus {
    fn decode(&mut self, packet: &[u8], planes: &mut Planes) -> Option<()> {
        let frames = packet_frames(packet)?;
        self.interleaved.resize(frames * self.channels, 0.0);
        let decoded = self.decoder.decode(packet, frames, &mut self.interleaved);
        decoded.ok()?;
        planes.resize(self.channels, Vec::new());
        for (channel, plane) in planes.iter_mut().enumerate() {
            let samples = self.interleaved[channel..].iter().step_by(self.channels);
            plane.clear();
            plane.extend(samples.map(|sample| sample * self.gain));
        }
        Some(())
    }
}
