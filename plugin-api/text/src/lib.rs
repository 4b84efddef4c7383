//! What the SDK and the loaders agree on about text that people write: RON, colours and misspelt names.
//!
//! It stands apart so that a game can have it without compiling the loaders.

#![warn(missing_docs)]
#![forbid(unsafe_code)]

/// How alike two names must be, from 0 to 1, for one to be offered in place of the other.
const LIKENESS: f64 = 0.5;

/// The dialect of RON that all of a game's files are in: `Some(...)` may be left out.
pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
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
        .map(|other| (strsim::normalized_damerau_levenshtein(&name, &other.to_lowercase()), other))
        .filter(|(likeness, _)| *likeness >= LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, near)| near)
}

/// The end of a message that offers the [`nearest`] of `names`, or nothing if none is near.
pub fn suggest<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> String {
    nearest(name, names).map(|near| format!("; did you mean \"{near}\"?")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_may_be_short_and_may_leave_out_alpha() {
        assert_eq!(["f80", "FF8800"].map(hex_color), [Some([255, 136, 0, 255]); 2]);
        assert_eq!(["f804", "ff880044"].map(hex_color), [Some([255, 136, 0, 68]); 2]);
        assert_eq!(["", "ff880", "+f8", "ff88é", "ggg"].map(hex_color), [None; 5]);
    }

    #[test]
    fn only_a_near_name_is_offered_whatever_its_case() {
        let near = |name| nearest(name, ["jump", "dash"].into_iter());
        assert_eq!(["jmup", "JUMP", "shoot"].map(near), [Some("jump"), Some("jump"), None]);
    }
}
