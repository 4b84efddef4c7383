//! One texture that holds all of a game's images, so that changing image never breaks a batch.

use crate::MAX_REGIONS;
use crate::canary::LossWatch;
use crate::target::{Area, Texels, Texture};
use crate::{Gl, Renderer};
use anyhow::{Result, ensure};
use etagere::{AllocId, BucketedAtlasAllocator, size2};
use jamjack_abi::draw::{PAYLOAD, PLACEHOLDER, PLACEHOLDER_SIZE, Record, Region};
use jamjack_assets::Pixels;
use rustc_hash::FxHashMap;

const FIRST_SIDE: u32 = 256;
const MAX_SIDE: u32 = 8192;
/// An image with sides under this has its edges repeated round it, so that sampling needs no clamp.
/// Larger ones would then no longer fit side by side.
const UNBORDERED_SIDE: u32 = 2048;
/// The width of the region table, which the vertex shader also knows.
const REGIONS_PER_ROW: usize = 256;

struct Image {
    allocation: AllocId,
    /// Without its border.
    area: Area,
    /// As they are on the page, for filling a new one or one that the driver has lost.
    texels: Vec<u8>,
}

impl Image {
    fn write_to(&self, page: &Texture) {
        page.write(self.area.grown(border(self.area.size)), &self.texels);
    }
}

pub struct Atlas {
    gl: Gl,
    /// It is never drawn into, as a driver need keep no copy of a texture that is.
    page: Texture,
    size: [u32; 2],
    losses: LossWatch,
    filter: u32,
    max_side: u32,
    allocator: BucketedAtlasAllocator,
    images: FxHashMap<u32, Image>,
    table: Texture,
    table_rows: usize,
    /// What the table holds, or `None` once an image has moved.
    regions: Option<Vec<Region>>,
    /// For each region, whether it is anything but the whole of a bordered image.
    clamped: Box<[bool; MAX_REGIONS]>,
}

impl Atlas {
    pub fn new(renderer: &Renderer, pixel_art: bool) -> Result<Self> {
        let gl = &renderer.gl;
        let filter = if pixel_art {
            glow::NEAREST
        } else {
            glow::LINEAR
        };
        let mut atlas = Self {
            gl: gl.clone(),
            page: page(gl, [FIRST_SIDE; 2], filter)?,
            size: [FIRST_SIDE; 2],
            losses: renderer.canary.watch(),
            filter,
            max_side: renderer.max_texture.min(MAX_SIDE),
            allocator: BucketedAtlasAllocator::new(size2(FIRST_SIDE as i32, FIRST_SIDE as i32)),
            images: FxHashMap::default(),
            table: table(gl, 1)?,
            table_rows: 1,
            regions: None,
            clamped: bytemuck::zeroed_box(),
        };
        atlas.put(PLACEHOLDER, placeholder())?;
        Ok(atlas)
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Adds or replaces an image.
    pub fn put(&mut self, number: u32, mut pixels: Pixels) -> Result<()> {
        if pixels.rgba.is_empty() {
            return Ok(());
        }
        let (allocation, area) = match self.images.remove(&number) {
            Some(old) if old.area.size == pixels.size => (old.allocation, old.area),
            old => {
                self.regions = None;
                if let Some(old) = old {
                    self.allocator.deallocate(old.allocation);
                }
                self.allocate(pixels.size)?
            }
        };
        // Premultiplied, so that smoothing never drags in the colour of a transparent pixel.
        for [red, green, blue, alpha] in pixels.rgba.as_chunks_mut().0 {
            for channel in [red, green, blue] {
                *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
            }
        }
        let image = Image {
            allocation,
            area,
            texels: if border(pixels.size) > 0 {
                bordered(&pixels)
            } else {
                pixels.rgba
            },
        };
        image.write_to(&self.page);
        self.images.insert(number, image);
        Ok(())
    }

    fn allocate(&mut self, size: [u32; 2]) -> Result<(AllocId, Area)> {
        let [width, height] = Area::whole(size).grown(border(size)).size;
        let place = loop {
            if let Some(place) = self.allocator.allocate(size2(width as i32, height as i32)) {
                break place;
            }
            // One side at a time, since the last step is 128 MB.
            let mut room = self.allocator.size();
            let most = self.max_side;
            *if room.width <= room.height {
                &mut room.width
            } else {
                &mut room.height
            } *= 2;
            ensure!(
                room.width <= most as i32,
                "there is no room for a {}x{} image: a game's images must fit in {most}x{most}",
                size[0],
                size[1]
            );
            self.allocator.grow(room);
        };
        let room = self.allocator.size().to_u32().to_array();
        if self.size != room {
            self.page = page(&self.gl, room, self.filter)?;
            self.size = room;
            self.refill();
        }
        let corner = place
            .rectangle
            .min
            .to_array()
            .map(|start| start + border(size) as i32);
        Ok((place.id, Area { corner, size }))
    }

    /// Takes the images of an atlas on another context.
    pub fn take_images(&mut self, other: &mut Self) -> Result<()> {
        self.page = page(&self.gl, other.size, self.filter)?;
        self.size = other.size;
        std::mem::swap(&mut self.allocator, &mut other.allocator);
        std::mem::swap(&mut self.images, &mut other.images);
        self.refill();
        Ok(())
    }

    fn refill(&self) {
        for image in self.images.values() {
            image.write_to(&self.page);
        }
    }

    /// Makes the table say where each of `regions` is. None can reach outside its image. It also restores
    /// what the driver has lost.
    pub fn resolve(&mut self, regions: &[Region]) -> Result<()> {
        if self.losses.take() {
            self.refill();
            self.regions = None;
        }
        if regions.is_empty() || self.regions.as_deref() == Some(regions) {
            return Ok(());
        }
        let rows = regions.len().div_ceil(REGIONS_PER_ROW);
        if rows > self.table_rows {
            self.table = table(&self.gl, rows)?;
            self.table_rows = rows;
        }
        let place = |(&Region { image, rect }, clamped): (&Region, &mut bool)| {
            let Image { area, .. } = self
                .images
                .get(&image)
                .unwrap_or(&self.images[&PLACEHOLDER]);
            let axis = |axis: usize| {
                let start = u32::from(rect[axis]).min(area.size[axis]);
                (
                    area.corner[axis] as f32 + start as f32,
                    u32::from(rect[axis + 2]).min(area.size[axis] - start) as f32,
                )
            };
            let (x, width) = axis(0);
            let (y, height) = axis(1);
            *clamped =
                [width, height] != area.size.map(|side| side as f32) || border(area.size) == 0;
            [x, y, width, height]
        };
        let mut places: Vec<[f32; 4]> = regions.iter().zip(&mut *self.clamped).map(place).collect();
        places.resize(rows * REGIONS_PER_ROW, [0.0; 4]);
        self.table.write(
            Area::whole([REGIONS_PER_ROW as u32, rows as u32]),
            bytemuck::cast_slice(&places),
        );
        self.regions = Some(regions.to_vec());
        Ok(())
    }

    /// Whether all these sprites are whole images and none flashes, which a much cheaper shader can draw.
    pub fn are_plain(&self, sprites: &[Record]) -> bool {
        let is_plain =
            |payload: u32| !self.clamped[usize::from(payload as u16)] && (payload >> 16) as u8 == 0;
        // Runs of one image are the rule, and comparing is quicker than looking up.
        let mut last = None;
        sprites.iter().all(|sprite| {
            last.replace(sprite.tag) == Some(sprite.tag) || is_plain(sprite.tag >> PAYLOAD)
        })
    }

    pub fn bind(&self) {
        self.page.bind(0);
        self.table.bind(1);
    }
}

fn page(gl: &Gl, size: [u32; 2], filter: u32) -> Result<Texture> {
    let page = Texture::new(gl, size, Texels::Bytes, filter)?;
    // Nothing is sampled past its edges, and this is the cheapest way to say so to a software renderer.
    page.wrap(glow::REPEAT);
    Ok(page)
}

fn border([width, height]: [u32; 2]) -> u32 {
    u32::from(width.max(height) < UNBORDERED_SIDE)
}

/// The pixels with their outermost rows and columns twice.
fn bordered(Pixels { size, rgba }: &Pixels) -> Vec<u8> {
    let rows = rgba.chunks(size[0] as usize * 4);
    let rows = rows
        .clone()
        .take(1)
        .chain(rows.clone())
        .chain(rows.rev().take(1));
    rows.flat_map(|row| [&row[..4], row, &row[row.len() - 4..]])
        .collect::<Vec<_>>()
        .concat()
}

fn table(gl: &Gl, rows: usize) -> Result<Texture> {
    Texture::new(
        gl,
        [REGIONS_PER_ROW as u32, rows as u32],
        Texels::Floats,
        glow::NEAREST,
    )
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
