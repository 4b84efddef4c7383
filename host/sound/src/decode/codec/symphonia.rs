//! Calling one of Symphonia's decoders, which here neither trims nor keeps time.

use super::Planes;
use symphonia::core::codecs::audio::{
    AudioCodecId, AudioCodecParameters, AudioDecoder, AudioDecoderOptions,
};
use symphonia::core::packet::PacketRef;
use symphonia::core::units::{Duration, Timestamp};

pub fn parameters(codec: AudioCodecId) -> AudioCodecParameters {
    let mut parameters = AudioCodecParameters::new();
    parameters.for_codec(codec);
    parameters
}

pub fn options() -> AudioDecoderOptions {
    AudioDecoderOptions::default().gapless(false)
}

/// `frames` is for a codec whose packets do not give their own length.
pub fn decode(
    decoder: &mut dyn AudioDecoder,
    packet: &[u8],
    frames: usize,
    planes: &mut Planes,
) -> Option<()> {
    let packet = PacketRef::new(0, Timestamp::ZERO, Duration::new(frames as u64), packet);
    let audio = decoder.decode_ref(&packet).ok()?;
    audio.copy_to_vecs_planar(planes);
    Some(())
}
