//! Reads the tags in formatted markup, leaving the words and the stretches of them that share a look.

use crate::Color;
use crate::embed::Link;
use jamjack_text::suggest;
use std::ops::Range;

/// A tag's brackets. They are noncharacters, which Unicode keeps for a program's own use.
pub(crate) const OPEN: char = '\u{fdd0}';
pub(crate) const CLOSE: char = '\u{fdd1}';
/// Stands for a sprite among the words.
const OBJECT: char = '\u{fffc}';
const TAGS: [&str; 8] = [
    "color", "font", "size", "wave", "shake", "mark", "sprite", "key",
];

/// Its names are ranges of the formatted text, and are empty where no tag gives one.
#[derive(Clone, Default)]
pub(crate) struct Look {
    pub color: Option<Color>,
    pub font: Range<usize>,
    pub size: Option<f32>,
    pub wave: f32,
    pub shake: f32,
    pub mark: Range<usize>,
    pub sprite: Range<usize>,
    /// Whether all of its span counts as one letter.
    pub is_whole: bool,
}

pub(crate) struct Span {
    /// Where it is in the words.
    pub words: Range<usize>,
    pub look: Look,
}

#[derive(Default)]
pub(crate) struct Spans {
    pub words: String,
    pub spans: Vec<Span>,
    /// Each tag that is open, and the look before it.
    open: Vec<(Range<usize>, Look)>,
}

/// Each stretch of words, and the tag after it.
fn split(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some((words, opened)) = text.split_once(OPEN) else {
            return Some((text, ""));
        };
        let (tag, after) = opened.split_once(CLOSE).unwrap_or((opened, ""));
        rest = Some(after);
        Some((words, tag))
    })
}

pub(super) fn count_letters(text: &str) -> usize {
    let is_letter = |tag: &str| tag.starts_with("sprite=") || tag.starts_with("key=");
    split(text)
        .map(|(words, tag)| words.chars().count() + usize::from(is_letter(tag)))
        .sum()
}

impl Spans {
    /// A tag with a mistake is reported and passed over.
    pub fn read(&mut self, text: &str, link: &Link) {
        self.words.clear();
        self.spans.clear();
        self.open.clear();
        let mut look = Look::default();
        for (words, tag) in split(text) {
            self.add(words, &look);
            if !tag.is_empty()
                && let Err(advice) = self.obey(tag, text, &mut look)
            {
                link.problem("markup", tag, || {
                    let name = tag.split('=').next().unwrap_or(tag);
                    let hint = if TAGS.contains(&name) {
                        String::new()
                    } else {
                        suggest(name, TAGS.into_iter())
                    };
                    format!("the tag <{tag}> {advice}{hint}")
                });
            }
        }
    }

    fn add(&mut self, words: &str, look: &Look) {
        if !words.is_empty() {
            let start = self.words.len();
            self.words.push_str(words);
            self.spans.push(Span {
                words: start..self.words.len(),
                look: look.clone(),
            });
        }
    }

    fn obey(&mut self, tag: &str, text: &str, look: &mut Look) -> Result<(), &'static str> {
        let within = |part: &str| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            start..start + part.len()
        };
        if let Some(name) = tag.strip_prefix('/') {
            let closes =
                |(open, _): &(Range<usize>, Look)| name.is_empty() || text[open.clone()] == *name;
            let index = self.open.iter().rposition(closes).ok_or("closes nothing")?;
            *look = self.open[index].1.clone();
            self.open.truncate(index);
            return Ok(());
        }
        let (name, value) = tag.split_once('=').unwrap_or((tag, &tag[tag.len()..]));
        let number = |otherwise: Option<f32>| {
            let number = if value.is_empty() {
                otherwise
            } else {
                value.parse().ok()
            };
            number
                .filter(|number| (0.0..=1e4).contains(number))
                .ok_or("needs a number after its =")
        };
        let named = || {
            Some(within(value))
                .filter(|name| !name.is_empty() && !value.contains('\n'))
                .ok_or("needs a name after its =")
        };
        match name {
            "sprite" => self.add(
                OBJECT.encode_utf8(&mut [0; 4]),
                &Look {
                    sprite: named()?,
                    ..look.clone()
                },
            ),
            "key" => self.add(
                value,
                &Look {
                    is_whole: true,
                    ..look.clone()
                },
            ),
            _ => {
                // One with a mistake is still there to be closed.
                self.open.push((within(name), look.clone()));
                match name {
                    "color" => {
                        look.color = Some(
                            Color::named(value).ok_or("needs a colour such as gold or #ffcd3c")?,
                        )
                    }
                    "font" => look.font = named()?,
                    "size" => look.size = Some(number(None)?),
                    "wave" => look.wave = number(Some(1.0))?,
                    "shake" => look.shake = number(Some(1.0))?,
                    "mark" => look.mark = named()?,
                    _ => return Err("is unknown (write << for the sign itself)"),
                }
            }
        }
        Ok(())
    }
}
