//! RON files, which the game parses as its own types.

use crate::{AssetError, Folder, text};
use jamjack_abi::assets::DataFile;

/// The extension of a data file.
pub const DATA_EXTENSIONS: &[&str] = &["ron"];
/// The RON files that the host reads itself, and which are not data.
pub const RESERVED_EXTENSIONS: &[&str] = &[
    "sfx.ron",
    "song.ron",
    "sheet.ron",
    "pixels.ron",
    "palette.ron",
    "replay.ron",
];
/// The largest RON file, in bytes.
pub const MAX_RON_BYTES: u64 = 16 << 20;

pub(crate) fn load(folder: &Folder, name: &str) -> Result<DataFile, AssetError> {
    let file = folder.require("data file", name, DATA_EXTENSIONS)?;
    let bytes = folder.read(file, MAX_RON_BYTES)?;
    Ok(DataFile {
        file: file.into(),
        text: text::decode_ron(file, &bytes)?.into(),
    })
}
