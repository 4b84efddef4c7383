//! Songs: from notes written in RON to a checked score. Playing one is the host's business.

mod arrange;
mod file;
mod noise;
mod notation;
mod pattern;
mod phrase;
mod score;
mod track;

pub use noise::Noise;
pub use score::{KEYS, MAX_FRAMES, MAX_TRACKS, Score};
pub use track::{DRUMS, Instrument, Note, Track};

use crate::sounds::{self, MAX_TEXT_BYTES};
use crate::{AssetError, Folder, precompiled, strip_extension};
use jamjack_abi::music::Meter;

pub const EXTENSION: &str = "song.ron";

/// Reads a file with that extension.
pub fn load(folder: &Folder, file: &str) -> Result<Score, AssetError> {
    precompiled::load(folder, file, |folder, file| {
        arrange::parse(file, &folder.read(file, MAX_TEXT_BYTES)?)
    })
}

/// Where the bars of the sound `name` fall. Only a song has any.
pub(crate) fn meter(folder: &Folder, name: &str) -> Result<Meter, AssetError> {
    match folder.find(name, sounds::MAIN_EXTENSIONS)? {
        Some(file) if strip_extension(file, EXTENSION).is_some() => Ok(load(folder, file)?.meter),
        _ => Ok(Meter::default()),
    }
}
