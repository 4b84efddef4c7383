//! One texture that holds the images which a game is drawing, so that changing image never breaks a batch.
//!
//! It is a cache. An image gets a place at once while the texture is small, and after that when a frame draws it.

use crate::canary::LossWatch;
use crate::target::{Area, Texels, Texture};
use crate::{Gl, Patch, Renderer};
use anyhow::{Result, ensure};
use etagere::{AllocId, BucketedAtlasAllocator, size2};
use jamjack_abi::draw::{PLACEHOLDER, PLACEHOLDER_SIZE};
use jamjack_assets::Pixels;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BinaryHeap;

const FIRST_SIDE: u32 = 256;
/// It grows past this only for what one frame draws.
const USUAL_SIDE: u32 = 4096;
const MAX_SIDE: u32 = 8192;
/// An image with sides under this has its edges repeated round it, so that sampling needs no clamp.
/// Larger ones would then no longer fit side by side.
const UNBORDERED_SIDE: u32 = 2048;

struct Image {
    /// Premultiplied, so that smoothing never drags in the colour of a transparent pixel.
    texels: Pixels,
    /// With its corner, inside the border.
    place: Option<(AllocId, [i32; 2])>,
}

impl Image {
    /// Writes a part of it to its place, with the border beside that.
    fn write_to(&self, page: &Texture, part: Area) {
        let Some((_, corner)) = self.place else {
            return;
        };
        let Pixels { size, rgba } = &self.texels;
        let part = part.grown(border(*size));
        let [left, top] = part.corner;
        let [width, height] = size.map(|side| side as i32);
        let right = left + part.size[0] as i32;
        let mut bytes = Vec::with_capacity(4 * (part.size[0] * part.size[1]) as usize);
        for y in top..top + part.size[1] as i32 {
            let row = &rgba[4 * (y.clamp(0, height - 1) * width) as usize..];
            for (from, to) in [
                (0, i32::from(left < 0)),
                (left.max(0), right.min(width)),
                (width - i32::from(right > width), width),
            ] {
                bytes.extend_from_slice(&row[4 * from as usize..4 * to as usize]);
            }
        }
        page.write(
            Area {
                corner: [corner[0] + left, corner[1] + top],
                ..part
            },
            &bytes,
        );
    }

    fn write_all_to(&self, page: &Texture) {
        self.write_to(page, Area::whole(self.texels.size));
    }
}

pub struct Atlas {
    gl: Gl,
    /// It is never drawn into, as a driver need keep no copy of a texture that is.
    pub page: Texture,
    size: [u32; 2],
    losses: LossWatch,
    filter: u32,
    max_side: u32,
    allocator: BucketedAtlasAllocator,
    images: FxHashMap<u32, Image>,
    /// How many of them have no place.
    unplaced: usize,
    /// The images of the last frame that did not fit, so that packing them is not tried again and again.
    too_many: FxHashSet<u32>,
    /// Goes up whenever an image comes, goes or moves.
    pub version: u64,
}

impl Atlas {
    pub fn new(renderer: &Renderer, filter: u32) -> Result<Self> {
        let gl = &renderer.gl;
        let mut atlas = Self {
            gl: gl.clone(),
            page: page(gl, [FIRST_SIDE; 2], filter)?,
            size: [FIRST_SIDE; 2],
            losses: renderer.canary.watch(),
            filter,
            max_side: renderer.max_texture.min(MAX_SIDE),
            allocator: BucketedAtlasAllocator::new(size2(FIRST_SIDE as i32, FIRST_SIDE as i32)),
            images: FxHashMap::default(),
            unplaced: 0,
            too_many: FxHashSet::default(),
            version: 0,
        };
        atlas.put(PLACEHOLDER, placeholder())?;
        Ok(atlas)
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// An image's premultiplied pixels.
    pub fn texels(&self, number: u32) -> Option<&Pixels> {
        Some(&self.images.get(&number)?.texels)
    }

    /// Where an image is, or the placeholder if it is nowhere.
    pub fn area(&self, number: u32) -> Area {
        let area = |number| {
            let image = self.images.get(&number)?;
            Some(Area {
                corner: image.place?.1,
                size: image.texels.size,
            })
        };
        area(number)
            .or_else(|| area(PLACEHOLDER))
            .unwrap_or(Area::whole([0; 2]))
    }

    /// Whether a frame's images have to be [admitted](Self::admit).
    pub fn is_crowded(&self) -> bool {
        self.unplaced > 0
    }

    /// Adds or replaces an image.
    pub fn put(&mut self, number: u32, mut pixels: Pixels) -> Result<()> {
        premultiply(&mut pixels);
        self.put_texels(number, pixels)
    }

    /// As [`put`](Self::put), for pixels that are premultiplied.
    pub fn put_texels(&mut self, number: u32, texels: Pixels) -> Result<()> {
        match self.images.get_mut(&number) {
            _ if texels.rgba.is_empty() => {}
            Some(image) if image.texels.size == texels.size => {
                image.texels = texels;
                image.write_all_to(&self.page);
            }
            _ => {
                self.remove(number);
                self.images.insert(
                    number,
                    Image {
                        texels,
                        place: None,
                    },
                );
                self.unplaced += 1;
                self.version += 1;
                if self.unplaced == 1 && self.allocate(number, USUAL_SIDE) {
                    self.fill(&[number])?;
                }
            }
        }
        Ok(())
    }

    pub fn patch(&mut self, mut patch: Patch) {
        if let Some(image) = self
            .images
            .get_mut(&patch.image)
            .filter(|image| image.texels.size == patch.image_size)
        {
            premultiply(&mut patch.pixels);
            patch.paint_on(&mut image.texels);
            image.write_to(
                &self.page,
                Area {
                    corner: patch.corner.map(|start| start as i32),
                    size: patch.pixels.size,
                },
            );
        }
    }

    pub fn remove(&mut self, number: u32) {
        match self.images.remove(&number).map(|image| image.place) {
            Some(Some((allocation, _))) => self.allocator.deallocate(allocation),
            Some(None) => self.unplaced -= 1,
            None => return,
        }
        self.version += 1;
    }

    /// Gives each of a frame's images a place. If there is no room for one, all that it does not draw lose theirs.
    pub fn admit(&mut self, drawn: &FxHashSet<u32>) -> Result<()> {
        let is_unplaced = |number: &u32| {
            self.images
                .get(number)
                .is_some_and(|image| image.place.is_none())
        };
        let mut waiting: Vec<u32> = drawn.iter().copied().filter(is_unplaced).collect();
        if waiting.is_empty() || self.too_many == *drawn {
            return Ok(());
        }
        if !waiting
            .iter()
            .all(|&number| self.allocate(number, USUAL_SIDE))
        {
            self.allocator.clear();
            self.images
                .values_mut()
                .for_each(|image| image.place = None);
            self.unplaced = self.images.len();
            self.version += 1;
            let others = drawn.iter().filter(|&&number| number != PLACEHOLDER);
            let mut tallest: BinaryHeap<_> = others
                .filter_map(|number| Some((self.images.get(number)?.texels.size[1], *number)))
                .collect();
            waiting = vec![PLACEHOLDER];
            waiting.extend(std::iter::from_fn(|| Some(tallest.pop()?.1)));
            for &number in &waiting {
                self.allocate(number, MAX_SIDE);
            }
        }
        self.fill(&waiting)?;
        let left_out = waiting
            .iter()
            .map(|number| &self.images[number])
            .find(|image| image.place.is_none());
        let [width, height] = left_out.map_or([0; 2], |image| image.texels.size);
        self.too_many = if width > 0 {
            drawn.clone()
        } else {
            FxHashSet::default()
        };
        let most = self.max_side;
        ensure!(
            width == 0,
            "there is no room for a {width}x{height} image: the images of one frame must fit in {most}x{most}"
        );
        Ok(())
    }

    /// Finds a place for an image that has none, in a texture of up to `most` a side. [`fill`](Self::fill) follows.
    fn allocate(&mut self, number: u32, most: u32) -> bool {
        let Some(image) = self.images.get_mut(&number) else {
            return false;
        };
        let border = border(image.texels.size);
        let [width, height] = Area::whole(image.texels.size).grown(border).size;
        loop {
            if let Some(place) = self.allocator.allocate(size2(width as i32, height as i32)) {
                image.place = Some((
                    place.id,
                    place
                        .rectangle
                        .min
                        .to_array()
                        .map(|start| start + border as i32),
                ));
                self.unplaced -= 1;
                self.version += 1;
                return true;
            }
            // One side at a time, since the last step is 128 MB.
            let mut room = self.allocator.size();
            *if room.width <= room.height {
                &mut room.width
            } else {
                &mut room.height
            } *= 2;
            if room.width > most.min(self.max_side) as i32 {
                return false;
            }
            self.allocator.grow(room);
        }
    }

    /// Writes images that have just got their places, or all of them if the texture has to grow.
    fn fill(&mut self, numbers: &[u32]) -> Result<()> {
        let room = self.allocator.size().to_u32().to_array();
        if self.size == room {
            numbers
                .iter()
                .for_each(|number| self.images[number].write_all_to(&self.page));
        } else {
            self.page = page(&self.gl, room, self.filter)?;
            self.size = room;
            self.refill();
        }
        Ok(())
    }

    /// Goes on with another context.
    pub fn move_to(&mut self, renderer: &Renderer) -> Result<()> {
        self.gl = renderer.gl.clone();
        self.losses = renderer.canary.watch();
        self.page = page(&self.gl, self.size, self.filter)?;
        self.refill();
        Ok(())
    }

    /// Restores what the driver has lost, if anything.
    pub fn restore(&mut self) {
        if self.losses.take() {
            self.refill();
        }
    }

    fn refill(&mut self) {
        self.version += 1;
        self.images
            .values()
            .for_each(|image| image.write_all_to(&self.page));
    }
}

fn page(gl: &Gl, size: [u32; 2], filter: u32) -> Result<Texture> {
    let page = Texture::new(gl, size, Texels::Bytes, filter)?;
    // Nothing is sampled past its edges, and this is the cheapest way to say so to a software renderer.
    page.wrap(glow::REPEAT);
    Ok(page)
}

pub fn border([width, height]: [u32; 2]) -> u32 {
    u32::from(width.max(height) < UNBORDERED_SIDE)
}

fn premultiply(pixels: &mut Pixels) {
    for [red, green, blue, alpha] in pixels.rgba.as_chunks_mut().0 {
        for channel in [red, green, blue] {
            *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
        }
    }
}

/// Magenta and black checks, which no artist would choose.
fn placeholder() -> Pixels {
    let side = u32::from(PLACEHOLDER_SIZE);
    let check = |at: u32| {
        if (at % side / 4 + at / side / 4).is_multiple_of(2) {
            [255, 0, 255, 255]
        } else {
            [24, 0, 24, 255]
        }
    };
    Pixels {
        size: [side; 2],
        rgba: (0..side * side).flat_map(check).collect(),
    }
}
