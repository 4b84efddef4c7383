//! What a scene is given besides its frames.

use jamjack_assets::Pixels;
use jamjack_assets::shader::Program;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// New pixels for part of an image.
#[derive(Serialize, Deserialize)]
pub struct Patch {
    pub image: u32,
    /// That of the whole image, which they lie within.
    pub image_size: [u32; 2],
    pub corner: [u32; 2],
    pub pixels: Pixels,
}

impl Patch {
    /// Each of its rows, with the image's row that it goes in and how many bytes along that.
    pub fn rows(&self) -> impl Iterator<Item = (usize, usize, &[u8])> {
        let [left, top] = self.corner.map(|start| start as usize);
        let rows = self.pixels.rgba.chunks(4 * self.pixels.size[0] as usize);
        rows.zip(top..)
            .map(move |(bytes, row)| (row, 4 * left, bytes))
    }

    pub(crate) fn paint_on(&self, image: &mut Pixels) {
        let stride = 4 * image.size[0] as usize;
        for (row, start, bytes) in self.rows() {
            image.rgba[row * stride + start..][..bytes.len()].copy_from_slice(bytes);
        }
    }
}

/// The changes to a game's images and shaders, by their numbers.
#[derive(Default, Serialize, Deserialize)]
pub struct Uploads {
    /// `None` drops one.
    pub images: BTreeMap<u32, Option<Pixels>>,
    /// They come after `images`.
    pub patches: Vec<Patch>,
    /// Those of `images` that have had patches painted on them.
    pub painted: Vec<u32>,
    pub shaders: Vec<(u32, Program)>,
}

impl Uploads {
    pub fn put(&mut self, number: u32, pixels: Option<Pixels>) {
        self.patches.retain(|patch| patch.image != number);
        self.painted.retain(|&image| image != number);
        self.images.insert(number, pixels);
    }

    pub fn patch(&mut self, patch: Patch) {
        match self.images.get_mut(&patch.image) {
            Some(Some(image)) => {
                patch.paint_on(image);
                if !self.painted.contains(&patch.image) {
                    self.painted.push(patch.image);
                }
            }
            _ => self.patches.push(patch),
        }
    }

    /// Adds those that came after these.
    pub fn append(&mut self, mut later: Self) {
        for (number, pixels) in later.images {
            self.put(number, pixels);
        }
        later
            .patches
            .into_iter()
            .for_each(|patch| self.patch(patch));
        self.shaders.append(&mut later.shaders);
    }
}
