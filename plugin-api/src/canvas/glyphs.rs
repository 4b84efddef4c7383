//! Glyphs that the host has rasterised, at each size that has been drawn.

use super::Canvas;
use super::region_cache::RegionCache;
use crate::assets::Font;
use glam::{Vec2, vec2};
use jamjack_abi::assets::{
    GLYPHS_PER_BLOCK, GlyphBlock, GlyphRequest, MAX_GLYPH_PIXELS, MAX_OUTLINE_PIXELS, kind,
};
use jamjack_abi::draw::{self, PAYLOAD};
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
    others: FxHashMap<u32, PlacedGlyph>,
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

/// How one font at one size is drawn under the present transform.
#[derive(Clone, Copy)]
pub(super) struct Raster {
    pub pixels: u32,
    /// Logical pixels to one of the glyphs' own.
    pub scale: f32,
    /// Upright text lands on whole pixels at the size it was rasterised, which keeps it sharp.
    pub is_sharp: bool,
    zoom: f32,
    corner: Vec2,
}

impl Raster {
    #[inline]
    pub fn new(canvas: &Canvas, font: &Font, size: f32) -> Self {
        let zoom = canvas.zoom();
        let pixels = raster_size(font, size * zoom);
        let transform = canvas.list.state.transform;
        let axes = transform.matrix2;
        let is_sharp = (size * zoom - pixels as f32).abs() <= 0.5
            && (axes.x_axis.y, axes.y_axis.x) == (0.0, 0.0)
            && axes.x_axis.x == axes.y_axis.y
            && axes.x_axis.x > 0.0;
        let scale = if is_sharp {
            1.0 / zoom
        } else {
            size / pixels as f32
        };
        Self {
            pixels,
            scale,
            is_sharp,
            zoom,
            corner: transform.translation * canvas.view.resolution,
        }
    }

    /// Where a line that should start at `point` does. Halves round up, as they do in the renderer.
    pub fn start(&self, point: Vec2) -> Vec2 {
        if self.is_sharp {
            ((point * self.zoom + self.corner + 0.5).floor() - self.corner) * self.scale
        } else {
            point
        }
    }

    /// The pixels that glyphs are grown by for an outline of this width.
    pub fn outline(&self, width: f32) -> u32 {
        if width > 0.0 {
            ((width / self.scale + 0.5) as u32).clamp(1, MAX_OUTLINE_PIXELS)
        } else {
            0
        }
    }

    /// The kind of record that its glyphs are.
    pub fn kind(&self) -> u32 {
        if self.is_sharp {
            draw::kind::GLYPH
        } else {
            draw::kind::SPRITE
        }
    }
}

/// The size to rasterise at for text that comes out `wanted` pixels to the em.
fn raster_size(font: &Font, wanted: f32) -> u32 {
    let step = font.metrics.native_size.unwrap_or(16.0);
    let pixels = if wanted <= EXACT_SIZES {
        wanted
    } else {
        libm::ceilf(wanted / step - 0.01) * step
    };
    ((pixels + 0.5) as u32).clamp(1, MAX_GLYPH_PIXELS)
}

impl GlyphSet {
    /// `code` is a character, or an index if that is what the font's glyphs go by.
    #[inline]
    pub fn glyph(&mut self, code: u32, region_cache: &mut RegionCache) -> PlacedGlyph {
        match self.ascii.get(code as usize) {
            Some(&Some(placed)) => placed,
            _ => self.rare_glyph(code, region_cache),
        }
    }

    #[inline(never)]
    fn rare_glyph(&mut self, code: u32, region_cache: &mut RegionCache) -> PlacedGlyph {
        if self.font.glyph_kind == kind::GLYPHS && code < ' '.into() {
            return PlacedGlyph::default();
        }
        if !self.others.contains_key(&code) {
            self.fetch(code / GLYPHS_PER_BLOCK, region_cache);
        }
        self.others.get(&code).copied().unwrap_or_default()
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
                .fetch::<GlyphBlock>(self.font.glyph_kind, &request.to_string(), 0);
        let (image, glyphs) =
            fetched.map_or((0, Vec::new()), |(image, block)| (image, block.glyphs));
        for index in 0..GLYPHS_PER_BLOCK {
            let code = block * GLYPHS_PER_BLOCK + index;
            let visible = glyphs.get(index as usize).filter(|glyph| glyph.rect[2] > 0);
            let placed = visible.map_or(PlacedGlyph::default(), |glyph| PlacedGlyph {
                tag: region_cache.region(image, glyph.rect) << PAYLOAD,
                offset: vec2(glyph.offset[0].into(), glyph.offset[1].into()),
            });
            self.others.insert(code, placed);
            if let Some(slot) = self.ascii.get_mut(code as usize) {
                *slot = Some(placed);
            }
        }
    }
}
