//! Fonts: their metrics, and their glyphs rasterised a block at a time.

mod accents;
mod bitmap;
mod bmfont;
mod coverage;
mod face;
mod grid;
mod kerning;
mod pixel;
mod shape;
mod vector;

pub(crate) use bmfont::read as read_bmfont;
pub(crate) use face::read_sidecar;
pub(crate) use shape::{indexed_glyphs, shape};

use crate::pack::Packing;
use crate::{AssetError, Folder, Pixels};
use coverage::{Coverage, Pen};
use face::Face;
use jamjack_abi::assets::{
    FontMetrics, GLYPHS_PER_BLOCK, Glyph, GlyphBlock, GlyphRequest, MAX_GLYPH_PIXELS,
    MAX_OUTLINE_PIXELS,
};

/// The extension of a BMFont's description.
pub const BMFONT: &str = "fnt";
/// The extension of the file that gives a font its fallbacks, or makes one from a grid.
pub const SIDECAR: &str = "font.ron";
/// The extensions of a font.
pub const FONT_EXTENSIONS: &[&str] = &["ttf", "otf", BMFONT, SIDECAR];
/// The largest font file, in bytes.
pub const MAX_FONT_BYTES: u64 = 64 << 20;

/// Lengths are in ems.
trait Typeface {
    fn metrics(&self) -> FontMetrics;
    /// If the font has the character.
    fn advance(&self, character: char) -> Option<f32>;
    /// The kerning that shaping cannot find for itself.
    fn kerning(&self, _left: char, _right: char) -> f32 {
        0.0
    }
    /// A character at `pixels` to the em, if the font has it.
    fn glyph(&self, character: char, pixels: u32) -> Option<Coverage>;
    /// The same, by the number that shaping gives.
    fn indexed_glyph(&self, _index: u16, _pixels: u32) -> Option<Coverage> {
        None
    }
    /// What any other character draws as.
    fn missing(&self, pixels: u32) -> Coverage;
    fn missing_advance(&self) -> f32;
    fn pen(&self) -> Pen;
}

pub(crate) fn metrics(folder: &Folder, name: &str) -> Result<FontMetrics, AssetError> {
    Face::open(folder, name)?.with(|font| Ok(font.metrics()))
}

pub(crate) fn glyphs(folder: &Folder, name: &str) -> Result<(GlyphBlock, Pixels), AssetError> {
    let request = parse_request(name)?;
    Face::open(folder, request.font)?.with(|font| {
        rasterise(font, request, &|code| match char::from_u32(code)? {
            blank if blank.is_whitespace() || blank.is_control() => Some(Coverage::default()),
            character => font.glyph(character, request.pixels),
        })
    })
}

fn parse_request(name: &str) -> Result<GlyphRequest<'_>, AssetError> {
    let request = GlyphRequest::parse(name).filter(|request| {
        (1..=MAX_GLYPH_PIXELS).contains(&request.pixels)
            && request.outline <= MAX_OUTLINE_PIXELS
            && request.block <= u32::from(char::MAX) / GLYPHS_PER_BLOCK
    });
    request.ok_or_else(|| AssetError::new(name, "this names no block of glyphs"))
}

fn rasterise(
    font: &dyn Typeface,
    request: GlyphRequest,
    draw: &dyn Fn(u32) -> Option<Coverage>,
) -> Result<(GlyphBlock, Pixels), String> {
    // Every missing character shares one picture of the box, which is kept last.
    let mut pictures = Vec::new();
    let mut choices = Vec::new();
    for code in (request.block * GLYPHS_PER_BLOCK..).take(GLYPHS_PER_BLOCK as usize) {
        let picture = draw(code);
        choices.push(picture.is_some().then_some(pictures.len()));
        pictures.extend(picture);
    }
    if choices.contains(&None) {
        pictures.push(font.missing(request.pixels));
    }
    let pictures: Vec<_> = pictures
        .into_iter()
        .map(|picture| picture.grown(request.outline as usize, font.pen()))
        .collect();

    let sizes: Vec<_> = pictures
        .iter()
        .map(|picture| [picture.width as u32, picture.height as u32])
        .collect();
    let mut packing = Packing::new(&sizes, [255, 255, 255, 0])?;
    for (index, picture) in pictures.iter().enumerate() {
        let pixels = packing
            .rows_mut(index)
            .flat_map(|row| row.as_chunks_mut().0);
        for (at, (pixel, &alpha)) in pixels.zip(&picture.alpha).enumerate() {
            let [red, green, blue] = picture.colors.get(at).copied().unwrap_or([255; 3]);
            *pixel = [red, green, blue, alpha];
        }
    }
    let glyph = |choice: Option<usize>| {
        let index = choice.unwrap_or(pictures.len() - 1);
        Glyph {
            rect: packing.rects[index],
            offset: pictures[index].offset.map(|part| part as i16),
        }
    };
    Ok((
        GlyphBlock {
            glyphs: choices.into_iter().map(glyph).collect(),
        },
        packing.pixels,
    ))
}
