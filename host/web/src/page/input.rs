//! The browser's names for keys and buttons, in the player's terms.

use jamjack_player::input::{Key, MouseButton, PadAxis, PadButton};

/// Each `KeyboardEvent.code` that is not a key's name once its prefix is gone.
const CODES: &[(&str, &str)] = &[
    ("Backquote", "`"),
    ("Backslash", "\\"),
    ("BracketLeft", "["),
    ("BracketRight", "]"),
    ("Comma", ","),
    ("Equal", "="),
    ("IntlBackslash", "ISO Backslash"),
    ("IntlRo", "International 1"),
    ("IntlYen", "International 3"),
    ("Minus", "-"),
    ("Period", "."),
    ("Quote", "'"),
    ("Semicolon", ";"),
    ("Slash", "/"),
    ("AltLeft", "Left Alt"),
    ("AltRight", "Right Alt"),
    ("ControlLeft", "Left Ctrl"),
    ("ControlRight", "Right Ctrl"),
    ("MetaLeft", "Left GUI"),
    ("MetaRight", "Right GUI"),
    ("ShiftLeft", "Left Shift"),
    ("ShiftRight", "Right Shift"),
    ("ContextMenu", "Menu"),
    ("NumpadAdd", "Keypad +"),
    ("NumpadComma", "Keypad ,"),
    ("NumpadDecimal", "Keypad ."),
    ("NumpadDivide", "Keypad /"),
    ("NumpadEqual", "Keypad ="),
    ("NumpadMultiply", "Keypad *"),
    ("NumpadSubtract", "Keypad -"),
];

/// The key at the position that a `KeyboardEvent.code` names.
pub fn key(code: &str) -> Option<Key> {
    if let Some((_, name)) = CODES.iter().find(|(known, _)| *known == code) {
        return Key::named(name);
    }
    if let Some(rest) = code.strip_prefix("Numpad") {
        return Key::named(&format!("Keypad {rest}"));
    }
    let rest = ["Key", "Digit", "Arrow"]
        .iter()
        .find_map(|prefix| code.strip_prefix(prefix));
    Key::named(rest.unwrap_or(code)).filter(|_| !code.is_empty())
}

/// By `MouseEvent.button`.
pub const MOUSE_BUTTONS: [MouseButton; 3] =
    [MouseButton::Left, MouseButton::Middle, MouseButton::Right];

/// The buttons of the Gamepad API's standard mapping. The triggers are axes.
pub fn pad_button(index: usize) -> Option<PadButton> {
    use PadButton::*;
    let buttons = [
        A, B, X, Y, LB, RB, LT, RT, Back, Start, LS, RS, Up, Down, Left, Right, Start,
    ];
    buttons
        .get(index)
        .copied()
        .filter(|button| !matches!(button, LT | RT))
}

/// That mapping's four axes, and then its triggers.
pub const PAD_AXES: [PadAxis; 6] = [
    PadAxis::MoveX,
    PadAxis::MoveY,
    PadAxis::AimX,
    PadAxis::AimY,
    PadAxis::LeftTrigger,
    PadAxis::RightTrigger,
];
