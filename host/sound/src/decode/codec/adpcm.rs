//! IMA and Microsoft ADPCM. A packet is one block.

use super::symphonia::{decode, options, parameters};
use super::{Decoder, Planes};
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_ADPCM_IMA_WAV, CODEC_ID_ADPCM_MS};
use symphonia::default::codecs::AdpcmDecoder;

#[derive(Clone, Copy)]
pub enum Kind {
    Ima,
    Microsoft,
}

#[derive(Clone, Copy)]
pub struct Blocks {
    pub kind: Kind,
    /// One or two.
    pub channels: usize,
    /// The size of each but the last, which may be cut short.
    pub bytes: usize,
}

impl Blocks {
    /// How many frames a block of this size holds.
    pub fn frames(self, bytes: usize) -> usize {
        let share = bytes / self.channels;
        let frames = match self.kind {
            // Two channels take turns, four bytes at a time.
            Kind::Ima if self.channels == 2 => share.checked_sub(4).map(|data| 1 + data / 4 * 8),
            Kind::Ima => share.checked_sub(4).map(|data| 1 + 2 * data),
            Kind::Microsoft => bytes
                .checked_sub(7 * self.channels)
                .map(|data| 2 + 2 * data / self.channels),
        };
        frames.unwrap_or(0)
    }
}

pub struct Adpcm {
    blocks: Blocks,
    decoder: AdpcmDecoder,
}

impl Adpcm {
    pub fn new(blocks: Blocks, rate: u32) -> Option<Self> {
        let frames = blocks.frames(blocks.bytes) as u64;
        let mut parameters = parameters(match blocks.kind {
            Kind::Ima => CODEC_ID_ADPCM_IMA_WAV,
            Kind::Microsoft => CODEC_ID_ADPCM_MS,
        });
        parameters
            .with_sample_rate(rate)
            .with_channels(Channels::Discrete(blocks.channels as u16))
            .with_frames_per_block(frames)
            .with_max_frames_per_packet(frames);
        let decoder = AdpcmDecoder::try_new(&parameters, &options()).ok()?;
        Some(Self { blocks, decoder })
    }
}

impl Decoder for Adpcm {
    fn decode(&mut self, packet: &[u8], planes: &mut Planes) -> Option<()> {
        let mut block = packet.to_vec();
        block.resize(self.blocks.bytes, 0);
        let frames = self.blocks.frames(block.len());
        decode(&mut self.decoder, &block, frames, planes)
    }
}
