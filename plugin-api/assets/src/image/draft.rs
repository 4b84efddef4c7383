//! An image that has been decoded, and may yet be cut up.

use super::pieces::{self, Piece};
use super::{Image, animation, check_size};
use crate::spelling::other_spellings;
use crate::{Pixels, encode};
use jamjack_abi::assets::{Frame, Sheet, Slice, Spellings};

pub(super) struct Draft {
    pub sheet: Sheet,
    /// Until it is [`fit`](Self::fit), this may be larger than an image may be.
    pub pixels: Pixels,
    pub slices: Vec<Slice>,
    /// The size of the file's first frame, which is at the top left. None once that has been taken apart.
    pub own_size: Option<[u16; 2]>,
}

impl Draft {
    /// `rects` has the frames, and is not empty.
    pub fn new(rects: &[[u16; 4]], pixels: Pixels) -> Self {
        let frame = |&rect| Frame {
            name: String::new(),
            rect,
        };
        Self {
            sheet: Sheet {
                frames: rects.iter().map(frame).collect(),
                animations: Vec::new(),
                origin: [0.5, 0.5],
            },
            pixels,
            slices: Vec::new(),
            own_size: Some([rects[0][2], rects[0][3]]),
        }
    }

    pub fn still(pixels: Pixels) -> Self {
        let [width, height] = pixels.size.map(|side| side as u16);
        Self::new(&[[0, 0, width, height]], pixels)
    }

    pub fn set_slices(&mut self, slices: Vec<Slice>) {
        self.slices = slices;
        for slice in &mut self.slices {
            slice.keys.sort_by_key(|key| key.frame);
        }
    }

    /// Replaces the pixels with these pieces of them. The frames become the last of the pieces.
    pub fn rearrange(&mut self, pieces: &[Piece]) -> Result<(), String> {
        let packing = pieces::assemble(&self.pixels, pieces)?;
        let frames = self.sheet.frames.iter_mut().rev();
        for (frame, &rect) in frames.zip(packing.rects.iter().rev()) {
            frame.rect = rect;
        }
        self.pixels = packing.pixels;
        self.own_size = None;
        Ok(())
    }

    /// Lays the frames of a strip out in rows, if it is too long.
    pub fn fit(&mut self) -> Result<(), String> {
        if check_size(self.pixels.size).is_ok() {
            return Ok(());
        }
        let frames = self.sheet.frames.iter();
        self.rearrange(&Vec::from_iter(
            frames.map(|frame| Piece::plain(frame.rect)),
        ))
    }

    pub fn finish(mut self) -> Image {
        animation::add_default(&mut self.sheet);
        let spellings = self.spellings();
        let trailer = if spellings.is_empty() && self.slices.is_empty() {
            Vec::new()
        } else {
            encode((spellings, self.slices))
        };
        Image {
            sheet: self.sheet,
            pixels: self.pixels,
            trailer,
            own_size: self.own_size,
        }
    }

    /// Worked out here, so that no game has to carry Unicode's tables.
    fn spellings(&self) -> Spellings {
        let frames = self.sheet.frames.iter().map(|frame| &frame.name);
        let animations = self.sheet.animations.iter().map(|it| &it.name);
        let slices = self.slices.iter().map(|slice| &slice.name);
        let names = frames.chain(animations).chain(slices);
        names
            .flat_map(|name| other_spellings(name).map(move |other| (other, name.clone())))
            .collect()
    }
}
