//! Decoding one part of a file from any place, as stereo at the part's own rate.

use super::Refusal;
use super::bytes::Bytes;
use super::codec::{Decoder, Planes};
use super::downmix;
use super::index::Part;
use crate::dsp::Frame;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How many packets could be decoded, and how many could not.
#[derive(Default)]
pub struct Tally {
    pub good: usize,
    pub bad: usize,
}

pub struct PartReader {
    decoder: Box<dyn Decoder>,
    /// For each of the part's channels.
    gains: Vec<Frame>,
    next_packet: usize,
    /// The last frames before that packet, left and right.
    held: [Vec<f32>; 2],
    packet: Vec<u8>,
    planes: Planes,
}

impl PartReader {
    pub fn new(part: &Part) -> Result<Self, Refusal> {
        Ok(Self {
            decoder: part.format.decoder()?,
            gains: downmix::gains(part.format.channels, part.format.speakers),
            next_packet: 0,
            held: Default::default(),
            packet: Vec::new(),
            planes: Planes::new(),
        })
    }

    /// Gives `count` frames from `first` on. Those that lie outside the part are silent.
    pub fn read(
        &mut self,
        part: &Part,
        bytes: &mut Bytes,
        first: isize,
        count: usize,
        tally: &mut Tally,
    ) -> Result<[Vec<f32>; 2], Refusal> {
        let decoded = |frame: isize| part.delay + (frame.max(0) as usize).min(part.frames());
        let start = decoded(first);
        let end = decoded(first + count as isize);
        self.seek(part, start)?;
        while part.first_frame(self.next_packet) < end {
            self.decode_packet(part, bytes, tally);
        }
        let needed = part.first_frame(self.next_packet) - start;
        Ok(self.held.each_mut().map(|held| {
            held.drain(..held.len() - needed);
            let mut side = vec![0.0; (-first).max(0) as usize];
            side.extend_from_slice(&held[..end - start]);
            side.resize(count, 0.0);
            side
        }))
    }

    /// Makes sure that decoding on will reach `frame` soon, and with the codec settled.
    fn seek(&mut self, part: &Part, frame: usize) -> Result<(), Refusal> {
        let packet = part.packet_with(frame.saturating_sub(part.format.codec.preroll()));
        // A packet may overlap the one before it.
        let packet = packet.saturating_sub(1);
        let first_held = part.first_frame(self.next_packet) - self.held[0].len();
        if frame < first_held || packet > self.next_packet {
            if self.next_packet > 0 {
                *self = Self::new(part)?;
            }
            self.next_packet = packet;
            self.decoder.start_at(part.first_frame(packet));
        }
        Ok(())
    }

    /// A damaged packet is as long as it should be, and silent.
    fn decode_packet(&mut self, part: &Part, bytes: &mut Bytes, tally: &mut Tally) {
        let number = self.next_packet;
        self.next_packet += 1;
        let frames = part.first_frame(number + 1) - part.first_frame(number);
        part.read_packet(number, bytes, &mut self.packet);
        let decode = || self.decoder.decode(&self.packet, &mut self.planes);
        if let Ok(Some(())) = catch_unwind(AssertUnwindSafe(decode)) {
            tally.good += 1;
        } else {
            tally.bad += 1;
            self.planes.clear();
        }
        // Any frame of a stereo MP3 may be mono.
        let gains = match self.planes.len() {
            1 => &[[1.0; 2]],
            _ => &self.gains[..],
        };
        for (side, held) in self.held.iter_mut().enumerate() {
            let start = held.len();
            held.resize(start + frames, 0.0);
            for (plane, gain) in self.planes.iter().zip(gains) {
                let gain = gain[side];
                if gain != 0.0 {
                    for (sum, sample) in held[start..].iter_mut().zip(plane) {
                        *sum += sample * gain;
                    }
                }
            }
        }
    }
}
