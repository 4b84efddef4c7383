//! Reading a recording more slowly at the same pitch, by going back over a little of it again and again.
//!
//! Each step back lands where the waveform is most alike, and is cross-faded. The method is known as WSOLA.

use crate::dsp::resample::MAX_TAPS;
use crate::dsp::{BLOCK, Block};
use crate::recording::{ChunkSource, Course, Recording};

/// The seconds that the head may be from its true place, and that a step back may miss its mark by.
const REACH: f64 = 0.006;
const SEARCH: f64 = 0.004;
/// Bounds the search at the highest sample rates.
const MAX_SEARCH_FRAMES: usize = 256;
const COMPARED_FRAMES: usize = 256;
const FADE_BLOCKS: usize = 4;

pub struct Stretcher {
    /// The frames that have been played.
    pub at: f64,
    pub course: Course,
    /// How many frames that is ahead of its true place.
    lead: f64,
    /// The head that it is fading from, and for how many more blocks.
    fading: Option<(f64, usize)>,
}

impl Stretcher {
    pub fn new(at: f64, course: Course) -> Self {
        Self {
            at,
            course,
            lead: 0.0,
            fading: None,
        }
    }

    /// How far back from its head it may read.
    pub fn frames_behind(recording: &Recording) -> usize {
        MAX_TAPS + recording.layout.rate as usize / 20
    }

    pub fn read<'a>(
        &mut self,
        recording: &'a Recording,
        speed: f32,
        tempo: f32,
        chunk: ChunkSource<'a, '_>,
    ) -> Block {
        let rate = f64::from(recording.layout.rate);
        if self.fading.is_none() {
            let back = match self.lead {
                lead if tempo == 1.0 => lead,
                lead if lead > REACH * rate => self.likest(recording, lead + REACH * rate, chunk),
                _ => 0.0,
            };
            self.fading = (back != 0.0).then_some((self.at, FADE_BLOCKS));
            self.at -= back;
            self.lead -= back;
        }
        self.lead += recording.step(speed) * BLOCK as f64 * f64::from(1.0 - tempo);
        let mut block = recording.read(&mut self.at, speed, self.course, chunk);
        if let Some((mut at, blocks)) = self.fading.take() {
            let old = recording.read(&mut at, speed, self.course, chunk);
            for (index, (frame, old)) in block.iter_mut().zip(old).enumerate() {
                let share = (blocks * BLOCK - index) as f32 / (FADE_BLOCKS * BLOCK) as f32;
                *frame = [0, 1].map(|side| frame[side] + (old[side] - frame[side]) * share);
            }
            self.fading = (blocks > 1).then_some((at, blocks - 1));
        }
        block
    }

    /// The step back, of about `frames`, to what is most like the sound at the head.
    fn likest<'a>(&self, recording: &'a Recording, frames: f64, chunk: ChunkSource<'a, '_>) -> f64 {
        let search = ((SEARCH * f64::from(recording.layout.rate)) as usize).min(MAX_SEARCH_FRAMES);
        let furthest = frames as i64 + search as i64;
        let mut here = [0.0; COMPARED_FRAMES];
        let mut there = [0.0; COMPARED_FRAMES + 2 * MAX_SEARCH_FRAMES];
        recording.copy(0, self.at as i64, self.course, chunk, &mut here);
        recording.copy(0, self.at as i64 - furthest, self.course, chunk, &mut there);
        let difference = |offset: usize| {
            here.iter()
                .zip(&there[offset..])
                .map(|(a, b)| (a - b) * (a - b))
                .sum::<f32>()
        };
        // The middle comes first, so that it is the choice in silence.
        let offsets = std::iter::once(search)
            .chain(0..2 * search)
            .map(|offset| (offset, difference(offset)));
        let best = offsets
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(search, |(offset, _)| offset);
        (furthest - best as i64) as f64
    }
}
