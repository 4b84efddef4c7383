//! A game's words in the player's language.

use super::markup::Writer;
use crate::Assets;
use jamjack_abi::assets::kind;
use jamjack_abi::text::{Languages, Messages, PLURAL_FORMS, Piece, plural_sample};
use jamjack_text::suggest;
use std::fmt::{self, Display};
use std::io::Write;
use std::rc::Rc;

const NEEDS_TEXT: &str = "jamjack needs text.1";
// They keep a name or a number from turning the words around it.
const RIGHT_TO_LEFT_MARK: &str = "\u{200f}";
const ISOLATE: [&str; 2] = ["\u{2068}", "\u{2069}"];

impl Assets {
    /// The tag of the language that [`say`](Self::say) speaks, such as `"pt-BR"`.
    pub fn language(&self) -> Rc<str> {
        Rc::clone(&self.derived("", |assets| Rc::<str>::from(&*assets.languages().chosen)))
    }

    /// Whether that language is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.messages(&self.languages().chosen).is_right_to_left
    }

    pub(super) fn require_text(&self) {
        self.link().require(NEEDS_TEXT);
    }

    fn languages(&self) -> Rc<Languages> {
        self.require_text();
        self.derived("", |assets| {
            assets.fetch(kind::LANGUAGES, "", 0).unwrap_or_default().1
        })
    }

    fn messages(&self, language: &str) -> Rc<Messages> {
        self.derived(language, |assets| {
            assets
                .fetch(kind::MESSAGES, language, 0)
                .unwrap_or_default()
                .1
        })
    }
}

/// The language that a message is being written from.
pub(super) struct Translation(Rc<Messages>);

impl Translation {
    /// A message that the language lacks comes from the default one. `jamjack check` is what reports that.
    pub fn write(writer: &mut Writer, key: &str, language: Option<&str>) -> fmt::Result {
        let languages = writer.assets.languages();
        for language in [language.unwrap_or(&languages.chosen), &languages.default] {
            let translation = Self(writer.assets.messages(language));
            let messages = &translation.0.messages;
            if let Ok(index) = messages.binary_search_by(|(known, _)| known.as_str().cmp(key)) {
                if translation.0.is_right_to_left {
                    writer.out.write_str(RIGHT_TO_LEFT_MARK)?;
                }
                translation.pieces(writer, &messages[index].1)?;
                return writer.finish();
            }
        }
        writer.assets.link().problem(&languages.default, key, || {
            let known = writer.assets.messages(&languages.default);
            let hint = suggest(key, known.messages.iter().map(|(known, _)| known.as_str()));
            format!("{}.ftl has no message \"{key}\"{hint}", languages.default)
        });
        writer.out.write_str(key)
    }

    fn pieces(&self, writer: &mut Writer, pieces: &[Piece]) -> fmt::Result {
        pieces.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => writer.markup(text),
            Piece::Value(name) if self.0.is_right_to_left && !writer.is_in_tag => {
                writer.out.write_str(ISOLATE[0])?;
                writer.value(name)?;
                writer.out.write_str(ISOLATE[1])
            }
            Piece::Value(name) => writer.value(name),
            Piece::Choice {
                value,
                is_ordinal,
                variants,
                default,
            } => {
                let chosen = writer
                    .values
                    .find(value)
                    .and_then(|value| self.choose(value, *is_ordinal, variants));
                let variant = variants.get(chosen.unwrap_or(*default as usize));
                variant.map_or(Ok(()), |(_, pieces)| self.pieces(writer, pieces))
            }
        })
    }

    fn choose(
        &self,
        value: &dyn Display,
        is_ordinal: bool,
        variants: &[(String, Vec<Piece>)],
    ) -> Option<usize> {
        let mut room = std::io::Cursor::new([0; 64]);
        write!(room, "{value}").ok()?;
        let value = std::str::from_utf8(&room.get_ref()[..room.position() as usize]).ok()?;
        let find = |wanted: &str| variants.iter().position(|(key, _)| key == wanted);
        find(value).or_else(|| {
            let number = value.trim_start_matches('-').parse().ok()?;
            let form = self.0.plurals[usize::from(is_ordinal)].get(plural_sample(number))?;
            find(PLURAL_FORMS.get(usize::from(*form))?)
        })
    }
}
