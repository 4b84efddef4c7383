//! What counts as a sound. Decoding a recording is the host's business, in `jamjack-sound`.

use crate::{AssetError, Folder, strip_extension};

/// The extensions of sound files.
pub const EXTENSIONS: &[&str] = &[
    "wav", "ogg", "flac", "mp3", "sfx.ron", "song.ron", "oga", "opus", "mod", "xm", "s3m", "it",
    "mid", "midi",
];
/// Those that a name means first. A file with any other is often only the source of one of these.
pub const MAIN_EXTENSIONS: &[&str] = EXTENSIONS.split_at(6).0;
/// Those of tracker modules.
pub const MODULE_EXTENSIONS: &[&str] = &["mod", "xm", "s3m", "it"];
/// Those of standard MIDI files.
pub const MIDI_EXTENSIONS: &[&str] = &["mid", "midi"];
/// Those of audio that is not played, and that ffmpeg converts.
const UNSUPPORTED_EXTENSIONS: &[&str] = &[
    "aac", "aif", "aiff", "au", "caf", "m4a", "mp2", "mptm", "spx", "webm", "wma",
];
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

/// The file that the sound `name` means, unless it means a preset.
pub fn require<'a>(folder: &'a Folder, name: &'a str) -> Result<&'a str, AssetError> {
    if let Some(file) = folder.find(name, MAIN_EXTENSIONS)? {
        return Ok(file);
    }
    let found = folder.require("sound", name, EXTENSIONS);
    found.map_err(|error| match folder.find(name, UNSUPPORTED_EXTENSIONS) {
        Ok(Some(file)) => {
            let cause = format!("this kind of file is not played; {}", conversion(file));
            AssetError::new(file, cause)
        }
        _ => error,
    })
}

/// Whether `file` is `tune.mod`, say, and `stem` means `tune.ogg`.
pub fn gives_way(folder: &Folder, file: &str, stem: &str) -> bool {
    !has_extension(file, MAIN_EXTENSIONS) && !matches!(folder.find(stem, MAIN_EXTENSIONS), Ok(None))
}

/// Whether `file` ends in one of `extensions`, in any letter case.
pub fn has_extension(file: &str, extensions: &[&str]) -> bool {
    let mut extensions = extensions.iter();
    extensions.any(|extension| strip_extension(file, extension).is_some())
}

/// The way out for a file in a format that is not played.
pub fn conversion(file: &str) -> String {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let is_ogg = strip_extension(file, "ogg").is_some();
    let suffix = if is_ogg { "-new" } else { "" };
    format!("replace it with what `ffmpeg -i \"{file}\" -vn -ac 2 \"{stem}{suffix}.ogg\"` makes")
}
