//! Vorbis, and the lengths of its packets.
//!
//! The decoder is lewton's, since Symphonia 0.6's gives wrong samples for three channels or more.

use super::{BAD_HEADER, Decoder, Planes};
use crate::decode::{Refusal, downmix};
use lewton::audio::{PreviousWindowRight, get_decoded_sample_count, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};
use std::rc::Rc;
use symphonia::core::io::{BitReaderRtl, ReadBitsRtl};

pub const MAX_BLOCK: usize = 8192;
const MAX_CHANNELS: u8 = 8;
const SIGNATURE_BYTES: usize = 7;
/// Codebooks may have an entry for each bit of their header, and this many more, up to a limit.
const FREE_ENTRIES: usize = 1 << 14;
const MAX_ENTRIES: usize = 1 << 19;
/// An entry counts as several if it has more dimensions than this.
const USUAL_DIMENSIONS: u32 = 16;

/// A stream's first and third packets. They are kept as they are, since what they unpack to is far larger.
#[derive(Clone)]
pub struct Headers {
    pub identification: Rc<[u8]>,
    pub setup: Rc<[u8]>,
}

pub struct Vorbis {
    identification: IdentHeader,
    setup: SetupHeader,
    overlap: PreviousWindowRight,
    /// The size of the last block, and what lewton gave for it.
    previous: Option<(usize, Planes)>,
}

impl Vorbis {
    pub fn new(headers: &Headers) -> Result<Self, Refusal> {
        let identification = read_header_ident(&headers.identification).or(Err(BAD_HEADER))?;
        let channels = identification.audio_channels;
        if channels > MAX_CHANNELS {
            let what = format!("Vorbis of {channels} channels");
            return Err(Refusal::Unsupported(what));
        }
        let codebooks = headers.setup.get(SIGNATURE_BYTES..);
        codebooks.and_then(check_codebooks).ok_or(BAD_HEADER)?;
        let sizes = (identification.blocksize_0, identification.blocksize_1);
        Ok(Self {
            setup: read_header_setup(&headers.setup, channels, sizes).or(Err(BAD_HEADER))?,
            identification,
            overlap: PreviousWindowRight::new(),
            previous: None,
        })
    }

    pub fn channels(&self) -> usize {
        self.identification.audio_channels.into()
    }

    /// Stands in for decoding the stream's next packet. `None` if that is not audio.
    pub fn count_frames(&mut self, packet: &[u8]) -> Option<usize> {
        let block = self.block_size(packet)?;
        let previous = self.previous.replace((block, Planes::new()));
        Some(previous.map_or(0, |(previous, _)| (previous + block) / 4))
    }

    fn block_size(&self, packet: &[u8]) -> Option<usize> {
        let short = 1 << self.identification.blocksize_0;
        let long = 1 << self.identification.blocksize_1;
        let count = get_decoded_sample_count(&self.identification, &self.setup, packet).ok()?;
        Some(if count == short / 2 { short } else { long })
    }

    fn synthesise(&mut self, packet: &[u8]) -> Option<Planes> {
        read_audio_packet_generic(&self.identification, &self.setup, packet, &mut self.overlap).ok()
    }
}

impl Decoder for Vorbis {
    /// A packet's frames end at the centre of its block. Before a short block lewton goes on past that, and
    /// those frames are put back at the start of the next packet.
    fn decode(&mut self, packet: &[u8], planes: &mut Planes) -> Option<()> {
        let block = self.block_size(packet)?;
        // It gives nothing at all for a first block.
        let primed = self.overlap.is_empty().then(|| self.synthesise(packet));
        let given = self.synthesise(packet).or(primed.flatten())?;
        planes.clear();
        if let Some((previous, earlier)) = &self.previous {
            let early = previous.saturating_sub(block) / 4;
            planes.extend(downmix::vorbis_order(self.channels()).iter().map(|&place| {
                let earlier = &earlier[place];
                [
                    &earlier[earlier.len().saturating_sub(early)..],
                    &given[place],
                ]
                .concat()
            }));
        }
        self.previous = Some((block, given));
        Some(())
    }
}

/// A few bytes can describe codebooks that would take gigabytes to build.
fn check_codebooks(setup: &[u8]) -> Option<()> {
    let mut reader = BitReaderRtl::new(setup);
    let mut bits = |count: u32| reader.read_bits_leq32(count).ok();
    let mut allowance = (FREE_ENTRIES + 8 * setup.len()).min(MAX_ENTRIES) as u64;
    for _ in 0..=bits(8)? {
        let _sync = bits(24)?;
        let dimensions = bits(16).filter(|&dimensions| dimensions > 0)?;
        let entries = bits(24)?;
        let cost = u64::from(entries) * u64::from(dimensions.div_ceil(USUAL_DIMENSIONS));
        allowance = allowance.checked_sub(cost)?;
        let is_ordered = bits(1)? == 1;
        if is_ordered {
            let _first_length = bits(5)?;
            let mut left = entries;
            while left > 0 {
                left = left.checked_sub(bits(left.ilog2() + 1)?)?;
            }
        } else {
            let is_sparse = bits(1)? == 1;
            for _ in 0..entries {
                if !is_sparse || bits(1)? == 1 {
                    let _length = bits(5)?;
                }
            }
        }
        let fits = |root: &u32| root.checked_pow(dimensions).is_some_and(|n| n <= entries);
        let stored = match bits(4)? {
            0 => continue,
            1 => (1..).take_while(fits).count() as u32,
            _ => entries * dimensions,
        };
        let _minimum = bits(32)?;
        let _delta = bits(32)?;
        let value_bits = bits(4)? + 1;
        let _is_sequence = bits(1)?;
        for _ in 0..stored {
            bits(value_bits)?;
        }
    }
    Some(())
}
