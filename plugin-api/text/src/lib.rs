//! What the SDK and the loaders agree on about text that people write: RON, colours and misspelt names.
//!
//! It stands apart so that a game can have it without compiling the loaders.

#![warn(missing_docs)]
#![forbid(unsafe_code)]

mod unknown_fields;

use serde::de::DeserializeOwned;
use unknown_fields::{Log, UnknownField};

/// How alike two names must be, from 0 to 1, for one to be offered in place of the other.
const LIKENESS: f64 = 0.5;
/// The most unknown fields that are reported for one text.
const MAX_UNKNOWN_FIELDS: usize = 50;

/// The dialect of RON that all of a game's files are in: `Some(...)` may be left out.
pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

/// What is wrong with a RON text, and where.
#[derive(Debug)]
pub struct Mistake {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// What to tell the author.
    pub cause: String,
}

/// Parses text in the dialect of [`ron_options`].
pub fn parse_ron<T: DeserializeOwned>(text: &str) -> Result<T, Mistake> {
    ron_options()
        .from_str(text)
        .map_err(|error| explain(text, error))
}

/// As [`parse_ron`], with a warning for each field that `T` passed over, which is most often a misspelling.
pub fn parse_ron_with_warnings<T: DeserializeOwned>(
    text: &str,
) -> Result<(T, Vec<Mistake>), Mistake> {
    let log = Log::default();
    let value = ron_options()
        .from_str_seed(text, log.seed())
        .map_err(|error| explain(text, error))?;
    Ok((value, explain_unknown(text, &log.into_fields())))
}

fn explain_unknown(text: &str, fields: &[UnknownField]) -> Vec<Mistake> {
    let explain = |&UnknownField { name, expected }| {
        let offset = name.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        let before = text.get(..offset).unwrap_or_default();
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        let advice = match nearest(name, expected.iter().copied()) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None if expected.is_empty() => "remove it".into(),
            None => format!("remove it, or use one of {}", expected.join(", ")),
        };
        Mistake {
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            cause: format!("there is no field \"{name}\", so it is ignored; {advice}"),
        }
    };
    fields
        .iter()
        .take(MAX_UNKNOWN_FIELDS)
        .map(explain)
        .collect()
}

/// Keeps the parser's words, except for the common slips where they mislead.
fn explain(text: &str, error: ron::error::SpannedError) -> Mistake {
    let line = error.span.start.line;
    let column = error.span.start.col;
    let whole_line = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    let at = whole_line
        .char_indices()
        .nth(column.saturating_sub(1))
        .map_or(whole_line.len(), |(at, _)| at);
    let (before, after) = whole_line.split_at(at);
    let is_digit = |c: char| c.is_ascii_digit();
    let cause = match error.code {
        _ if before.ends_with(is_digit) && after.starts_with('.') => {
            "Expected a whole number".into()
        }
        ron::Error::SuggestRawIdentifier(name) if name.chars().all(is_digit) => {
            format!("Expected a field's name, not {name}; a decimal is written with a point")
        }
        _ if after.trim_ascii_start().starts_with('\u{a0}') => {
            "This is a no-break space, as copied from a web page; type a plain one".into()
        }
        code => code.to_string(),
    };
    Mistake {
        line,
        column,
        cause,
    }
}

/// Red, green, blue and alpha from the hexadecimal digits `rgb`, `rgba`, `rrggbb` or `rrggbbaa`.
#[inline]
pub fn hex_color(digits: &str) -> Option<[u8; 4]> {
    let per_channel = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    let value = |digit: u8| Some(char::from(digit).to_digit(16)? as u8);
    let mut color = [255; 4];
    for (channel, digits) in color.iter_mut().zip(digits.as_bytes().chunks(per_channel)) {
        *channel = value(digits[0])? << 4 | value(digits[per_channel - 1])?;
    }
    Some(color)
}

/// The one of `names` that `name` is most likely a misspelling of, if any is near.
pub fn nearest<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    names
        .map(|other| {
            (
                strsim::normalized_damerau_levenshtein(&name, &other.to_lowercase()),
                other,
            )
        })
        .filter(|(likeness, _)| *likeness >= LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, near)| near)
}

/// The end of a message that offers the [`nearest`] of `names`, or nothing if none is near.
pub fn suggest<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> String {
    nearest(name, names)
        .map(|near| format!("; did you mean \"{near}\"?"))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_slips_in_ron_are_named() {
        #[derive(Debug, serde::Deserialize)]
        #[expect(dead_code)]
        struct Tuning {
            speed: f32,
            ticks: Vec<u32>,
        }
        for (fields, expected) in [
            ("speed: 1.5, ticks: [10.5]", "a whole number"),
            ("speed: 1,5, ticks: []", "written with a point"),
            ("speed: 1.5,\n \u{a0}ticks: []", "no-break space"),
            ("speed: 1.5, \u{a0}ticks: []", "no-break space"),
            ("speed: 1.5 ticks: []", "Expected comma"),
            ("speed: 1.5.0, ticks: []", "Expected float"),
        ] {
            let mistake = parse_ron::<Tuning>(&format!("// é\r\n({fields})")).unwrap_err();
            assert!(mistake.cause.contains(expected), "{fields}: {mistake:?}");
        }
    }

    #[derive(Debug, Default, PartialEq, serde::Deserialize)]
    #[serde(default)]
    struct Enemy {
        #[serde(alias = "hp")]
        health: u32,
        moves: Vec<Move>,
        young: Option<Box<Enemy>>,
        drops: std::collections::BTreeMap<String, Enemy>,
        size: Option<Size>,
        shape: Option<Shape>,
    }

    #[derive(Debug, PartialEq, serde::Deserialize)]
    enum Move {
        Rest,
        Leap { height: Option<f32> },
    }

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(untagged)]
    enum Size {
        Even(f32),
        Moving(Move),
    }

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(tag = "kind")]
    enum Shape {
        Ring { pace: Move },
    }

    #[test]
    fn an_unknown_field_is_reported_at_any_depth_and_the_rest_still_applies() {
        let text = "(health: 3, /* é */ helth: (a: 1),\n\
            moves: [Leap(hieght: 2.0)],\n\
            young: (drops: {\"any name\": (zzz: 1)}))";
        let (enemy, warnings) = parse_ron_with_warnings::<Enemy>(text).unwrap();
        assert_eq!(enemy.health, 3);
        let places = Vec::from_iter(warnings.iter().map(|it| (it.line, it.column)));
        assert_eq!(places, [(1, 21), (2, 14), (3, 30)]);
        assert!(warnings[0].cause.ends_with("did you mean \"health\"?"));
        assert!(warnings[1].cause.ends_with("did you mean \"height\"?"));
        assert!(warnings[2].cause.contains("moves, young, drops"));
    }

    #[test]
    fn looking_for_unknown_fields_changes_nothing_that_is_parsed() {
        for text in [
            "Enemy(hp: 3, size: 2.0)",
            "(size: Rest, shape: (kind: \"Ring\", pace: Rest))",
            "(size: Leap(height: Some(1.0)), moves: [Rest])",
        ] {
            let (enemy, warnings) = parse_ron_with_warnings::<Enemy>(text).unwrap();
            assert_eq!(enemy, parse_ron(text).unwrap());
            assert!(warnings.is_empty(), "{warnings:?}");
        }
    }

    #[test]
    fn colours_may_be_short_and_may_leave_out_alpha() {
        assert_eq!(
            ["f80", "FF8800"].map(hex_color),
            [Some([255, 136, 0, 255]); 2]
        );
        assert_eq!(
            ["f804", "ff880044"].map(hex_color),
            [Some([255, 136, 0, 68]); 2]
        );
        assert_eq!(
            ["", "ff880", "+f8", "ff88é", "ggg"].map(hex_color),
            [None; 5]
        );
    }

    #[test]
    fn only_a_near_name_is_offered_whatever_its_case() {
        let near = |name| nearest(name, ["jump", "dash"].into_iter());
        assert_eq!(
            ["jmup", "JUMP", "shoot"].map(near),
            [Some("jump"), Some("jump"), None]
        );
    }
}
