//! The table that tells the vertex shader where in the atlas each region is.

use crate::atlas::{Atlas, border};
use crate::target::{Area, Texels, Texture};
use crate::{Gl, MAX_REGIONS};
use anyhow::Result;
use jamjack_abi::compose::LAYER_IMAGE;
use jamjack_abi::draw::{PAYLOAD, Record, Region};

/// The width of the table, which the vertex shader also knows.
const REGIONS_PER_ROW: usize = 256;

pub struct RegionTable {
    gl: Gl,
    pub texture: Texture,
    rows: usize,
    /// What it holds, and as of which version of the atlas.
    regions: (Vec<Region>, u64),
    /// Left, top, width and height.
    pub places: Vec<[f32; 4]>,
    /// For each region, whether it is anything but the whole of a bordered image.
    clamped: Box<[bool; MAX_REGIONS]>,
}

impl RegionTable {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            gl: gl.clone(),
            texture: texture(gl, 1)?,
            rows: 1,
            regions: Default::default(),
            places: Vec::new(),
            clamped: bytemuck::zeroed_box(),
        })
    }

    /// Makes it say where each of `regions` is. None can reach outside its image.
    pub fn resolve(&mut self, regions: &[Region], atlas: &Atlas) -> Result<()> {
        if self.regions.1 == atlas.version && self.regions.0.starts_with(regions) {
            return Ok(());
        }
        let rows = regions.len().div_ceil(REGIONS_PER_ROW).max(1);
        if rows > self.rows {
            self.texture = texture(&self.gl, rows)?;
            self.rows = rows;
        }
        self.places.clear();
        for (&Region { image, rect }, clamped) in regions.iter().zip(&mut *self.clamped) {
            let area = if image < LAYER_IMAGE {
                atlas.area(image)
            } else {
                Area::whole([u32::MAX; 2])
            };
            let [left, top, width, height] = within(rect, area.size);
            *clamped = [width, height] != area.size || border(area.size) == 0;
            let [left, top] = [area.corner[0] as u32 + left, area.corner[1] as u32 + top];
            self.places
                .push([left, top, width, height].map(|length| length as f32));
        }
        self.places.resize(rows * REGIONS_PER_ROW, [0.0; 4]);
        self.texture.write(
            Area::whole([REGIONS_PER_ROW as u32, rows as u32]),
            bytemuck::cast_slice(&self.places),
        );
        self.regions = (regions.to_vec(), atlas.version);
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
}

/// The part of a region's rectangle that lies in an image of this size.
pub fn within(rect: [u16; 4], [width, height]: [u32; 2]) -> [u32; 4] {
    let rect = rect.map(u32::from);
    let [left, top] = [rect[0].min(width), rect[1].min(height)];
    [
        left,
        top,
        rect[2].min(width - left),
        rect[3].min(height - top),
    ]
}

fn texture(gl: &Gl, rows: usize) -> Result<Texture> {
    Texture::new(
        gl,
        [REGIONS_PER_ROW as u32, rows as u32],
        Texels::Floats,
        glow::NEAREST,
    )
}
