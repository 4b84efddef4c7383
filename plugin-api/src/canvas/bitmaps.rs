//! Draws bitmaps, and sends the host only the pixels that it does not have.

use super::Canvas;
use super::sprite::Sprite;
use crate::Bitmap;
use crate::bitmap::NEEDS_BITMAPS;
use crate::embed::Link;
use glam::{UVec2, Vec2};
use jamjack_abi::command;
use std::sync::atomic::{AtomicU64, Ordering};

/// Each band of this many rows is sent as the one rectangle that holds its changes.
const BAND: usize = 32;

/// One of the host's images, and what it holds.
struct Slot {
    name: String,
    number: u32,
    size: UVec2,
    rgba: Vec<u8>,
    version: Option<u64>,
    /// Whether this frame draws it.
    is_taken: bool,
}

#[derive(Default)]
pub(super) struct BitmapSlots {
    slots: Vec<Slot>,
    patch: Vec<u8>,
}

impl Canvas<'_> {
    /// Draws a bitmap as a sprite, with its top left corner `at`.
    pub fn bitmap(&mut self, bitmap: &Bitmap, at: Vec2) -> Sprite<'_> {
        self.kept.composition.begin();
        let number = self
            .kept
            .composition
            .bitmaps
            .upload(bitmap, self.assets.link());
        self.push_image(number, bitmap.size(), at, 0);
        self.last_sprite(number, bitmap.size().as_vec2())
    }
}

impl BitmapSlots {
    /// Makes an image of the host's hold `bitmap` for this frame, and returns its number.
    pub fn upload(&mut self, bitmap: &Bitmap, link: &Link) -> u32 {
        static VERSIONS: AtomicU64 = AtomicU64::new(0);
        link.require(NEEDS_BITMAPS);
        let version = bitmap
            .version
            .get()
            .or_else(|| Some(VERSIONS.fetch_add(1, Ordering::Relaxed)));
        bitmap.version.set(version);
        let size = bitmap.size();
        let find = |fits: &dyn Fn(&Slot) -> bool| self.slots.iter().position(fits);
        // Frames draw much the same in the same order, so the first that is free most often held this one.
        let index = find(&|slot| slot.version == version)
            .or_else(|| find(&|slot| !slot.is_taken && slot.size == size))
            .or_else(|| find(&|slot| !slot.is_taken))
            .unwrap_or_else(|| {
                let name = format!("<bitmap {}>", self.slots.len());
                self.slots.push(Slot {
                    name,
                    number: 0,
                    size: UVec2::ZERO,
                    rgba: Vec::new(),
                    version: None,
                    is_taken: false,
                });
                self.slots.len() - 1
            });
        let slot = &mut self.slots[index];
        slot.is_taken = true;
        if slot.size != size {
            slot.size = size;
            slot.rgba = vec![0; bitmap.bytes().len()];
            slot.number = link.services().upload(&slot.name, size.into(), &slot.rgba);
        }
        if std::mem::replace(&mut slot.version, version) != version && !slot.rgba.is_empty() {
            slot.send_changes(bitmap.bytes(), &mut self.patch, link);
        }
        slot.number
    }

    pub fn end_frame(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.is_taken = false);
    }
}

impl Slot {
    fn send_changes(&mut self, rgba: &[u8], patch: &mut Vec<u8>, link: &Link) {
        let stride = 4 * self.size.x as usize;
        for (band, (old, new)) in self
            .rgba
            .chunks_mut(BAND * stride)
            .zip(rgba.chunks(BAND * stride))
            .enumerate()
        {
            let [mut left, mut top, mut right, mut bottom] = [usize::MAX, usize::MAX, 0, 0];
            for (row, (old, new)) in old
                .chunks(stride)
                .zip(new.chunks(stride))
                .enumerate()
                .filter(|(_, (old, new))| old != new)
            {
                let pairs = || std::iter::zip(old.as_chunks::<4>().0, new.as_chunks::<4>().0);
                left = left.min(pairs().position(|(old, new)| old != new).unwrap_or(0));
                right = right.max(pairs().rposition(|(old, new)| old != new).unwrap_or(0) + 1);
                top = top.min(row);
                bottom = row + 1;
            }
            if bottom > 0 {
                patch.clear();
                new.chunks(stride)
                    .take(bottom)
                    .skip(top)
                    .for_each(|row| patch.extend(&row[4 * left..4 * right]));
                let rect = [left, band * BAND + top, right - left, bottom - top]
                    .map(|pixels| pixels as f32);
                link.services()
                    .command(command::PATCH, &self.name, rect, patch);
                old.copy_from_slice(new);
            }
        }
    }
}
