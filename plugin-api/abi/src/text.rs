//! What the [`TEXT`](crate::extension::TEXT) extension adds: shaped paragraphs, and translations.

use serde::{Deserialize, Serialize};

/// The longest name of a [shaped paragraph](crate::assets::kind::SHAPED), in bytes.
pub const MAX_PARAGRAPH_BYTES: usize = 32 << 10;

/// Adds some text in one font to a paragraph's name. Neither may hold a line feed.
pub fn add_run(name: &mut String, font: &str, text: &str) {
    name.extend([font, "\n", text, "\n"]);
}

/// The font and the text of each run in a paragraph's name.
pub fn runs(name: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut lines = name.split('\n');
    std::iter::from_fn(move || lines.next().zip(lines.next()))
}

/// One paragraph on one line. Lengths are in ems of each glyph's run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shaped {
    /// The paragraph's own direction.
    pub is_right_to_left: bool,
    /// The fonts that its glyphs come from.
    pub faces: Vec<Face>,
    /// In the order of reading.
    pub clusters: Vec<Cluster>,
}

/// A font that glyphs come from, which may be a fallback.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Face {
    /// Its name.
    pub font: String,
    /// Whether its glyphs are [indexed](crate::assets::kind::INDEXED_GLYPHS), and not characters.
    pub is_indexed: bool,
    /// Multiplies the size that they are drawn at.
    pub scale: f32,
}

/// Characters that are drawn as one, such as a letter and its marks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cluster {
    /// The bytes of the paragraph's text that come before it.
    pub offset: u32,
    /// An index into [`Shaped::faces`].
    pub face: u32,
    /// Its width.
    pub advance: f32,
    /// Its level in Unicode's bidirectional algorithm. An odd one runs from right to left.
    pub level: u8,
    /// Any of [`flag`].
    pub flags: u8,
    /// Each one's index or character, and how far right and down it is from the cluster's left, on the baseline.
    pub glyphs: Vec<(u32, [f32; 2])>,
}

/// The bits of [`Cluster::flags`].
pub mod flag {
    /// A line may start with it.
    pub const BREAK: u8 = 1;
    /// It shows, and takes room, only at the end of a line that has been broken after it.
    pub const HYPHEN: u8 = 2;
    /// No font has it, so it is a box.
    pub const MISSING: u8 = 4;
}

/// Each language is a tag such as `pt-BR`, and names its [`Messages`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Languages {
    /// Those that the game has, sorted.
    pub all: Vec<String>,
    /// The one of them for this player.
    pub chosen: String,
    /// The one that supplies what another lacks.
    pub default: String,
}

/// A game's words in one language.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Messages {
    /// Whether its script is written that way.
    pub is_right_to_left: bool,
    /// For counts and for places, the index in [`PLURAL_FORMS`] of each [`plural_sample`].
    pub plurals: [Vec<u8>; 2],
    /// Sorted by key.
    pub messages: Vec<(String, Vec<Piece>)>,
}

/// A part of a message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Piece {
    /// Markup.
    Text(String),
    /// The value of this name.
    Value(String),
    /// The first variant whose key is the value, or else its plural form, or else the default.
    Choice {
        /// The value's name.
        value: String,
        /// Whether it is a place, and not a count.
        is_ordinal: bool,
        /// Each one's key and pieces.
        variants: Vec<(String, Vec<Piece>)>,
        /// An index into them.
        default: u32,
    },
}

/// Unicode's names for the forms that a word takes after a number.
pub const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
/// The last sample stands for the whole millions.
pub const PLURAL_SAMPLES: usize = 201;

/// Which sample takes the same form as `number`. Each but the last is the number that it stands for.
pub fn plural_sample(number: u64) -> usize {
    match number {
        0..200 => number as usize,
        _ if number.is_multiple_of(1_000_000) => PLURAL_SAMPLES - 1,
        _ => 100 + (number % 100) as usize,
    }
}
