//! The row of settings that chooses among a game's languages.

use super::Command;
use crate::printable::printable_within;
use crate::ui::widgets::{Cell, Row};

/// Each is in its own words if the menus' font has their letters.
const NAMES: &str = "ar Arabic,bg Български,ca Català,cs Čeština,da Dansk,de Deutsch,el Ελληνικά,en English,\
    es Español,fa Persian,fi Suomi,fr Français,he Hebrew,hi Hindi,hu Magyar,id Indonesia,it Italiano,ja Japanese,\
    ko Korean,nb Norsk,nl Nederlands,pl Polski,pt Português,ro Română,ru Русский,sv Svenska,th Thai,tr Türkçe,\
    uk Українська,vi Tiếng Việt,zh Chinese";

fn name(tag: &str) -> String {
    let (language, rest) = tag.split_once(['-', '_']).unwrap_or((tag, ""));
    let known = NAMES
        .split(',')
        .find_map(|entry| entry.strip_prefix(language)?.strip_prefix(' '));
    let name = match (known, rest) {
        (None, _) => tag.into(),
        (Some(name), "") => name.into(),
        (Some(name), rest) => format!("{name} ({rest})"),
    };
    printable_within(&name, 32)
}

/// `chosen` is the setting, which may be empty, or a language that this game lacks.
pub(super) fn row(chosen: &str, languages: &[String]) -> Row<Command> {
    let place = languages.iter().position(|tag| tag == chosen);
    let next = languages
        .get(place.map_or(0, |place| place + 1))
        .cloned()
        .unwrap_or_default();
    let shown = if chosen.is_empty() {
        "The system's".into()
    } else {
        name(chosen)
    };
    Row::new(
        "Language",
        [Cell::Switch(shown, Command::SetLanguage(next))],
    )
    .note("For every game that has it.")
}
