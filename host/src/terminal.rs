//! Messages for whoever started the host.

/// Writes text that is already safe to standard error. Unlike `eprint!`, it survives a closed terminal.
pub fn say(text: &str) {
    _ = std::io::Write::write_all(&mut std::io::stderr(), text.as_bytes());
}
