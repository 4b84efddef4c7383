//! The keys that type, and the accents that dead keys give.

use jamjack_player::input::{Key, Symbol};

/// Linux's codes for the keys that type, in runs, each with the USB usage of its first.
#[rustfmt::skip]
const KERNEL_CODES: &[(u16, &[u8])] = &[
    (4, &[30, 48, 46, 32, 18, 33, 34, 35, 23, 36, 37, 38, 50, 49, 24, 25, 16, 19, 31, 20, 22, 47, 17, 45, 21, 44]),
    (30, &[2, 3, 4, 5, 6, 7, 8, 9, 10, 11]),
    (44, &[57, 12, 13, 26, 27, 43, 43, 39, 40, 41, 51, 52, 53]),
    (84, &[98, 55, 74, 78]),
    (89, &[79, 80, 81, 75, 76, 77, 71, 72, 73, 82, 83, 86]),
    (135, &[89]),
    (137, &[124]),
];

/// Each accent as it stands alone, and as it combines.
const ACCENTS: &[(char, char)] = &[
    ('`', '\u{300}'),
    ('´', '\u{301}'),
    ('^', '\u{302}'),
    ('~', '\u{303}'),
    ('¯', '\u{304}'),
    ('˘', '\u{306}'),
    ('˙', '\u{307}'),
    ('¨', '\u{308}'),
    ('°', '\u{30a}'),
    ('˝', '\u{30b}'),
    ('ˇ', '\u{30c}'),
    ('¸', '\u{327}'),
    ('˛', '\u{328}'),
];

/// Linux's code for a key that types. Up to 88 it is the PC keyboard's scan code too.
pub fn code(key: Key) -> Option<u8> {
    KERNEL_CODES
        .iter()
        .find_map(|(first, codes)| codes.get(usize::from(key.usage().checked_sub(*first)?)))
        .copied()
}

/// The dead key whose accent looks like this by itself.
pub fn dead(accent: char) -> Option<Symbol> {
    let &(alone, combining) = ACCENTS.iter().find(|(alone, _)| *alone == accent)?;
    Some(Symbol::Dead { combining, alone })
}
