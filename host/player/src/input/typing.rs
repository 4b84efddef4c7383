//! Makes text out of key presses, for when no input method is doing so.

use super::Key;
use unicode_normalization::char::compose;

const US_PLAIN: &str = "1234567890-=[]\\;'`,./";
const US_SHIFTED: &str = "!@#$%^&*()_+{}|:\"~<>?";

/// What a key means in a layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Character(char),
    /// An accent for the next letter.
    Dead {
        combining: char,
        alone: char,
    },
    /// It types nothing, and does the job of this key, as Caps Lock may do Control's.
    Function(Key),
}

#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub shift: bool,
    pub alt_gr: bool,
    pub caps_lock: bool,
    pub num_lock: bool,
}

/// What a key types with `modifiers`, in a layout of which only the `plain` character is known.
pub fn guess_character(key: Key, plain: Option<char>, modifiers: Modifiers) -> Option<char> {
    if let Some(rest) = key.name().strip_prefix("Keypad ") {
        let character: char = rest.parse().ok()?;
        return (modifiers.num_lock || "/*-+".contains(character)).then_some(character);
    }
    let plain = plain?;
    if plain.is_alphabetic() && modifiers.shift != modifiers.caps_lock {
        return Some(capital(plain));
    }
    if plain.is_alphabetic() || plain == ' ' || !modifiers.shift {
        return Some(plain);
    }
    let place = US_PLAIN
        .find(plain)
        .filter(|_| key.name().starts_with(plain))?;
    US_SHIFTED.chars().nth(place)
}

pub(super) fn capital(letter: char) -> char {
    match letter {
        // The capital of ß is two letters, and of µ a Greek one.
        'ß' | 'µ' => letter,
        _ => letter.to_uppercase().next().unwrap_or(letter),
    }
}

/// Joins dead keys to the letters that follow them.
#[derive(Default)]
pub struct Composer {
    pending: Option<Symbol>,
}

impl Composer {
    /// The text that a press completes.
    pub fn press(&mut self, symbol: Symbol) -> Option<String> {
        match (self.pending.take(), symbol) {
            (Some(Symbol::Dead { alone, .. }), Symbol::Character(' ') | Symbol::Dead { .. }) => {
                Some(alone.into())
            }
            (Some(Symbol::Dead { combining, alone }), Symbol::Character(letter)) => {
                Some(compose(letter, combining).map_or(format!("{alone}{letter}"), String::from))
            }
            (_, Symbol::Character(character)) => Some(character.into()),
            (_, Symbol::Dead { .. }) => {
                self.pending = Some(symbol);
                None
            }
            (pending, Symbol::Function(_)) => {
                self.pending = pending;
                None
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dead_key_accents_the_next_letter_or_stands_alone() {
        let circumflex = Symbol::Dead {
            combining: '\u{302}',
            alone: '^',
        };
        let mut composer = Composer::default();
        let typed: String = "^e^E^ ^^^xe"
            .chars()
            .map(|it| {
                if it == '^' {
                    circumflex
                } else {
                    Symbol::Character(it)
                }
            })
            .filter_map(|symbol| composer.press(symbol))
            .collect();
        assert_eq!(typed, "êÊ^^^xe");
    }

    #[test]
    fn shift_is_guessed_only_for_letters_and_for_keys_that_are_as_in_the_us() {
        let shift = Modifiers {
            shift: true,
            ..Modifiers::default()
        };
        let shifted = |name, plain| guess_character(Key::named(name).unwrap(), plain, shift);
        assert_eq!(shifted("W", Some('ц')), Some('Ц'));
        assert_eq!(shifted("/", Some('/')), Some('?'));
        assert_eq!(shifted("/", Some('-')), None);
        assert_eq!(shifted("Keypad +", None), Some('+'));
        assert_eq!(shifted("Keypad 4", None), None);
    }
}
