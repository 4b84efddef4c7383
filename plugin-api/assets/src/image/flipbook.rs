//! Collecting the frames of a GIF or a WebP.

use super::draft::Draft;
use super::{MAX_FRAMES, tags};
use crate::Pixels;
use crate::pack::Packing;
use jamjack_abi::assets::MAX_IMAGE_SIDE;

/// Browsers show a frame that asks for this many milliseconds, or fewer, for [`USUAL_MILLISECONDS`].
const TOO_BRIEF: u32 = 10;
const USUAL_MILLISECONDS: u32 = 100;

pub(super) struct Flipbook {
    size: [u32; 2],
    frames: Vec<Vec<u8>>,
    durations: Vec<u32>,
}

impl Flipbook {
    pub fn new(size: [u32; 2]) -> Self {
        Self {
            size,
            frames: Vec::new(),
            durations: Vec::new(),
        }
    }

    pub fn push(&mut self, rgba: Vec<u8>, milliseconds: u32) -> Result<(), String> {
        let [width, height] = self.size;
        let fitting = (MAX_IMAGE_SIDE / width * (MAX_IMAGE_SIDE / height)) as usize;
        // One picture may be a strip, which its sheet cuts up.
        let most = fitting.clamp(1, MAX_FRAMES);
        if self.frames.len() == most {
            return Err(format!(
                "an image holds at most {most} of its {width}x{height} frames; make it smaller or shorter"
            ));
        }
        self.frames.push(rgba);
        self.durations.push(match milliseconds {
            ..=TOO_BRIEF => USUAL_MILLISECONDS,
            _ => milliseconds,
        });
        Ok(())
    }

    /// It plays `repeat` times, or for ever if that is 0.
    pub fn finish(mut self, repeat: u32) -> Result<Draft, String> {
        if self.frames.len() <= 1 {
            let rgba = self
                .frames
                .pop()
                .ok_or("it has no frames; export it again")?;
            let size = self.size;
            return Ok(Draft::still(Pixels { size, rgba }));
        }
        let mut packing = Packing::new(&vec![self.size; self.frames.len()], [0; 4])?;
        for (index, rgba) in self.frames.iter().enumerate() {
            packing.fill(index, rgba);
        }
        let mut draft = Draft::new(&packing.rects, packing.pixels);
        draft.sheet.animations = tags::whole(&self.durations, repeat);
        Ok(draft)
    }
}
