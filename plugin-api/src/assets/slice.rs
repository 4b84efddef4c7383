//! The named parts of an image's frames.

use super::Assets;
use crate::Rect;
use glam::{IVec2, Vec2};
use jamjack_abi::assets::{self as raw, SliceKey};
use std::rc::Rc;

/// A part of a frame that is marked in Aseprite: a hit box, or the place for a hat.
///
/// All of it is in pixels from the frame's top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slice {
    /// Its bounds.
    pub rect: Rect,
    /// The part that a nine-slice stretches, if it has one.
    pub center: Option<Rect>,
    /// Its pivot, if it has one.
    pub pivot: Option<Vec2>,
}

impl Slice {
    fn new(key: &SliceKey) -> Self {
        let area = |corner: Vec2, part: [i32; 4]| {
            let [left, top, width, height] = part.map(|length| length as f32);
            Rect::new(corner.x + left, corner.y + top, width, height)
        };
        let rect = area(Vec2::ZERO, key.rect);
        Self {
            rect,
            center: key.center.map(|center| area(rect.min, center)),
            pivot: key.pivot.map(|at| rect.min + IVec2::from(at).as_vec2()),
        }
    }
}

impl Assets {
    /// Where a slice is in one frame of an image, unless that frame lacks it. The index wraps round.
    ///
    /// To draw a slice, ask for the image `"hero#hand"`, whose origin is the slice's pivot.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn draw(canvas: &mut Canvas, assets: &Assets, corner: Vec2, frame: usize) {
    /// canvas.sprite("hero", corner).frame(frame).origin(Vec2::ZERO);
    /// if let Some(hand) = assets.slice("hero", "hand", frame) {
    ///     canvas.sprite("sword", corner + hand.pivot.unwrap_or(hand.rect.center()));
    /// }
    /// # }
    /// ```
    pub fn slice(&self, image: &str, slice: &str, frame: usize) -> Option<Slice> {
        let slices = self.slices(image);
        let image = self.image(image);
        let names = slices.iter().map(|slice| slice.name.as_str());
        let index = image.find(self.link(), "slice", slice, names)?;
        let frame = frame % image.sheet.frames.len();
        slices[index].in_frame(frame as u32).map(Slice::new)
    }

    /// The bounds and the centre of the first nine-slice in an image's first frame.
    pub(crate) fn nine_slice(&self, image: &str) -> Option<(Rect, Rect)> {
        self.slices(image).iter().find_map(|slice| {
            let slice = Slice::new(slice.in_frame(0)?);
            Some((slice.rect, slice.center?))
        })
    }

    fn slices(&self, image: &str) -> Rc<Vec<raw::Slice>> {
        self.derived(image, |_| {
            postcard::from_bytes(&self.image(image).encoded_slices).unwrap_or_default()
        })
    }
}
