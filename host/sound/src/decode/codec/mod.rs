//! Turning one packet into samples.

pub mod adpcm;
mod flac;
pub mod gsm;
mod mpeg;
pub mod opus;
pub mod pcm;
mod symphonia;
pub mod tracker;
pub mod vorbis;

pub use flac::intact_length;

use super::Refusal;
use crate::recording::CHUNK_FRAMES;
use std::rc::Rc;

/// Samples, a channel at a time.
pub type Planes = Vec<Vec<f32>>;

pub trait Decoder {
    /// Replaces `planes`, in the order of their speakers' bits. Gives `None` for a damaged packet.
    fn decode(&mut self, packet: &[u8], planes: &mut Planes) -> Option<()>;

    /// Tells a new decoder the frame at which its first packet will start.
    fn start_at(&mut self, _frame: usize) {}
}

#[derive(Clone)]
pub struct Format {
    pub codec: Codec,
    pub rate: u32,
    pub channels: usize,
    /// See [`downmix`](super::downmix).
    pub speakers: u32,
}

#[derive(Clone)]
pub enum Codec {
    Pcm(pcm::Sample),
    Adpcm(adpcm::Blocks),
    Gsm,
    Mpeg {
        preroll: usize,
    },
    Flac {
        bits: u32,
    },
    Vorbis(vorbis::Headers),
    Opus(opus::Head),
    /// Makes its own decoder, so that a program which lists no module has no player for one.
    Tracker(Rc<dyn Fn() -> Box<dyn Decoder>>),
}

impl Codec {
    /// How many frames a new decoder needs before its output is right.
    pub fn preroll(&self) -> usize {
        match self {
            Self::Pcm(_) | Self::Adpcm(_) | Self::Flac { .. } => 0,
            Self::Vorbis(_) => vorbis::MAX_BLOCK,
            Self::Gsm => CHUNK_FRAMES,
            Self::Mpeg { preroll } => *preroll,
            Self::Tracker(_) => tracker::PREROLL,
            Self::Opus(_) => 2 * CHUNK_FRAMES,
        }
    }
}

impl Format {
    /// With the usual speakers for that many channels.
    pub fn new(codec: Codec, rate: u32, channels: usize) -> Self {
        Self {
            codec,
            rate,
            channels,
            speakers: 0,
        }
    }

    pub fn decoder(&self) -> Result<Box<dyn Decoder>, Refusal> {
        fn boxed(decoder: Option<impl Decoder + 'static>) -> Result<Box<dyn Decoder>, Refusal> {
            Ok(Box::new(decoder.ok_or(BAD_HEADER)?))
        }
        match &self.codec {
            Codec::Pcm(sample) => Ok(Box::new(pcm::Pcm::new(*sample, self.channels))),
            Codec::Adpcm(blocks) => boxed(adpcm::Adpcm::new(*blocks, self.rate)),
            Codec::Gsm => Ok(Box::new(gsm::Gsm::new())),
            Codec::Mpeg { .. } => Ok(Box::new(mpeg::Mpeg::default())),
            Codec::Flac { bits } => boxed(flac::Flac::new(self.rate, self.channels, *bits)),
            Codec::Vorbis(headers) => Ok(Box::new(vorbis::Vorbis::new(headers)?)),
            Codec::Tracker(start) => Ok(start()),
            Codec::Opus(head) => boxed(opus::Opus::new(head)),
        }
    }
}

pub const BAD_HEADER: Refusal = Refusal::Damaged("its header is damaged");
