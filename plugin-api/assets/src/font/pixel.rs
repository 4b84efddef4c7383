//! The built-in pixel fonts, whose glyphs are drawn as text in `fonts/`.
//!
//! Each line there is the characters that share a glyph, then its rows from the top. The last row sits on
//! the baseline, unless a `|` marks the baseline with rows below it.

use super::Typeface;
use super::accents::{COMPOSITIONS, Place};
use super::coverage::{Coverage, Pen};
use jamjack_abi::assets::FontMetrics;
use std::collections::BTreeMap;
use std::sync::LazyLock;

// Ascents leave as much room above a capital as below it, so that centred text looks centred.
pub(super) static PIXEL: LazyLock<PixelFont> = LazyLock::new(|| PixelFont {
    size: 8.0,
    ascent: 9.0,
    line_height: 11.0,
    glyphs: read_glyphs(include_str!("../../fonts/pixel.txt"), 3),
});
pub(super) static TINY: LazyLock<PixelFont> = LazyLock::new(|| PixelFont {
    size: 6.0,
    ascent: 6.0,
    line_height: 7.0,
    glyphs: read_glyphs(include_str!("../../fonts/tiny.txt"), 2),
});

const BOX: char = '□';
/// Clear pixels after each glyph.
const GAP: i32 = 1;

pub(super) struct PixelFont {
    size: f32,
    ascent: f32,
    line_height: f32,
    glyphs: BTreeMap<char, Dots>,
}

/// A glyph's pixels, right and down from the pen.
#[derive(Clone, Default)]
struct Dots {
    width: i32,
    dots: Vec<[i32; 2]>,
}

fn read_glyphs(text: &str, space_width: i32) -> BTreeMap<char, Dots> {
    let space = Dots {
        width: space_width,
        dots: Vec::new(),
    };
    let mut glyphs = BTreeMap::from([(' ', space.clone()), ('\u{a0}', space)]);
    for (characters, rows) in text.lines().filter_map(|line| line.split_once(' ')) {
        let dots = Dots::read(rows);
        glyphs.extend(
            characters
                .chars()
                .map(|character| (character, dots.clone())),
        );
    }
    glyphs.insert('\u{ad}', glyphs[&'-'].clone());
    for &(accent, place, accented, plain) in COMPOSITIONS {
        for (accented, plain) in accented.chars().zip(plain.chars()) {
            let composed = glyphs[&plain].with(&glyphs[&accent], place);
            glyphs.entry(accented).or_insert(composed);
        }
    }
    glyphs
}

impl Dots {
    fn read(rows: &str) -> Self {
        let (above, below) = rows.split_once('|').unwrap_or((rows, ""));
        let top = -(above.split_whitespace().count() as i32);
        let mut glyph = Self::default();
        for (y, row) in (top..).zip(above.split_whitespace().chain(below.split_whitespace())) {
            glyph.width = glyph.width.max(row.len() as i32);
            glyph.dots.extend(
                (0..)
                    .zip(row.bytes())
                    .filter(|&(_, dot)| dot == b'#')
                    .map(|(x, _)| [x, y]),
            );
        }
        glyph
    }

    fn with(&self, accent: &Self, place: Place) -> Self {
        let beside = self.width + GAP;
        let width = match place {
            Place::Beside => beside + accent.width,
            _ => self.width.max(accent.width),
        };
        let centered = |glyph: &Self| (width - glyph.width + 1) / 2;
        let top = self.dots.first().map_or(0, |dot| dot[1]);
        let accent_bottom = accent.dots.last().map_or(0, |dot| dot[1]);
        let (letter_x, accent_shift) = match place {
            Place::Above => (centered(self), [centered(accent), top - 2 - accent_bottom]),
            Place::Below => (centered(self), [(width - accent.width) / 2, 0]),
            Place::Tail => (0, [width - accent.width, 0]),
            Place::Beside => (0, [beside, 0]),
        };
        Self {
            width,
            dots: self
                .shifted([letter_x, 0])
                .chain(accent.shifted(accent_shift))
                .collect(),
        }
    }

    fn shifted(&self, [right, down]: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
        self.dots.iter().map(move |[x, y]| [x + right, y + down])
    }
}

impl PixelFont {
    fn ems(&self, glyph: &Dots) -> f32 {
        (glyph.width + GAP) as f32 / self.size
    }

    fn scaled(&self, glyph: &Dots, pixels: u32) -> Coverage {
        let edges = |&[x, y]: &[i32; 2]| {
            [x, y, x + 1, y + 1].map(|edge| (edge * pixels as i32) as f32 / self.size)
        };
        Coverage::of_rects(&glyph.dots.iter().map(edges).collect::<Vec<_>>())
    }
}

impl Typeface for PixelFont {
    fn metrics(&self) -> FontMetrics {
        FontMetrics {
            native_size: Some(self.size),
            ascent: self.ascent / self.size,
            line_height: self.line_height / self.size,
            advances: self
                .glyphs
                .iter()
                .map(|(&character, glyph)| (character, self.ems(glyph)))
                .collect(),
            missing_advance: self.missing_advance(),
            kerning: Vec::new(),
        }
    }

    fn advance(&self, character: char) -> Option<f32> {
        Some(self.ems(self.glyphs.get(&character)?))
    }

    fn glyph(&self, character: char, pixels: u32) -> Option<Coverage> {
        Some(self.scaled(self.glyphs.get(&character)?, pixels))
    }

    fn missing(&self, pixels: u32) -> Coverage {
        self.scaled(&self.glyphs[&BOX], pixels)
    }

    fn missing_advance(&self) -> f32 {
        self.ems(&self.glyphs[&BOX])
    }

    fn pen(&self) -> Pen {
        Pen::Square
    }
}
