//! Makes text from a game safe to show in a terminal.

/// `text` with each control character but line breaks and tabs replaced, so it cannot hold an escape.
pub fn printable(text: &str) -> String {
    let unsafe_to_show = |c: char| c.is_control() && c != '\n' && c != '\t';
    text.replace("\r\n", "\n")
        .replace(unsafe_to_show, "\u{fffd}")
}

/// As [`printable`], cut to at most `limit` characters.
pub fn printable_within(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_cannot_pass() {
        assert_eq!(
            super::printable_within("a\x1b[2J\u{9b}é\r\n\tb tail", 11),
            "a\u{fffd}[2J\u{fffd}é\n\tb…"
        );
    }
}
