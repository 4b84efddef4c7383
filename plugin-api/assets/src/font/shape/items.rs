//! Splitting text into the stretches that can each be shaped at once: one font, one script and one direction.

use super::chain::Link;
use harfrust::Script;
use std::ops::Range;
use unicode_bidi::Level;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

pub(super) const SOFT_HYPHEN: char = '\u{ad}';

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Treatment {
    Shaped,
    /// For tabs, soft hyphens and what no font has.
    ByCharacter,
}

pub(super) struct Item {
    pub range: Range<usize>,
    /// Which font of the chain.
    pub link: usize,
    pub treatment: Treatment,
    pub level: Level,
    /// `None` while it holds only what all scripts share.
    pub script: Option<Script>,
}

/// The controls, and Unicode's default-ignorable characters. The place of a sprite is one too.
pub(super) fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(u32::from(character),
            0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f
            | 0x2028..=0x202e | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfffc
            | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

pub(super) fn split(text: &str, run: Range<usize>, levels: &[Level], chain: &[Link]) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for (offset, grapheme) in text[run.clone()].grapheme_indices(true) {
        let start = run.start + offset;
        let script = grapheme
            .chars()
            .map(|character| harfrust::unicode::script(character.into()))
            .find(|script| ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(script));
        let (link, treatment) = choose(grapheme, chain);
        let level = levels[start];
        match items.last_mut() {
            Some(last)
                if (last.link, last.treatment, last.level) == (link, treatment, level)
                    && last.script.zip(script).is_none_or(|(a, b)| a == b) =>
            {
                last.range.end += grapheme.len();
                last.script = last.script.or(script);
            }
            _ => items.push(Item {
                range: start..start + grapheme.len(),
                link,
                treatment,
                level,
                script,
            }),
        }
    }
    items
}

/// The first font that has all of a letter and its marks, whether composed or not.
fn choose(grapheme: &str, chain: &[Link]) -> (usize, Treatment) {
    let seen = || {
        grapheme
            .chars()
            .filter(|&character| !is_invisible(character))
    };
    let has_all = |link: &Link| {
        seen().nfc().all(|character| link.has(character))
            || (link.shaper.font.is_some() && seen().nfd().all(|character| link.has(character)))
    };
    match chain
        .iter()
        .position(has_all)
        .filter(|_| seen().next().is_some())
    {
        Some(link) => (link, Treatment::Shaped),
        None => (0, Treatment::ByCharacter),
    }
}
