//! A font's metrics, which are the same at every window size, and the layout of plain text from them.

use super::TextStyle;
use glam::{Vec2, vec2};
use jamjack_abi::assets::{FontMetrics, kind};

const DEFAULT_SIZE: f32 = 16.0;
const ASCII: usize = 128;
const SPACES_PER_TAB: f32 = 4.0;
/// It lets text be wrapped to exactly its measured width.
pub(crate) const WRAP_SLACK: f32 = 0.01;

pub(crate) struct Font {
    pub name: String,
    pub metrics: FontMetrics,
    /// The kind of asset that its glyphs are.
    pub glyph_kind: u32,
    has_all_ascii: bool,
    ascii_advances: [f32; ASCII],
    /// Indexed by both characters of a pair. Empty if the font has no kerning.
    ascii_kerning: Vec<f32>,
}

impl Default for Font {
    fn default() -> Self {
        let metrics = FontMetrics {
            native_size: None,
            ascent: 0.8,
            line_height: 1.2,
            advances: Vec::new(),
            missing_advance: 0.5,
            kerning: Vec::new(),
        };
        Self::new("", metrics)
    }
}

impl Font {
    pub fn new(name: &str, metrics: FontMetrics) -> Self {
        let mut ascii_advances = std::array::from_fn(|code| match char::from(code as u8) {
            letter if letter.is_control() => 0.0,
            letter => look_up_advance(&metrics, letter),
        });
        ascii_advances[usize::from(b'\t')] = SPACES_PER_TAB * look_up_advance(&metrics, ' ');
        let mut ascii_kerning = vec![
            0.0;
            if metrics.kerning.is_empty() {
                0
            } else {
                ASCII * ASCII
            }
        ];
        for &(left, right, shift) in &metrics.kerning {
            if left.is_ascii() && right.is_ascii() {
                ascii_kerning[left as usize * ASCII + right as usize] = shift;
            }
        }
        Self {
            name: name.into(),
            glyph_kind: kind::GLYPHS,
            has_all_ascii: ('!'..='~').all(|letter| has(&metrics, letter)),
            metrics,
            ascii_advances,
            ascii_kerning,
        }
    }

    /// One that is only drawn from, by the indices in shaped text.
    pub fn indexed(name: &str) -> Self {
        Self {
            name: name.into(),
            glyph_kind: kind::INDEXED_GLYPHS,
            ..Self::default()
        }
    }

    /// Whether it can set this text a character at a time, with no shaping.
    #[inline]
    pub fn can_set(&self, text: &str) -> bool {
        (self.has_all_ascii && text.is_ascii()) || text.chars().all(|letter| self.is_simple(letter))
    }

    fn is_simple(&self, letter: char) -> bool {
        match letter {
            '\0'..=' ' => true,
            '\u{ad}' => false,
            // Latin, and then punctuation, currencies and symbols.
            ..'\u{300}'
            | '\u{2010}'..='\u{2027}'
            | '\u{2030}'..='\u{205e}'
            | '\u{20a0}'..='\u{20cf}'
            | '\u{2100}'..='\u{2bff}' => has(&self.metrics, letter),
            // The metrics of an outline font have no kerning for Greek and Cyrillic.
            '\u{370}'..='\u{482}' | '\u{48a}'..='\u{52f}' => {
                self.metrics.native_size.is_some() && has(&self.metrics, letter)
            }
            _ => false,
        }
    }

    pub fn size(&self, style: &TextStyle) -> f32 {
        style
            .size
            .or(self.metrics.native_size)
            .unwrap_or(DEFAULT_SIZE)
    }

    /// In ems.
    #[inline]
    pub fn advance(&self, letter: char) -> f32 {
        self.ascii_advances
            .get(letter as usize)
            .copied()
            .unwrap_or_else(|| look_up_advance(&self.metrics, letter))
    }

    /// In ems.
    #[inline]
    pub fn kerning(&self, left: char, right: char) -> f32 {
        if self.ascii_kerning.is_empty() {
            0.0
        } else if left.is_ascii() && right.is_ascii() {
            self.ascii_kerning[left as usize * ASCII + right as usize]
        } else {
            let pairs = &self.metrics.kerning;
            pairs
                .binary_search_by_key(&(left, right), |pair| (pair.0, pair.1))
                .map_or(0.0, |at| pairs[at].2)
        }
    }

    /// The offset of each character of one line, and how far right it reaches.
    fn reaches(
        &self,
        line: &str,
        style: &TextStyle,
        size: f32,
    ) -> impl Iterator<Item = (usize, f32)> {
        let mut pen = 0.0;
        let mut before = '\0';
        line.char_indices().map(move |(offset, letter)| {
            let reach = pen + (self.kerning(before, letter) + self.advance(letter)) * size;
            pen = reach + style.tracking;
            before = letter;
            (offset, reach)
        })
    }

    pub fn width(&self, line: &str, style: &TextStyle, size: f32) -> f32 {
        self.reaches(line, style, size)
            .last()
            .map_or(0.0, |(_, reach)| reach)
    }

    /// The lines of `text`, once it is wrapped.
    pub fn lines<'t>(
        &self,
        text: &'t str,
        style: &TextStyle,
        size: f32,
    ) -> impl Iterator<Item = &'t str> {
        text.split('\n').flat_map(move |paragraph| {
            let mut rest = Some(paragraph);
            std::iter::from_fn(move || {
                let line;
                (line, rest) = self.first_line(rest?, style, size);
                Some(line)
            })
        })
    }

    fn first_line<'t>(
        &self,
        text: &'t str,
        style: &TextStyle,
        size: f32,
    ) -> (&'t str, Option<&'t str>) {
        if style.wrap == f32::INFINITY {
            return (text, None);
        }

        let too_far =
            |&(offset, reach): &(usize, f32)| offset > 0 && reach > style.wrap + WRAP_SLACK;
        let Some((overflow, _)) = self.reaches(text, style, size).find(too_far) else {
            return (text, None);
        };
        let space = text.as_bytes()[..=overflow]
            .iter()
            .rposition(|&byte| byte == b' ');
        let (line, rest) = text.split_at(space.filter(|&at| at > 0).unwrap_or(overflow));
        (
            line.trim_end_matches(' '),
            Some(rest.trim_start_matches(' ')).filter(|rest| !rest.is_empty()),
        )
    }

    pub fn line_step(&self, style: &TextStyle, size: f32) -> f32 {
        self.metrics.line_height * size * style.leading
    }

    pub fn measure(&self, text: &str, style: &TextStyle, size: f32) -> Vec2 {
        let mut width = 0.0f32;
        let mut lines = 0.0;
        for line in self.lines(text, style, size) {
            width = width.max(self.width(line, style, size));
            lines += 1.0;
        }
        vec2(
            width,
            self.metrics.line_height * size + (lines - 1.0) * self.line_step(style, size),
        )
    }
}

fn has(metrics: &FontMetrics, letter: char) -> bool {
    metrics
        .advances
        .binary_search_by_key(&letter, |&(known, _)| known)
        .is_ok()
}

fn look_up_advance(metrics: &FontMetrics, letter: char) -> f32 {
    let found = metrics
        .advances
        .binary_search_by_key(&letter, |&(known, _)| known);
    found.map_or(metrics.missing_advance, |at| metrics.advances[at].1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every character of the default font is 5 wide at size 10.
    fn wrapped(text: &str, width: f32) -> Vec<&str> {
        Font::default()
            .lines(text, &TextStyle::new().wrap(width), 10.0)
            .collect()
    }

    #[test]
    fn wraps_at_spaces_and_keeps_blank_lines() {
        assert_eq!(
            wrapped("one two three\n\nfour", 35.0),
            ["one two", "three", "", "four"]
        );
    }

    #[test]
    fn breaks_a_word_only_when_it_cannot_fit() {
        assert_eq!(wrapped("a éléphant", 25.0), ["a", "éléph", "ant"]);
        assert_eq!(wrapped("ab", 0.0), ["a", "b"]);
    }

    #[test]
    fn measures_the_widest_line_with_tracking_between_letters() {
        let size = Font::default().measure("abc\nd", &TextStyle::new().tracking(1.0), 10.0);
        assert_eq!(size, vec2(17.0, 24.0));
    }
}
