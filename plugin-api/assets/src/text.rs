//! Reading the files that people write by hand.

use crate::AssetError;
use jamjack_text::Mistake;
use serde::de::DeserializeOwned;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Reads a file of at most `limit` bytes. `label` is what messages call it.
pub fn read_limited(path: &Path, label: &str, limit: u64) -> Result<Vec<u8>, AssetError> {
    let (file, length) = open_limited(path, label, limit)?;
    read_whole(file, label, length)
}

/// Also gives the file's length.
pub(crate) fn open_limited(
    path: &Path,
    label: &str,
    limit: u64,
) -> Result<(File, u64), AssetError> {
    let failed = |error| AssetError::new(label, error);
    // Asked before opening, because opening a named pipe would wait for a writer.
    let metadata = path.metadata().map_err(failed)?;
    if !metadata.is_file() {
        return Err(AssetError::new(label, "this is not an ordinary file"));
    }
    check_length(label, metadata.len(), limit)?;
    Ok((File::open(path).map_err(failed)?, metadata.len()))
}

pub(crate) fn read_whole(
    source: impl Read,
    label: &str,
    length: u64,
) -> Result<Vec<u8>, AssetError> {
    let mut bytes = Vec::with_capacity(length as usize);
    source
        .take(length)
        .read_to_end(&mut bytes)
        .map_err(|error| AssetError::new(label, error))?;
    Ok(bytes)
}

pub(crate) fn check_length(label: &str, bytes: u64, limit: u64) -> Result<(), AssetError> {
    if bytes > limit {
        return Err(AssetError::new(
            label,
            format!("the file has {bytes} bytes, and the limit is {limit}"),
        ));
    }
    Ok(())
}

/// The text of a UTF-8 file, less any byte-order mark. It must not be blank.
pub fn decode<'a>(label: &str, bytes: &'a [u8]) -> Result<&'a str, AssetError> {
    let text = std::str::from_utf8(bytes).map_err(|error| {
        AssetError::new(label, format!("not UTF-8 text ({error}); save it as UTF-8"))
    })?;
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(AssetError::new(label, "the file is empty"));
    }
    Ok(text)
}

/// As [`decode`], for RON, in which only a line feed ends a comment.
pub(crate) fn decode_ron<'a>(label: &str, bytes: &'a [u8]) -> Result<&'a str, AssetError> {
    let text = decode(label, bytes)?;
    if !text.contains('\n') && text.trim_end().contains('\r') {
        let cause =
            "its lines end in a carriage return alone; save it with LF or CRLF line endings";
        return Err(AssetError::new(label, cause));
    }
    Ok(text)
}

/// Parses a RON file. `Some(...)` may be left out around optional values.
pub fn parse_ron<T: DeserializeOwned>(label: &str, bytes: &[u8]) -> Result<T, AssetError> {
    jamjack_text::parse_ron(decode_ron(label, bytes)?).map_err(|mistake| in_file(label, mistake))
}

/// As [`parse_ron`], with a warning for each field that `T` passed over.
pub fn parse_ron_with_warnings<T: DeserializeOwned>(
    label: &str,
    bytes: &[u8],
) -> Result<(T, Vec<AssetError>), AssetError> {
    let locate = |mistake| in_file(label, mistake);
    let (value, warnings) =
        jamjack_text::parse_ron_with_warnings(decode_ron(label, bytes)?).map_err(locate)?;
    Ok((value, warnings.into_iter().map(locate).collect()))
}

fn in_file(label: &str, mistake: Mistake) -> AssetError {
    AssetError::new(label, mistake.cause).at(mistake.line, mistake.column)
}

/// Refuses a file whose `format` is past the `newest` that this host reads.
pub(crate) fn check_format(label: &str, format: u32, newest: u32) -> Result<(), AssetError> {
    if format <= newest {
        return Ok(());
    }
    Err(AssetError::new(
        label,
        format!("format {format} needs a newer Jamjack; this one reads {newest}"),
    ))
}

/// A colour as [`jamjack_text::hex_color`] reads it, with or without a `#`.
pub(crate) fn hex_color(text: &str) -> Option<[u8; 4]> {
    jamjack_text::hex_color(text.strip_prefix('#').unwrap_or(text))
}
