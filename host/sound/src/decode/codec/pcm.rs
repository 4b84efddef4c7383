//! Samples that are stored one by one.

use super::{Decoder, Planes};

#[derive(Clone, Copy)]
pub enum Sample {
    Unsigned8,
    /// Little-endian, in this many bytes.
    Signed(usize),
    /// 24 bits in the low three of four bytes, as in ALSA's S24_LE recordings.
    Low24,
    Float32,
    Float64,
    ALaw,
    MuLaw,
}

impl Sample {
    pub fn bytes(self) -> usize {
        match self {
            Self::Unsigned8 | Self::ALaw | Self::MuLaw => 1,
            Self::Signed(bytes) => bytes,
            Self::Low24 | Self::Float32 => 4,
            Self::Float64 => 8,
        }
    }

    fn value(self, bytes: &[u8]) -> f32 {
        let signed = |bytes: [u8; 4]| i32::from_le_bytes(bytes) as f32 / 2_147_483_648.0;
        match (self, bytes) {
            (Self::Unsigned8, &[a]) => signed([0, 0, 0, a ^ 0x80]),
            (Self::Signed(_), &[a, b]) => signed([0, 0, a, b]),
            (Self::Signed(_), &[.., a, b, c]) | (Self::Low24, &[a, b, c, _]) => {
                signed([0, a, b, c])
            }
            (Self::Float32, &[a, b, c, d]) => f32::from_le_bytes([a, b, c, d]),
            (Self::Float64, bytes) => bytes.try_into().map_or(0.0, f64::from_le_bytes) as f32,
            (Self::ALaw, &[code]) => a_law(code ^ 0x55) / 32768.0,
            (Self::MuLaw, &[code]) => mu_law(!code) / 32768.0,
            _ => 0.0,
        }
    }
}

fn a_law(code: u8) -> f32 {
    let mantissa = u16::from(code & 15) << 4;
    let size = f32::from(match code >> 4 & 7 {
        0 => mantissa + 8,
        exponent => (mantissa + 0x108) << (exponent - 1),
    });
    if code & 0x80 == 0 { -size } else { size }
}

fn mu_law(code: u8) -> f32 {
    const BIAS: u16 = 0x84;
    let mantissa = u16::from(code & 15) << 3;
    let size = f32::from(((mantissa + BIAS) << (code >> 4 & 7)) - BIAS);
    if code & 0x80 == 0 { size } else { -size }
}

pub struct Pcm {
    sample: Sample,
    channels: usize,
}

impl Pcm {
    pub fn new(sample: Sample, channels: usize) -> Self {
        Self { sample, channels }
    }
}

impl Decoder for Pcm {
    fn decode(&mut self, packet: &[u8], planes: &mut Planes) -> Option<()> {
        let width = self.sample.bytes();
        planes.resize(self.channels, Vec::new());
        for (channel, plane) in planes.iter_mut().enumerate() {
            let frames = packet.chunks_exact(width * self.channels);
            plane.clear();
            plane.extend(frames.map(|frame| self.sample.value(&frame[channel * width..][..width])));
        }
        Some(())
    }
}
