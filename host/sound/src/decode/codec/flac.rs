//! FLAC. A packet is one frame, and whatever lies between it and the next.

use super::symphonia::{decode, options, parameters};
use super::{Decoder, Planes};
use symphonia::core::checksum::Crc16Ansi;
use symphonia::core::codecs::audio::well_known::CODEC_ID_FLAC;
use symphonia::core::io::Monitor;
use symphonia::default::codecs::FlacDecoder;

pub struct Flac(FlacDecoder);

impl Flac {
    pub fn new(rate: u32, channels: usize, bits: u32) -> Option<Self> {
        // The file's own STREAMINFO may be wrong about its sizes, so this one allows any.
        let mut info = [0; 34];
        info[..4].copy_from_slice(&[0, 16, 0xff, 0xff]);
        let format = rate << 12 | (channels as u32 - 1) << 9 | (bits - 1) << 4;
        info[10..14].copy_from_slice(&format.to_be_bytes());
        let mut parameters = parameters(CODEC_ID_FLAC);
        parameters.with_extra_data(info.into());
        FlacDecoder::try_new(&parameters, &options()).ok().map(Self)
    }
}

impl Decoder for Flac {
    fn decode(&mut self, packet: &[u8], planes: &mut Planes) -> Option<()> {
        decode(&mut self.0, &packet[..intact_length(packet)?], 0, planes)
    }
}

/// The most bytes of `packet` that end with their own checksum.
pub fn intact_length(packet: &[u8]) -> Option<usize> {
    let mut whole = Crc16Ansi::new(0);
    whole.process_buf_bytes(packet);
    if whole.crc() == 0 {
        return Some(packet.len());
    }
    let mut running = Crc16Ansi::new(0);
    let ends = packet.iter().zip(1..).filter_map(|(&byte, length)| {
        running.process_byte(byte);
        (running.crc() == 0).then_some(length)
    });
    ends.max()
}
