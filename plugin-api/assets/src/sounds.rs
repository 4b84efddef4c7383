//! What counts as a sound. Decoding a recording is the host's business, in `jamjack-sound`.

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

/// Frames a second of everything that is synthesised or mixed.
pub const RATE: u32 = 48_000;
/// The longest that a recording or a song may last.
pub const MAX_MINUTES: u32 = 15;
/// The largest effect or song, in bytes.
pub const MAX_TEXT_BYTES: u64 = 1 << 20;
