//! Glyphs that the host has rasterised, at each size that has been drawn.

use super::region_cache::RegionCache;
use crate::assets::Font;
use glam::{Vec2, vec2};
use jamjack_abi::assets::{GLYPHS_PER_BLOCK, GlyphBlock, GlyphRequest, MAX_GLYPH_PIXELS, kind};
use jamjack_abi::draw::PAYLOAD;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Up to this size each whole size is rasterised. Above it they go in steps, to spare the atlas.
const EXACT_SIZES: f32 = 64.0;
const ASCII: usize = 128;

#[derive(Clone, Copy, Default)]
pub(super) struct PlacedGlyph {
    /// The region, in its place in a tag. Zero if there is nothing to draw.
    pub tag: u32,
    pub offset: Vec2,
}

/// One font at one size, with one width of outline.
pub(super) struct GlyphSet {
    font: Rc<Font>,
    pixels: u32,
    outline: u32,
    ascii: [Option<PlacedGlyph>; ASCII],
    others: FxHashMap<char, PlacedGlyph>,
}

#[derive(Default)]
pub(super) struct GlyphCache(FxHashMap<(*const Font, u32, u32), GlyphSet>);

impl GlyphCache {
    pub fn get(&mut self, font: &Rc<Font>, pixels: u32, outline: u32) -> &mut GlyphSet {
        // A glyph set keeps its font alive, so no other can come to have that address.
        self.0
            .entry((Rc::as_ptr(font), pixels, outline))
            .or_insert_with(|| GlyphSet {
                font: font.clone(),
                pixels,
                outline,
                ascii: [None; ASCII],
                others: FxHashMap::default(),
            })
    }
}

/// The size to rasterise at for text that comes out `wanted` pixels to the em.
pub(super) fn raster_size(font: &Font, wanted: f32) -> u32 {
    let step = font.metrics.native_size.unwrap_or(16.0);
    let pixels = if wanted <= EXACT_SIZES {
        wanted
    } else {
        libm::ceilf(wanted / step - 0.01) * step
    };
    ((pixels + 0.5) as u32).clamp(1, MAX_GLYPH_PIXELS)
}

impl GlyphSet {
    #[inline]
    pub fn glyph(&mut self, letter: char, region_cache: &mut RegionCache) -> PlacedGlyph {
        match self.ascii.get(letter as usize) {
            Some(&Some(placed)) => placed,
            _ => self.rare_glyph(letter, region_cache),
        }
    }

    #[inline(never)]
    fn rare_glyph(&mut self, letter: char, region_cache: &mut RegionCache) -> PlacedGlyph {
        if letter.is_control() {
            return PlacedGlyph::default();
        }
        if !self.others.contains_key(&letter) {
            self.fetch(letter as u32 / GLYPHS_PER_BLOCK, region_cache);
        }
        self.others.get(&letter).copied().unwrap_or_default()
    }

    fn fetch(&mut self, block: u32, region_cache: &mut RegionCache) {
        let request = GlyphRequest {
            font: &self.font.name,
            pixels: self.pixels,
            outline: self.outline,
            block,
        };
        let fetched =
            region_cache
                .assets
                .fetch::<GlyphBlock>(kind::GLYPHS, &request.to_string(), 0);
        let (image, glyphs) =
            fetched.map_or((0, Vec::new()), |(image, block)| (image, block.glyphs));
        for index in 0..GLYPHS_PER_BLOCK {
            let letter = char::from_u32(block * GLYPHS_PER_BLOCK + index);
            let Some(letter) = letter.filter(|letter| !letter.is_control()) else {
                continue;
            };
            let visible = glyphs.get(index as usize).filter(|glyph| glyph.rect[2] > 0);
            let placed = visible.map_or(PlacedGlyph::default(), |glyph| PlacedGlyph {
                tag: region_cache.region(image, glyph.rect) << PAYLOAD,
                offset: vec2(glyph.offset[0].into(), glyph.offset[1].into()),
            });
            self.others.insert(letter, placed);
            if let Some(slot) = self.ascii.get_mut(letter as usize) {
                *slot = Some(placed);
            }
        }
    }
}
