//! Prints a [`Value`] as RON. The `ron` crate's own printer needs names that live for ever.

use crate::{Form, Value};
use std::fmt::{self, Display, Formatter, Write};

/// Deeper levels are indented no further, so the text stays in proportion to the snapshot.
const MAX_INDENT: usize = 24;
/// A list of up to this many plain values stays on one line.
const MAX_INLINE: usize = 32;

/// Pretty RON, without the names of structs.
impl Display for Value {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        print(self, 0, f)
    }
}

enum Key<'a> {
    None,
    Field(&'a str),
    Value(&'a Value),
}

fn print(value: &Value, level: usize, f: &mut Formatter) -> fmt::Result {
    let mut positional = value.children().iter().map(|child| (Key::None, child));
    let inline = value.children().len() <= MAX_INLINE && value.children().iter().all(is_plain);
    match value {
        Value::Unit | Value::Skipped => f.write_str("()"),
        Value::Bool(value) => write!(f, "{value}"),
        Value::Unsigned(value, _) => write!(f, "{value}"),
        Value::Signed(value, _) => write!(f, "{value}"),
        Value::F32(value) => write!(f, "{value:?}"),
        Value::F64(value) => write!(f, "{value:?}"),
        Value::Char(value) => write!(f, "{value:?}"),
        Value::Str(value) => write!(f, "{value:?}"),
        Value::Bytes(value) => write!(f, "b\"{}\"", value.escape_ascii()),
        Value::Option(None) => f.write_str("None"),
        Value::Option(Some(_)) => list(["Some(", ")"], &mut positional, true, level, f),
        Value::Seq(_) => list(["[", "]"], &mut positional, inline, level, f),
        Value::Tuple(_) => list(["(", ")"], &mut positional, inline, level, f),
        Value::Map(entries) => {
            let mut entries = entries.iter().map(|(key, value)| (Key::Value(key), value));
            list(["{", "}"], &mut entries, false, level, f)
        }
        Value::Named(names, values) => {
            if let Some(variant) = &names.variant {
                identifier(variant, f)?;
            }
            match names.form {
                Form::Unit if names.variant.is_some() => Ok(()),
                Form::Unit | Form::Newtype => list(["(", ")"], &mut positional, true, level, f),
                Form::Tuple => list(["(", ")"], &mut positional, inline, level, f),
                Form::Struct => {
                    let fields = names
                        .fields
                        .iter()
                        .map(|field| Key::Field(field))
                        .zip(values);
                    let mut fields = fields.filter(|(_, value)| !matches!(value, Value::Skipped));
                    list(["(", ")"], &mut fields, false, level, f)
                }
            }
        }
    }
}

fn is_plain(value: &Value) -> bool {
    value.children().is_empty() && !matches!(value, Value::Map(_))
}

fn list(
    [open, close]: [&str; 2],
    items: &mut dyn Iterator<Item = (Key, &Value)>,
    inline: bool,
    level: usize,
    f: &mut Formatter,
) -> fmt::Result {
    let inner = level + usize::from(!inline);
    let mut empty = true;
    f.write_str(open)?;
    for (key, value) in items {
        if !inline {
            new_line(inner, f)?;
        } else if !empty {
            f.write_str(", ")?;
        }
        match key {
            Key::None => {}
            Key::Field(name) => identifier(name, f).and_then(|()| f.write_str(": "))?,
            Key::Value(key) => print(key, inner, f).and_then(|()| f.write_str(": "))?,
        }
        print(value, inner, f)?;
        if !inline {
            f.write_char(',')?;
        }
        empty = false;
    }
    if !inline && !empty {
        new_line(level, f)?;
    }
    f.write_str(close)
}

fn new_line(level: usize, f: &mut Formatter) -> fmt::Result {
    f.write_char('\n')?;
    (0..level.min(MAX_INDENT)).try_for_each(|_| f.write_str("    "))
}

/// A renamed field or variant, such as `max-speed`, needs RON's raw form.
fn identifier(name: &str, f: &mut Formatter) -> fmt::Result {
    let plain = !name.starts_with(char::is_numeric)
        && name.chars().all(|c| c == '_' || c.is_alphanumeric());
    write!(
        f,
        "{}{}",
        if plain { "" } else { "r#" },
        name.escape_debug()
    )
}
