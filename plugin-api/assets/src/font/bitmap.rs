//! A font whose glyphs are cut from pictures.

use super::Typeface;
use super::coverage::{Coverage, Pen};
use crate::{AssetError, Folder, Pixels, image};
use jamjack_abi::assets::FontMetrics;
use serde::{Deserialize, Serialize};

/// What all the glyphs of one font may hold, which is a picture of 4096 x 4096.
const MAX_PIXELS: usize = 1 << 24;
/// A glyph may be this many ems wide or high.
const MAX_REACH: u32 = 8;
/// The points across a pixel that are averaged, at a size that is no multiple of the font's own.
const SAMPLES: usize = 4;

/// Lengths are in its own pixels.
#[derive(Serialize, Deserialize)]
pub(crate) struct BitmapFont {
    size: u16,
    ascent: i32,
    line_height: i32,
    /// Sorted.
    glyphs: Vec<(char, BitmapGlyph)>,
    /// Sorted.
    kerning: Vec<(char, char, i16)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct BitmapGlyph {
    pub advance: i32,
    /// From the pen, on the baseline, to the top left corner.
    pub offset: [i32; 2],
    pub pixels: Pixels,
}

impl BitmapFont {
    /// Of two glyphs for one character, the first counts.
    pub(super) fn new(
        [size, ascent, line_height]: [u16; 3],
        cut: impl Iterator<Item = Result<(char, BitmapGlyph), String>>,
        mut kerning: Vec<(char, char, i16)>,
    ) -> Result<Self, String> {
        let mut glyphs = Vec::new();
        let mut pixels = 0;
        for glyph in cut {
            let (character, glyph) = glyph?;
            pixels += glyph.pixels.rgba.len() / 4;
            if pixels > MAX_PIXELS {
                return Err(format!(
                    "a font's glyphs may hold at most {MAX_PIXELS} pixels"
                ));
            }
            if glyph
                .pixels
                .size
                .iter()
                .any(|&side| side > MAX_REACH * u32::from(size))
            {
                return Err(format!(
                    "{character:?} is over {MAX_REACH} times the font's size, which is {size}"
                ));
            }
            glyphs.push((character, glyph));
        }
        if glyphs.is_empty() || size == 0 {
            return Err("the font has no characters, or no size".into());
        }
        glyphs.sort_by_key(|&(character, _)| character);
        glyphs.dedup_by_key(|&mut (character, _)| character);
        kerning.sort();
        Ok(Self {
            size,
            ascent: ascent.into(),
            line_height: line_height.into(),
            glyphs,
            kerning,
        })
    }

    fn find(&self, character: char) -> Option<&BitmapGlyph> {
        Some(
            &self.glyphs[self
                .glyphs
                .binary_search_by_key(&character, |&(known, _)| known)
                .ok()?]
            .1,
        )
    }

    fn ems(&self, pixels: i32) -> f32 {
        pixels as f32 / f32::from(self.size)
    }
}

/// A picture that glyphs are cut from. One with nothing but opaque greys on black is taken as their coverage.
pub(super) fn load_page(folder: &Folder, name: &str) -> Result<Pixels, AssetError> {
    let mut page = image::load_uncut(folder, name)?;
    let pixels = page.rgba.as_chunks_mut::<4>().0;
    let is_grey =
        |&[red, green, blue, alpha]: &[u8; 4]| red == green && green == blue && alpha == 255;
    if pixels.iter().all(is_grey) && pixels.contains(&[0, 0, 0, 255]) {
        pixels
            .iter_mut()
            .for_each(|pixel| *pixel = [255, 255, 255, pixel[0]]);
    }
    Ok(page)
}

impl Typeface for BitmapFont {
    fn metrics(&self) -> FontMetrics {
        FontMetrics {
            native_size: Some(self.size.into()),
            ascent: self.ems(self.ascent),
            line_height: self.ems(self.line_height),
            advances: self
                .glyphs
                .iter()
                .map(|(character, glyph)| (*character, self.ems(glyph.advance)))
                .collect(),
            missing_advance: self.missing_advance(),
            kerning: self
                .kerning
                .iter()
                .map(|&(left, right, pixels)| (left, right, self.ems(pixels.into())))
                .collect(),
        }
    }

    fn advance(&self, character: char) -> Option<f32> {
        Some(self.ems(self.find(character)?.advance))
    }

    fn kerning(&self, left: char, right: char) -> f32 {
        let found = self
            .kerning
            .binary_search_by_key(&(left, right), |pair| (pair.0, pair.1));
        found.map_or(0.0, |at| self.ems(self.kerning[at].2.into()))
    }

    fn glyph(&self, character: char, pixels: u32) -> Option<Coverage> {
        let BitmapGlyph {
            offset,
            pixels: source,
            ..
        } = self.find(character)?;
        let zoom = pixels as f32 / f32::from(self.size);
        let samples = if pixels.is_multiple_of(self.size.into()) {
            1
        } else {
            SAMPLES
        };
        let corner = offset.map(|edge| (edge as f32 * zoom).floor() as i32);
        let [width, height] = [0, 1].map(|axis| {
            (((offset[axis] + source.size[axis] as i32) as f32 * zoom).ceil() as i32 - corner[axis])
                as usize
        });
        let source_at = |axis: usize, pixel: usize, sample: usize| {
            let at = (corner[axis] as f32 + pixel as f32 + (sample as f32 + 0.5) / samples as f32)
                / zoom
                - offset[axis] as f32;
            (0.0..source.size[axis] as f32)
                .contains(&at)
                .then_some(at as usize)
        };
        let mut picture = Coverage::blank(corner, width, height);
        for (at, alpha) in picture.alpha.iter_mut().enumerate() {
            let mut sums = [0; 4];
            for sample in 0..samples * samples {
                if let Some((x, y)) = source_at(0, at % width, sample % samples).zip(source_at(
                    1,
                    at / width,
                    sample / samples,
                )) {
                    let [red, green, blue, alpha] = source.rgba.as_chunks::<4>().0
                        [y * source.size[0] as usize + x]
                        .map(usize::from);
                    sums = [
                        sums[0] + red * alpha,
                        sums[1] + green * alpha,
                        sums[2] + blue * alpha,
                        sums[3] + alpha,
                    ];
                }
            }
            *alpha = (sums[3] / (samples * samples)) as u8;
            picture.colors.push(
                [0, 1, 2].map(|channel| sums[channel].checked_div(sums[3]).unwrap_or(255) as u8),
            );
        }
        Some(picture)
    }

    fn missing(&self, pixels: u32) -> Coverage {
        Coverage::missing_box(self.missing_advance(), pixels)
    }

    fn missing_advance(&self) -> f32 {
        self.ems((i32::from(self.size) * 5 + 7) / 8)
    }

    fn pen(&self) -> Pen {
        Pen::Square
    }
}
