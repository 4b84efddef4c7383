//! An open sound file, which gives any of its frames at the recording's one rate.

use super::Refusal;
use super::bytes::Bytes;
use super::index::Index;
use super::part_reader::{PartReader, Tally};
use crate::dsp::resample::Kernel;
use crate::dsp::to_i16;
use crate::recording::Channels;
use std::ops::Range;
use std::rc::Rc;

pub struct Reader {
    bytes: Bytes,
    index: Rc<Index>,
    /// The part that was read last, and its number.
    open: Option<(usize, PartReader)>,
    position: usize,
    tally: Tally,
}

impl Reader {
    pub fn new(bytes: Bytes, index: Rc<Index>) -> Self {
        Self {
            bytes,
            index,
            open: None,
            position: 0,
            tally: Tally::default(),
        }
    }

    /// The frame after the last that was read.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Judged by the packets that it has decoded.
    pub fn is_mostly_damaged(&self) -> bool {
        self.tally.bad > self.tally.good
    }

    /// Gives fewer frames only at the end.
    pub fn read(&mut self, first: usize, frames: usize) -> Result<Channels, Refusal> {
        let index = Rc::clone(&self.index);
        self.position = first.saturating_add(frames);
        let mut channels = vec![Vec::new(); index.channels];
        for (number, span) in index.spans.iter().enumerate() {
            let start = first.max(span.start);
            let end = self.position.min(span.end);
            if start < end {
                self.append(number, start - span.start..end - span.start, &mut channels)?;
            }
        }
        self.bytes.check()?;
        Ok(channels)
    }

    /// `frames` count from the start of the part, at the recording's rate.
    fn append(
        &mut self,
        number: usize,
        frames: Range<usize>,
        channels: &mut Channels,
    ) -> Result<(), Refusal> {
        let part = &self.index.parts[number];
        let mut reader = match self.open.take() {
            Some((open, reader)) if open == number => reader,
            _ => PartReader::new(part)?,
        };
        let step = f64::from(part.format.rate) / f64::from(self.index.layout.rate);
        let kernel = Kernel::for_step(step);
        let position = frames.start as f64 * step;
        let first = position as isize - kernel.lead() as isize;
        let fraction = position.fract();
        let count = (fraction + step * frames.len() as f64) as usize + kernel.taps();
        let sides = reader.read(part, &mut self.bytes, first, count, &mut self.tally)?;
        let mut resampled = vec![0.0; frames.len()];
        for (samples, side) in channels.iter_mut().zip(sides) {
            kernel.resample(&side, fraction, step, resampled.iter_mut());
            samples.extend(resampled.iter().map(|&sample| to_i16(sample)));
        }
        self.open = Some((number, reader));
        Ok(())
    }
}
