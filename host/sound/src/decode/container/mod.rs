//! Telling a file's format and listing its packets. Only a module is told by its name, since some have no signature.

mod comments;
mod flac;
mod flac_frame;
mod foreign;
mod module_size;
mod mpeg;
mod mpeg_frame;
mod ogg;
mod ogg_link;
mod tags;
mod tracker;
mod wav;
mod wav_format;

use super::Refusal;
use super::bytes::Bytes;
use super::index::{Index, Parts};
use jamjack_assets::sounds::{MODULE_EXTENSIONS, has_extension};

/// How much that is neither a tag nor audio may come first.
const MAX_JUNK: usize = 1 << 20;

/// Lists the packets of the file that has this name.
pub type Lister = fn(&str, &mut Bytes, &mut Parts) -> Result<(), Refusal>;

pub fn index(file: &str, bytes: &mut Bytes, list: Lister) -> Result<Index, Refusal> {
    let mut parts = Parts::default();
    let outcome = list(file, bytes, &mut parts);
    bytes.check()?;
    outcome?;
    parts.finish()
}

pub fn list_any(file: &str, bytes: &mut Bytes, parts: &mut Parts) -> Result<(), Refusal> {
    if has_extension(file, MODULE_EXTENSIONS) {
        tracker::list(bytes, parts)
    } else {
        list_recording(file, bytes, parts)
    }
}

pub fn list_recording(_: &str, bytes: &mut Bytes, parts: &mut Parts) -> Result<(), Refusal> {
    let mut start = 0;
    while let Some(end) = tags::end(bytes, start) {
        start = end;
    }
    let mut at = start;
    for _ in 0..MAX_JUNK.min(bytes.length - start) {
        if wav::starts_at(bytes, at) {
            return wav::list(bytes, at, parts);
        } else if bytes.has(at, ogg::CAPTURE) {
            return ogg::list(bytes, at, parts);
        } else if flac::starts_at(bytes, at) {
            return flac::list(bytes, at, parts);
        } else if mpeg::starts_at(bytes, at) {
            return mpeg::list(bytes, at..bytes.length, parts);
        } else if at == start
            && let Some(refusal) = foreign::refusal(bytes, at)
        {
            return Err(refusal);
        }
        at = tags::end(bytes, at).unwrap_or(at + 1);
    }
    Err(foreign::guess(bytes, start))
}
