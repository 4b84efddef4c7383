//! Smaller copies of the regions that smooth sprites draw at under half their size, which would alias.
//!
//! Each copy is an image of its own, made when it is first needed, and the sprite's record is pointed at it.
//! Mipmaps of the whole atlas would mix neighbours, and would cost every game memory and slower sampling.

use crate::MAX_REGIONS;
use crate::atlas::Atlas;
use crate::regions::within;
use anyhow::Result;
use jamjack_abi::draw::{KIND_MASK, PAYLOAD, Record, Region, kind};
use jamjack_api::glam::Vec4;
use jamjack_assets::Pixels;
use rustc_hash::FxHashMap;

/// Copies are numbered from here, far past a game's images.
const FIRST_NUMBER: u32 = 1 << 30;
/// A sprite that covers less than this share of its own area is drawn from a copy.
const SHRUNKEN: f32 = 0.249;
const MAX_LEVEL: u32 = 12;
/// The most texels that one frame averages. Its other sprites wait for a later one.
const TEXELS_PER_FRAME: u32 = 32 << 20;
/// What making a copy costs however small it is, in texels.
const LEAST_COST: u32 = 1 << 11;
/// A copy is dropped once this many frames have not drawn it.
const KEPT_FRAMES: u64 = 300;

struct Level {
    region: Region,
    /// The original's size over its own.
    ratio: [f32; 2],
    /// The last frame that drew it, and its region's index there.
    drawn: (u64, u32),
}

#[derive(Default)]
pub struct Mipmaps {
    /// By image, and then by rectangle and level.
    copies: FxHashMap<u32, FxHashMap<([u16; 4], u32), Level>>,
    made: u32,
    frame: u64,
    texels_left: u32,
}

/// Whether any of these might be a shrunken sprite, with `zoom` pixels of area to a unit's.
pub fn may_shrink(records: &[Record], zoom: f32) -> bool {
    // Every smooth sprite passes through here, so the least scale on each axis is found with whole vectors.
    let scale = |record: &Record| Vec4::from_array(bytemuck::cast([record.a, record.b])).abs();
    let (fours, rest) = records.as_chunks();
    let of_four = |[a, b, c, d]: &[Record; 4]| scale(a).min(scale(b)).min(scale(c).min(scale(d)));
    let least = fours
        .iter()
        .map(of_four)
        .chain(rest.iter().map(scale))
        .fold(Vec4::INFINITY, Vec4::min);
    least.z * least.w * zoom < SHRUNKEN
}

impl Mipmaps {
    pub fn begin_frame(&mut self, atlas: &mut Atlas) {
        self.frame += 1;
        self.texels_left = TEXELS_PER_FRAME;
        for levels in self.copies.values_mut() {
            let stale = levels.extract_if(|_, level| self.frame - level.drawn.0 > KEPT_FRAMES);
            stale.for_each(|(_, level)| atlas.remove(level.region.image));
        }
    }

    /// Drops the copies of an image that has changed.
    pub fn forget(&mut self, image: u32, atlas: &mut Atlas) {
        for level in self
            .copies
            .remove(&image)
            .iter()
            .flat_map(FxHashMap::values)
        {
            atlas.remove(level.region.image);
        }
    }

    /// Points the shrunken sprites among `records` at copies, which it adds to `regions`.
    pub fn redirect(
        &mut self,
        records: &mut [Record],
        zoom: f32,
        regions: &mut Vec<Region>,
        atlas: &mut Atlas,
    ) -> Result<()> {
        let mut last = None;
        for record in records
            .iter_mut()
            .filter(|record| record.tag & KIND_MASK == kind::SPRITE)
        {
            let share = (record.b[0] * record.b[1]).abs() * zoom;
            if !(f32::MIN_POSITIVE..SHRUNKEN).contains(&share) {
                continue;
            }
            // The nearest level, from the exponent: each has a quarter of the area of the one before.
            let level = ((127 - (share.to_bits() >> 23)) / 2).clamp(1, MAX_LEVEL);
            let index = (record.tag >> PAYLOAD) as u16;
            let found = match last {
                Some((same, found)) if same == (index, level) => found,
                _ => self.find(index, level, regions, atlas)?,
            };
            last = Some(((index, level), found));
            if let Some((copy, ratio)) = found {
                record.tag ^= (u32::from(index) ^ copy) << PAYLOAD;
                record.b = [record.b[0] * ratio[0], record.b[1] * ratio[1]];
            }
        }
        Ok(())
    }

    fn find(
        &mut self,
        index: u16,
        level: u32,
        regions: &mut Vec<Region>,
        atlas: &mut Atlas,
    ) -> Result<Option<(u32, [f32; 2])>> {
        let original = regions
            .get(usize::from(index))
            .filter(|region| regions.len() < MAX_REGIONS && region.image < FIRST_NUMBER);
        let Some((&Region { image, rect }, texels)) =
            original.and_then(|region| Some((region, atlas.texels(region.image)?)))
        else {
            return Ok(None);
        };
        let levels = self.copies.entry(image).or_default();
        let copy = match levels.get_mut(&(rect, level)) {
            Some(copy) => copy,
            None => {
                let part @ [_, _, width, height] = within(rect, texels.size);
                let Some(left) = self
                    .texels_left
                    .checked_sub(LEAST_COST + width * height)
                    .filter(|_| width * height > 1)
                else {
                    return Ok(None);
                };
                self.texels_left = left;
                let shrunk = shrink(texels, part, level);
                let [across, down] = shrunk.size;
                self.made = (self.made + 1) % FIRST_NUMBER;
                let region = Region {
                    image: FIRST_NUMBER + self.made,
                    rect: [0, 0, across as u16, down as u16],
                };
                atlas.put_texels(region.image, shrunk)?;
                let ratio = [width as f32 / across as f32, height as f32 / down as f32];
                levels.entry((rect, level)).or_insert(Level {
                    region,
                    ratio,
                    drawn: (0, 0),
                })
            }
        };
        if copy.drawn.0 != self.frame {
            copy.drawn = (self.frame, regions.len() as u32);
            regions.push(copy.region);
        }
        Ok(Some((copy.drawn.1, copy.ratio)))
    }
}

/// Part of an image at a mipmap level. Each texel is the mean of those that it covers.
fn shrink(image: &Pixels, [left, top, width, height]: [u32; 4], level: u32) -> Pixels {
    let size = [width, height].map(|side| side.div_ceil(1 << level));
    let texels = image.rgba.as_chunks::<4>().0;
    let mut rgba = Vec::new();
    for y in 0..size[1] {
        let rows = top + y * height / size[1]..top + (y + 1) * height / size[1];
        for x in 0..size[0] {
            let columns =
                (left + x * width / size[0]) as usize..(left + (x + 1) * width / size[0]) as usize;
            let count = (rows.len() * columns.len()) as u32;
            let mut sums = [count / 2; 4];
            for row in rows.clone() {
                for texel in &texels[(row * image.size[0]) as usize..][columns.clone()] {
                    sums = std::array::from_fn(|channel| sums[channel] + u32::from(texel[channel]));
                }
            }
            rgba.extend(sums.map(|sum| (sum / count) as u8));
        }
    }
    Pixels { size, rgba }
}
