//! What prompts call the keys of the player's keyboard.

use super::typing::capital;
use super::{Key, Symbol};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The label of each key. The default is a US keyboard's.
#[derive(Clone, Default)]
pub struct KeyLabels(Arc<FxHashMap<Key, String>>);

impl KeyLabels {
    /// `plain` gives what a key means with no modifier.
    ///
    /// Labels keep to Latin letters, which every font has. Keyboards for other scripts are printed with
    /// a US keyboard's letters as well, so those are used for all their keys: Hebrew's W types an
    /// apostrophe, which could be drawn, and would mislead.
    pub fn new(plain: impl Fn(Key) -> Option<Symbol>) -> Self {
        let is_foreign =
            |key: &Key| matches!(plain(*key), Some(Symbol::Character(it)) if !is_in_every_font(it));
        let letters = || Key::all().filter(|key| key.is_letter());
        let is_latin = 2 * letters().filter(is_foreign).count() < letters().count();
        let label = |key: Key| match plain(key)? {
            Symbol::Function(other) if other.has_name() => Some((key, us_label(other).into())),
            Symbol::Character(it) | Symbol::Dead { alone: it, .. }
                if is_latin && is_in_every_font(it) =>
            {
                Some((key, capital(it).into()))
            }
            _ => None,
        };
        Self(Arc::new(Key::all().filter_map(label).collect()))
    }

    pub fn of(&self, key: Key) -> &str {
        self.0.get(&key).map_or(us_label(key), String::as_str)
    }
}

fn us_label(key: Key) -> &'static str {
    match key.name() {
        "Return" => "Enter",
        name => name,
    }
}

/// Whether it is a visible character of Latin-1 or Latin Extended-A, as the built-in fonts all have.
fn is_in_every_font(character: char) -> bool {
    matches!(character, '!'..='~' | '¡'..='¬' | '®'..='ž')
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The labels of W, Q and Return where the keys from A on type `letters`.
    fn labels(letters: &str) -> [String; 3] {
        let labels = KeyLabels::new(|key| {
            let letter = letters.chars().nth(usize::from(key.usage() - 4));
            letter.map(Symbol::Character)
        });
        ["W", "Q", "Return"].map(|name| labels.of(Key::named(name).unwrap()).into())
    }

    #[test]
    fn a_latin_layout_keeps_each_label_that_can_be_drawn() {
        assert_eq!(labels("qbcdefghijkl,nopərstuvéxyw"), ["É", "Q", "Enter"]);
    }

    #[test]
    fn another_script_gets_us_labels_even_for_its_punctuation() {
        assert_eq!(labels("αβψδεφγηιξκλμνοπ;ρστθωςχυζ"), ["W", "Q", "Enter"]);
    }
}
