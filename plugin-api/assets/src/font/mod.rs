//! Fonts: their metrics, and their glyphs rasterised a block at a time.

mod accents;
mod coverage;
mod kerning;
mod pixel;
mod vector;

use crate::pack::Packing;
use crate::{AssetError, Folder, Pixels};
use coverage::{Coverage, Pen};
use jamjack_abi::assets::{
    FontMetrics, GLYPHS_PER_BLOCK, Glyph, GlyphBlock, GlyphRequest, MAX_GLYPH_PIXELS,
    MAX_OUTLINE_PIXELS, PIXEL_FONT, SANS_FONT, TINY_FONT,
};
use vector::VectorFont;

/// The extensions of a font.
pub const FONT_EXTENSIONS: &[&str] = &["ttf", "otf"];
/// The largest font file, in bytes.
pub const MAX_FONT_BYTES: u64 = 64 << 20;

trait Typeface {
    fn metrics(&self) -> FontMetrics;
    /// A character at `pixels` to the em, if the font has it.
    fn glyph(&self, character: char, pixels: u32) -> Option<Coverage>;
    /// What any other character draws as.
    fn missing(&self, pixels: u32) -> Coverage;
    fn pen(&self) -> Pen;
}

pub(crate) fn metrics(folder: &Folder, name: &str) -> Result<FontMetrics, AssetError> {
    with_font(folder, name, |font| Ok(font.metrics()))
}

pub(crate) fn glyphs(folder: &Folder, name: &str) -> Result<(GlyphBlock, Pixels), AssetError> {
    let request = GlyphRequest::parse(name).filter(|request| {
        (1..=MAX_GLYPH_PIXELS).contains(&request.pixels)
            && request.outline <= MAX_OUTLINE_PIXELS
            && request.block <= u32::from(char::MAX) / GLYPHS_PER_BLOCK
    });
    let request = request.ok_or_else(|| AssetError::new(name, "this names no block of glyphs"))?;
    with_font(folder, request.font, |font| rasterise(font, request))
}

/// A game's file comes before a built-in font of the same name.
fn with_font<T>(
    folder: &Folder,
    name: &str,
    job: impl FnOnce(&dyn Typeface) -> Result<T, String>,
) -> Result<T, AssetError> {
    let (file, result) = match (folder.find(name, FONT_EXTENSIONS)?, name) {
        (None, PIXEL_FONT) => (name, job(&*pixel::PIXEL)),
        (None, TINY_FONT) => (name, job(&*pixel::TINY)),
        (None, SANS_FONT) => (
            name,
            VectorFont::parse(include_bytes!("../../fonts/sans.otf")).and_then(|font| job(&font)),
        ),
        _ => {
            let file = folder.require("font", name, FONT_EXTENSIONS)?;
            (
                file,
                VectorFont::parse(&folder.read(file, MAX_FONT_BYTES)?).and_then(|font| job(&font)),
            )
        }
    };
    result.map_err(|cause| AssetError::new(file, cause))
}

fn rasterise(font: &dyn Typeface, request: GlyphRequest) -> Result<(GlyphBlock, Pixels), String> {
    // Every missing character shares one picture of the box, which is kept last.
    let mut pictures = Vec::new();
    let mut choices = Vec::new();
    for code in (request.block * GLYPHS_PER_BLOCK..).take(GLYPHS_PER_BLOCK as usize) {
        let picture = char::from_u32(code).and_then(|character| {
            let blank = character.is_whitespace() || character.is_control();
            if blank {
                Some(Coverage::default())
            } else {
                font.glyph(character, request.pixels)
            }
        });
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
        for (bytes, alphas) in packing.rows_mut(index).zip(picture.rows()) {
            bytes
                .chunks_exact_mut(4)
                .zip(alphas)
                .for_each(|(pixel, &alpha)| pixel[3] = alpha);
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
