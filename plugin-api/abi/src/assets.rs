//! What a game learns of each kind of asset. Descriptions cross the boundary in postcard's format.

use serde::{Deserialize, Serialize};
use std::fmt;

/// The kinds of asset, each with the type that describes it.
pub mod kind {
    /// An image: a [`Sheet`](super::Sheet), with pixels.
    pub const IMAGE: u32 = 0;
    /// A font: its [`FontMetrics`](super::FontMetrics).
    pub const FONT: u32 = 1;
    /// Named by a [`GlyphRequest`](super::GlyphRequest): a [`GlyphBlock`](super::GlyphBlock), with pixels.
    pub const GLYPHS: u32 = 2;
    /// A RON file: a [`DataFile`](super::DataFile).
    pub const DATA: u32 = 3;
    /// A map: a [`Map`](crate::map::Map), and then its [`Supplement`](crate::map::Supplement).
    pub const MAP: u32 = 4;
    /// A `.glsl` file, or a built-in shader: a [`Shader`](super::Shader). Its image number is what styles call it.
    pub const SHADER: u32 = 5;
    /// An image's first frame, for the game to read: a [`RawImage`](super::RawImage).
    pub const PIXELS: u32 = 6;
    /// Where a sound's bars fall: a [`Meter`](crate::music::Meter).
    pub const METER: u32 = 7;
    /// Named by a [paragraph](crate::text::add_run): its [`Shaped`](crate::text::Shaped) glyphs.
    pub const SHAPED: u32 = 8;
    /// As [`GLYPHS`], by the numbers that a font gives its glyphs and not by their characters.
    pub const INDEXED_GLYPHS: u32 = 9;
    /// With no name, the game's languages and the player's: [`Languages`](crate::text::Languages).
    pub const LANGUAGES: u32 = 10;
    /// Named by a language: its [`Messages`](crate::text::Messages).
    pub const MESSAGES: u32 = 11;
}

/// The largest width or height of an image.
pub const MAX_IMAGE_SIDE: u32 = 4096;
/// The built-in pixel font, drawn in whole multiples of its native size.
pub const PIXEL_FONT: &str = "pixel";
/// The built-in pixel font for the smallest screens.
pub const TINY_FONT: &str = "tiny";
/// The built-in outline font.
pub const SANS_FONT: &str = "sans";

/// An image's frames and animations. A plain image has one frame.
///
/// If the image has any [`Spellings`] or any [`Slice`]s, both lists follow it, in that order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    /// Never empty.
    pub frames: Vec<Frame>,
    /// Each names only frames that exist.
    pub animations: Vec<Animation>,
    /// The point that a sprite is placed and turned by, as a fraction of a frame.
    pub origin: [f32; 2],
}

/// A rectangle of a [`Sheet`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// Empty for a frame known only by its index.
    pub name: String,
    /// Left, top, width and height.
    pub rect: [u16; 4],
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Animation {
    /// Its name.
    pub name: String,
    /// A frame's index and the ticks, at least one, that it shows for. Never empty.
    pub steps: Vec<(u32, u32)>,
    /// Whether it repeats, or rests on its last frame.
    pub looping: bool,
}

/// Other ways to write the names in an image, with accents composed or apart. Each comes before the name
/// that it stands for.
pub type Spellings = Vec<(String, String)>;

/// A named part of an image's frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slice {
    /// Its name.
    pub name: String,
    /// Sorted by frame. Each holds until the next.
    pub keys: Vec<SliceKey>,
}

impl Slice {
    /// Where it is in a frame, unless that frame lacks it.
    pub fn in_frame(&self, frame: u32) -> Option<&SliceKey> {
        let begun = self.keys.partition_point(|key| key.frame <= frame);
        self.keys[..begun]
            .last()
            .filter(|key| key.rect[2] > 0 && key.rect[3] > 0)
    }
}

/// Where a [`Slice`] is from one frame on, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SliceKey {
    /// The index of that frame.
    pub frame: u32,
    /// Left, top, width and height within the frame. It may reach outside. An empty one hides the slice.
    pub rect: [i32; 4],
    /// The part that a nine-slice stretches, from the top left of `rect`.
    pub center: Option<[i32; 4]>,
    /// From the top left of `rect`.
    pub pivot: Option<[i32; 2]>,
}

/// All that text layout needs. Lengths are in ems: multiply by the text's size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FontMetrics {
    /// For a pixel font, the size at which one of its pixels is one logical pixel.
    pub native_size: Option<f32>,
    /// From the top of a line down to its baseline.
    pub ascent: f32,
    /// From one baseline to the next.
    pub line_height: f32,
    /// The advance of every character in the font, sorted by character.
    pub advances: Vec<(char, f32)>,
    /// The advance of the box that any other character draws as.
    pub missing_advance: f32,
    /// Added to the advance between two characters. Sorted by the pair.
    pub kerning: Vec<(char, char, f32)>,
}

/// How many consecutive characters are rasterised together.
pub const GLYPHS_PER_BLOCK: u32 = 32;
/// The largest size that glyphs are rasterised at. Larger text is scaled up.
pub const MAX_GLYPH_PIXELS: u32 = 256;
/// The widest outline that glyphs are rasterised with.
pub const MAX_OUTLINE_PIXELS: u32 = 32;

/// Names one block of one font's glyphs at one size. Its `Display` form is the asset's name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GlyphRequest<'a> {
    /// The font's name.
    pub font: &'a str,
    /// Pixels to the em.
    pub pixels: u32,
    /// Pixels to grow each glyph by on every side, for an outline.
    pub outline: u32,
    /// The first character's code, divided by [`GLYPHS_PER_BLOCK`].
    pub block: u32,
}

impl<'a> GlyphRequest<'a> {
    /// Reads the `Display` form.
    pub fn parse(name: &'a str) -> Option<Self> {
        let mut parts = name.splitn(4, ':');
        let mut number = || parts.next()?.parse().ok();
        let pixels = number()?;
        let outline = number()?;
        let block = number()?;
        Some(Self {
            font: parts.next()?,
            pixels,
            outline,
            block,
        })
    }
}

impl fmt::Display for GlyphRequest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}:{}:{}",
            self.pixels, self.outline, self.block, self.font
        )
    }
}

/// Glyphs in one image. They are white, unless the font is made from a coloured picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GlyphBlock {
    /// [`GLYPHS_PER_BLOCK`] of them. One that the font lacks is a box; a space is empty.
    pub glyphs: Vec<Glyph>,
}

/// Where one glyph is in its block, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Glyph {
    /// Left, top, width and height.
    pub rect: [u16; 4],
    /// From the pen, on the baseline, to the top left corner.
    pub offset: [i16; 2],
}

/// A RON file, for the game to parse as its own type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DataFile {
    /// Its path within the asset folder, for messages.
    pub file: String,
    /// Its text, without a byte-order mark.
    pub text: String,
}

/// What a game can set in a shader.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shader {
    /// Each one's name, its first value, and how many values it takes.
    pub parameters: Vec<(String, u32, u32)>,
    /// Each further image's name, and which of a style's it is, from 1 to 3.
    pub images: Vec<(String, u32)>,
}

/// Straight RGBA, top row first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RawImage<'a> {
    /// Width and height.
    pub size: [u32; 2],
    /// Four bytes a pixel.
    pub rgba: &'a [u8],
}
