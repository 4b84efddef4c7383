//! MPEG audio of layers 1 to 3. A packet is one frame.

use super::symphonia::{decode, options, parameters};
use super::{Decoder, Planes};
use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP1, CODEC_ID_MP2, CODEC_ID_MP3};
use symphonia::default::codecs::MpaDecoder;

/// Symphonia's decoder keeps to the channels of its first frame, so there is one for each count.
#[derive(Default)]
pub struct Mpeg {
    mono: Option<MpaDecoder>,
    stereo: Option<MpaDecoder>,
}

impl Decoder for Mpeg {
    fn decode(&mut self, packet: &[u8], planes: &mut Planes) -> Option<()> {
        let &[_, kind, _, mode] = packet.first_chunk()?;
        let decoder = match mode >> 6 {
            3 => &mut self.mono,
            _ => &mut self.stereo,
        };
        if decoder.is_none() {
            let codec = match kind >> 1 & 3 {
                3 => CODEC_ID_MP1,
                2 => CODEC_ID_MP2,
                _ => CODEC_ID_MP3,
            };
            *decoder = MpaDecoder::try_new(&parameters(codec), &options()).ok();
        }
        decode(decoder.as_mut()?, packet, 0, planes)
    }
}
