//! What counts as a sound. Decoding is the host's business, in `jamjack-sound`.

/// The extensions of sound files.
pub const EXTENSIONS: &[&str] = &["wav", "ogg", "flac", "mp3", "sfx.ron", "song.ron"];
/// The effects that play with no file.
pub const PRESETS: &[&str] = &[
    "cancel",
    "confirm",
    "explosion",
    "hit",
    "jump",
    "laser",
    "pickup",
    "select",
];
