//! One texture that holds all of a game's images, so that changing image never breaks a batch.

use super::target::{Area, Target, Texture};
use super::{Gl, Renderer};
use anyhow::{Context, Result};
use etagere::{AllocId, BucketedAtlasAllocator, size2};
use jamjack_abi::draw::{PLACEHOLDER, PLACEHOLDER_SIZE, Region};
use jamjack_assets::Pixels;
use rustc_hash::FxHashMap;

const FIRST_SIDE: u32 = 256;
const MAX_SIDE: u32 = 8192;
/// The width of the region table, which the vertex shader also knows.
const REGIONS_PER_ROW: usize = 256;

pub struct Atlas {
    gl: Gl,
    page: Target,
    filter: u32,
    max_side: u32,
    allocator: BucketedAtlasAllocator,
    images: FxHashMap<u32, (AllocId, Area)>,
    table: Texture,
    table_rows: usize,
    /// What the table holds, or `None` once an image has moved.
    regions: Option<Vec<Region>>,
}

impl Atlas {
    pub fn new(renderer: &Renderer, pixel_art: bool) -> Result<Self> {
        let (gl, filter) = (&renderer.gl, if pixel_art { glow::NEAREST } else { glow::LINEAR });
        let mut atlas = Self {
            gl: gl.clone(),
            page: Target::new(gl, [FIRST_SIDE; 2], filter)?,
            filter,
            max_side: renderer.max_texture.min(MAX_SIDE),
            allocator: BucketedAtlasAllocator::new(size2(FIRST_SIDE as i32, FIRST_SIDE as i32)),
            images: FxHashMap::default(),
            table: table(gl, 1)?,
            table_rows: 1,
            regions: None,
        };
        atlas.put(PLACEHOLDER, placeholder())?;
        Ok(atlas)
    }

    pub fn side(&self) -> u32 {
        self.page.output().size[0]
    }

    /// Adds or replaces an image.
    pub fn put(&mut self, number: u32, mut pixels: Pixels) -> Result<()> {
        if pixels.rgba.is_empty() {
            return Ok(());
        }
        if self.images.get(&number).is_none_or(|(_, area)| area.size != pixels.size) {
            self.regions = None;
            if let Some((old, _)) = self.images.remove(&number) {
                self.allocator.deallocate(old);
            }
            let place = self.allocate(pixels.size)?;
            self.images.insert(number, place);
        }
        // Premultiplied, so that smoothing never drags in the colour of a transparent pixel.
        for [red, green, blue, alpha] in pixels.rgba.as_chunks_mut().0 {
            for channel in [red, green, blue] {
                *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
            }
        }
        self.page.texture.write(self.images[&number].1, &pixels.rgba);
        Ok(())
    }

    fn allocate(&mut self, size: [u32; 2]) -> Result<(AllocId, Area)> {
        loop {
            if let Some(place) = self.allocator.allocate(size2(size[0] as i32, size[1] as i32)) {
                return Ok((place.id, Area { corner: place.rectangle.min.to_array(), size }));
            }
            let (old, most) = (self.side() as i32, self.max_side);
            let side = Some(self.side() * 2).filter(|&side| side <= most).with_context(|| {
                format!(
                    "there is no room for a {}x{} image: a game's images must fit in {most}x{most}",
                    size[0], size[1]
                )
            })?;
            let page = Target::new(&self.gl, [side; 2], self.filter)?;
            self.page.output().blit(&self.gl, page.output(), [0, 0, old, old]);
            self.page = page;
            self.allocator.grow(size2(side as i32, side as i32));
        }
    }

    /// Makes the table say where each of `regions` is. None can reach outside its image.
    pub fn resolve(&mut self, regions: &[Region]) -> Result<()> {
        if regions.is_empty() || self.regions.as_deref() == Some(regions) {
            return Ok(());
        }
        let rows = regions.len().div_ceil(REGIONS_PER_ROW);
        if rows > self.table_rows {
            (self.table, self.table_rows) = (table(&self.gl, rows)?, rows);
        }
        let place = |&Region { image, rect }: &Region| {
            let (_, area) = self.images.get(&image).unwrap_or(&self.images[&PLACEHOLDER]);
            let axis = |axis: usize| {
                let start = u32::from(rect[axis]).min(area.size[axis]);
                (
                    area.corner[axis] as f32 + start as f32,
                    u32::from(rect[axis + 2]).min(area.size[axis] - start) as f32,
                )
            };
            let ((x, width), (y, height)) = (axis(0), axis(1));
            [x, y, width, height]
        };
        let mut places: Vec<[f32; 4]> = regions.iter().map(place).collect();
        places.resize(rows * REGIONS_PER_ROW, [0.0; 4]);
        self.table.write(Area::whole([REGIONS_PER_ROW as u32, rows as u32]), bytemuck::cast_slice(&places));
        self.regions = Some(regions.to_vec());
        Ok(())
    }

    pub fn bind(&self) {
        self.page.texture.bind(0);
        self.table.bind(1);
    }
}

fn table(gl: &Gl, rows: usize) -> Result<Texture> {
    Texture::new(gl, [REGIONS_PER_ROW as u32, rows as u32], glow::FLOAT, glow::NEAREST)
}

/// Magenta and black checks, which no artist would choose.
fn placeholder() -> Pixels {
    let side = u32::from(PLACEHOLDER_SIZE);
    let check = |at: u32| {
        if (at % side / 4 + at / side / 4).is_multiple_of(2) { [255, 0, 255, 255] } else { [24, 0, 24, 255] }
    };
    Pixels { size: [side; 2], rgba: (0..side * side).flat_map(check).collect() }
}
