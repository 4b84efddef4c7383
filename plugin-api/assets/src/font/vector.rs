//! TrueType and OpenType fonts.

use super::coverage::{Coverage, Pen, to_alpha};
use super::{Typeface, kerning};
use ab_glyph::{Font, FontRef, OutlinedGlyph, PxScaleFactor};
use jamjack_abi::assets::FontMetrics;
use std::fmt::Display;
use ttf_parser::{Face, GlyphId};

const MISSING_ADVANCE: f32 = 0.62;
/// A glyph that reaches further than this from its pen, in ems, is damaged and draws as the box.
const MAX_REACH: f32 = 4.0;
/// More than all of Unicode in each of several maps.
const MAX_LISTED_CODES: usize = 4 << 20;

pub(super) struct VectorFont<'a> {
    // `ab_glyph` rasterises, but hides the character map and OpenType kerning of the face beneath it.
    outlines: FontRef<'a>,
    face: Face<'a>,
}

impl<'a> VectorFont<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, String> {
        let face = Face::parse(bytes, 0).map_err(damaged)?;
        let tables = face.tables();
        if tables.glyf.is_none() && tables.cff.is_none() && tables.cff2.is_none() {
            return Err(damaged("it has no outlines"));
        }
        Ok(Self {
            outlines: FontRef::try_from_slice(bytes).map_err(damaged)?,
            face,
        })
    }

    fn id(&self, character: char) -> Option<GlyphId> {
        self.face.glyph_index(character).filter(|id| id.0 != 0)
    }

    /// Every character and its glyph, sorted.
    fn characters(&self) -> Vec<(char, GlyphId)> {
        let mut codes = Vec::new();
        let mut listed = 0;
        let subtables = self
            .face
            .tables()
            .cmap
            .into_iter()
            .flat_map(|cmap| cmap.subtables);
        for table in subtables.filter(|table| table.is_unicode()) {
            table.codepoints(|code| {
                listed += 1;
                if listed > MAX_LISTED_CODES {
                    // The only way out of `codepoints`. `load` turns it into an error.
                    std::panic::resume_unwind(Box::new("its character map has no end"));
                }
                codes.extend(char::from_u32(code));
            });
        }
        codes.sort();
        codes.dedup();
        codes
            .into_iter()
            .filter_map(|character| Some((character, self.id(character)?)))
            .collect()
    }
}

impl Typeface for VectorFont<'_> {
    fn metrics(&self) -> FontMetrics {
        let face = &self.face;
        let ems = |units: i32| units as f32 / f32::from(face.units_per_em());
        let advance = |id| ems(face.glyph_hor_advance(id).unwrap_or(0).into());
        let characters = self.characters();
        let [ascent, descent, gap] =
            [face.ascender(), face.descender(), face.line_gap()].map(i32::from);
        let pairs = kerning::latin_pairs(face, &characters);
        FontMetrics {
            native_size: None,
            ascent: ems(ascent),
            line_height: ems(ascent + descent.abs() + gap),
            advances: characters
                .iter()
                .map(|&(character, id)| (character, advance(id)))
                .collect(),
            missing_advance: MISSING_ADVANCE,
            kerning: pairs
                .into_iter()
                .map(|(first, second, units)| (first, second, ems(units)))
                .collect(),
        }
    }

    fn advance(&self, character: char) -> Option<f32> {
        Some(
            f32::from(
                self.face
                    .glyph_hor_advance(self.id(character)?)
                    .unwrap_or(0),
            ) / f32::from(self.face.units_per_em()),
        )
    }

    fn glyph(&self, character: char, pixels: u32) -> Option<Coverage> {
        self.indexed_glyph(self.id(character)?.0, pixels)
    }

    fn indexed_glyph(&self, index: u16, pixels: u32) -> Option<Coverage> {
        let Some(outline) = self.outlines.outline(ab_glyph::GlyphId(index)) else {
            return Some(Coverage::default());
        };
        let scale = pixels as f32 / f32::from(self.face.units_per_em());
        let glyph = OutlinedGlyph::new(
            ab_glyph::GlyphId(0).with_scale(1.0),
            outline,
            PxScaleFactor {
                horizontal: scale,
                vertical: scale,
            },
        );
        let bounds = glyph.px_bounds();
        let edges = [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y];
        if edges
            .iter()
            .any(|edge| edge.abs() > MAX_REACH * pixels as f32)
        {
            return None;
        }
        // A clear border lets the edges of scaled or turned text fade out.
        let offset = [bounds.min.x as i32 - 1, bounds.min.y as i32 - 1];
        let mut picture = Coverage::blank(
            offset,
            bounds.width() as usize + 2,
            bounds.height() as usize + 2,
        );
        glyph.draw(|x, y, area| {
            picture.alpha[(y as usize + 1) * picture.width + x as usize + 1] = to_alpha(area)
        });
        Some(picture)
    }

    fn missing(&self, pixels: u32) -> Coverage {
        Coverage::missing_box(MISSING_ADVANCE, pixels)
    }

    fn missing_advance(&self) -> f32 {
        MISSING_ADVANCE
    }

    fn pen(&self) -> Pen {
        Pen::Round
    }
}

fn damaged(cause: impl Display) -> String {
    format!("this cannot be read as a TrueType or OpenType font ({cause})")
}
