//! Sampled sound, kept at its own rate and read at any speed.

use crate::RATE;
use crate::dsp::resample::{Kernel, MAX_TAPS};
use crate::dsp::{BLOCK, Block, SILENCE};
use jamjack_abi::music::Repeat;
use jamjack_assets::sounds::MAX_MINUTES;
use serde::{Deserialize, Serialize};

const MAX_RATE: u32 = 768_000;
/// Over all channels: 15 minutes of stereo at 48 kHz.
const MAX_SAMPLES: usize = 86_400_000;
/// The most samples that a frame may advance.
const MAX_STEP: f64 = 16.0;
/// A long recording is decoded this many frames at a time.
pub const CHUNK_FRAMES: usize = 1 << 14;

/// One or two, of the same length.
pub type Channels = Vec<Vec<i16>>;

/// Gives the chunk of a number, if that has been decoded.
pub type ChunkSource<'a, 'f> = &'f dyn Fn(usize) -> Option<&'a Channels>;

/// All that is known of a recording without its samples.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Layout {
    pub rate: u32,
    pub frames: usize,
    /// The first frame of the file's own loop, and the one after its last.
    pub loop_points: Option<(usize, usize)>,
}

pub struct Recording {
    pub layout: Layout,
    /// All of a short one, and the first chunk of a long one.
    pub head: Channels,
}

/// How a recording's frames follow each other. From `end` on there is silence, unless it goes back to `start`.
#[derive(Clone, Copy, PartialEq)]
pub struct Course {
    start: Option<usize>,
    end: usize,
}

impl Course {
    /// The frame that is heard after this many, unless it is over by then.
    pub fn frame(self, played: u64) -> Option<usize> {
        match (played.checked_sub(self.end as u64), self.start) {
            (None, _) => Some(played as usize),
            (Some(past), start) => {
                start.map(|start| start + (past % (self.end - start) as u64) as usize)
            }
        }
    }

    /// The frames from `played` on, as stretches that each lie in one chunk.
    pub fn stretches(self, mut played: u64) -> impl Iterator<Item = std::ops::Range<usize>> {
        std::iter::from_fn(move || {
            let first = self.frame(played)?;
            let stretch = first..self.end.min((first + 1).next_multiple_of(CHUNK_FRAMES));
            played += stretch.len() as u64;
            Some(stretch)
        })
    }
}

impl Recording {
    pub fn whole(rate: u32, head: Channels) -> Self {
        Self {
            layout: Layout {
                rate,
                frames: head[0].len(),
                loop_points: None,
            },
            head,
        }
    }

    /// Refuses a size that is past the limits.
    pub fn check_size(rate: u32, channels: usize, frames: u64) -> Result<(), String> {
        if !(1..=MAX_RATE).contains(&rate) {
            Err(format!(
                "the sample rate is {rate} Hz; it must be from 1 to {MAX_RATE}"
            ))
        } else if !(1..=2).contains(&channels) {
            Err(format!(
                "there are {channels} channels; save it as mono or stereo"
            ))
        } else if frames > u64::from(rate * 60 * MAX_MINUTES) {
            Err(format!(
                "a sound may last at most {MAX_MINUTES} minutes; shorten it"
            ))
        } else if frames > (MAX_SAMPLES / channels) as u64 {
            Err(format!(
                "a sound may hold at most {MAX_SAMPLES} samples; shorten it or save it at 48 kHz"
            ))
        } else {
            Ok(())
        }
    }

    /// The numbers of the chunks that the head does not hold.
    pub fn streamed_chunks(&self) -> std::ops::Range<usize> {
        match self.head[0].len() {
            held if held < self.layout.frames => {
                held / CHUNK_FRAMES..self.layout.frames.div_ceil(CHUNK_FRAMES)
            }
            _ => 0..0,
        }
    }

    pub fn course(&self, repeat: Repeat) -> Course {
        let Layout {
            rate,
            frames,
            loop_points,
        } = self.layout;
        let frame = |seconds: f64| (seconds * f64::from(rate)).round() as usize;
        let points = match repeat {
            Repeat::Never => {
                return Course {
                    start: None,
                    end: frames,
                };
            }
            Repeat::AsWritten => loop_points,
            Repeat::Between(start, end) => Some((frame(start), frame(end))),
        };
        let points = points.map(|(start, end)| (start, end.min(frames)));
        let (start, end) = points
            .filter(|(start, end)| start < end)
            .unwrap_or((0, frames));
        Course {
            start: (end > 0).then_some(start),
            end,
        }
    }

    /// The head once through at [`RATE`], interleaved.
    pub fn render(&self) -> Vec<f32> {
        let frames = (self.head[0].len() as f64 * f64::from(RATE) / f64::from(self.layout.rate))
            .round() as usize;
        let mut stereo = Vec::with_capacity(2 * (frames + BLOCK));
        let mut position = 0.0;
        while stereo.len() < 2 * frames {
            stereo.extend(
                self.read(&mut position, 1.0, self.course(Repeat::Never), &|_| None)
                    .as_flattened(),
            );
        }
        stereo.truncate(2 * frames);
        stereo
    }

    /// The frames that one frame of the mix advances by.
    pub fn step(&self, pitch: f32) -> f64 {
        (f64::from(pitch) * f64::from(self.layout.rate) / f64::from(RATE)).min(MAX_STEP)
    }

    /// Copies one channel into a silent `window`, from where `first` frames have been played.
    pub fn copy<'a>(
        &'a self,
        side: usize,
        first: i64,
        course: Course,
        chunk: ChunkSource<'a, '_>,
        window: &mut [f32],
    ) {
        let samples = |stretch: std::ops::Range<usize>| {
            self.head[side].get(stretch.clone()).or_else(|| {
                chunk(stretch.start / CHUNK_FRAMES)?
                    .get(side)?
                    .get(stretch.start % CHUNK_FRAMES..)
            })
        };
        let mut filled = (-first).clamp(0, window.len() as i64) as usize;
        for stretch in course.stretches(first.max(0) as u64) {
            let Some(rest) = window.get_mut(filled..).filter(|rest| !rest.is_empty()) else {
                break;
            };
            filled += stretch.len();
            let wanted = rest.iter_mut().take(stretch.len());
            for (out, &sample) in wanted.zip(samples(stretch).unwrap_or_default()) {
                *out = f32::from(sample) / 32768.0;
            }
        }
    }

    /// The block at `position`, which counts the frames that have been played, and moves on. `chunk` gives what
    /// the head lacks, and one that has not come is silent.
    pub fn read<'a>(
        &'a self,
        position: &mut f64,
        pitch: f32,
        course: Course,
        chunk: ChunkSource<'a, '_>,
    ) -> Block {
        let step = self.step(pitch);
        let kernel = Kernel::for_step(step);
        let first = position.floor() as i64 - kernel.lead() as i64;
        let fraction = *position - position.floor();
        let mut window = [0.0; BLOCK * MAX_STEP as usize + MAX_TAPS + 1];
        let window = &mut window[..(fraction + step * BLOCK as f64) as usize + kernel.taps()];
        let mut block = SILENCE;
        for side in 0..self.head.len() {
            self.copy(side, first, course, chunk, window);
            kernel.resample(
                window,
                fraction,
                step,
                block.iter_mut().map(|frame| &mut frame[side]),
            );
        }
        if self.head.len() == 1 {
            block.iter_mut().for_each(|frame| frame[1] = frame[0]);
        }
        *position += step * BLOCK as f64;
        block
    }
}

/// Little-endian, a channel at a time.
pub fn append_samples(channels: &Channels, bytes: &mut Vec<u8>) {
    bytes.reserve_exact(2 * channels.iter().map(Vec::len).sum::<usize>());
    for samples in channels {
        bytes.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    }
}

/// The reverse of [`append_samples`].
pub fn split_samples(bytes: &[u8], channels: usize) -> Channels {
    let pairs = bytes.as_chunks().0;
    let frames = pairs.len() / channels;
    let channel = |index: usize| {
        pairs[index * frames..][..frames]
            .iter()
            .map(|&pair| i16::from_le_bytes(pair))
            .collect()
    };
    (0..channels).map(channel).collect()
}
