//! naga cannot make a `mat2` of a `vec4`, which is how many shaders write a rotation. The prelude can.

const CONSTRUCTOR: &str = "mat2";
/// As long as that, so that every mistake keeps its place.
const STAND_IN: &str = "jjM2";
/// How far an argument is followed.
const LONGEST: usize = 400;

/// Calls the prelude's function wherever a `mat2` is made of one argument that is not a number.
pub fn rename(text: &str) -> String {
    let mut renamed = text.to_owned();
    for (start, _) in text.match_indices(CONSTRUCTOR) {
        let end = start + CONSTRUCTOR.len();
        let is_word = !text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        if is_word
            && text[end..]
                .trim_start()
                .strip_prefix('(')
                .and_then(only_argument)
                .is_some_and(|it| it.contains(char::is_alphabetic))
        {
            renamed.replace_range(start..end, STAND_IN);
        }
    }
    renamed
}

/// `rest` is what follows a call's opening bracket.
fn only_argument(rest: &str) -> Option<&str> {
    let mut depth = 0;
    for (at, character) in rest.char_indices().take(LONGEST) {
        match (character, depth) {
            (',', 0) => return None,
            (')', 0) => return Some(&rest[..at]),
            ('(', _) => depth += 1,
            (')', _) => depth -= 1,
            _ => {}
        }
    }
    None
}
