//! The files that a web page is given ready parsed, so that it downloads no parser for them.

use crate::{AssetError, Folder, encode, font, image, language, song, strip_extension};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Far past what the largest comes to.
const MAX_BYTES: u64 = 256 << 20;

type Compiler = fn(&Folder, &str) -> Result<Vec<u8>, AssetError>;

const COMPILERS: [(&str, Compiler); 6] = [
    (image::PIXEL_ART, |folder, file| {
        image::read_pixel_art(folder, file).map(encode)
    }),
    (image::SVG, |folder, file| {
        image::read_svg(folder, file).map(encode)
    }),
    (song::EXTENSION, |folder, file| {
        song::load(folder, file).map(encode)
    }),
    (language::EXTENSION, |folder, file| {
        language::read(folder, file).map(encode)
    }),
    (font::BMFONT, |folder, file| {
        font::read_bmfont(folder, file).map(encode)
    }),
    (font::SIDECAR, |folder, file| {
        font::read_sidecar(folder, file).map(encode)
    }),
];

fn compiler(file: &str) -> Option<Compiler> {
    let found = COMPILERS
        .iter()
        .find(|(extension, _)| strip_extension(file, extension).is_some());
    found.map(|&(_, compile)| compile)
}

/// Whether [`compile`] takes this file.
pub fn is_compiled(file: &str) -> bool {
    compiler(file).is_some()
}

/// What a file parses to.
pub fn compile(folder: &Folder, file: &str) -> Result<Vec<u8>, AssetError> {
    compiler(file).ok_or_else(|| AssetError::new(file, "a page takes it as it is"))?(folder, file)
}

/// What a page holds in place of a file: what that parses to, or what is wrong with it.
pub fn wrap(outcome: &Result<Vec<u8>, AssetError>) -> Vec<u8> {
    encode(outcome)
}

/// Reads what [`wrap`] wrote. Only a page's files are taken for that, and never those on a disk.
pub(crate) fn unwrap(folder: &Folder, file: &str) -> Result<Vec<u8>, AssetError> {
    let outcome = postcard::from_bytes(&folder.read(file, MAX_BYTES)?)
        .ok()
        .filter(|_| folder.is_in_memory());
    outcome.unwrap_or_else(|| Err(not_compiled(file)))
}

/// What `parse` makes of a file, or in a page what it made when the page was packed.
#[inline]
pub(crate) fn load<T: Serialize + DeserializeOwned>(
    folder: &Folder,
    file: &str,
    parse: impl FnOnce(&Folder, &str) -> Result<T, AssetError>,
) -> Result<T, AssetError> {
    if cfg!(target_family = "wasm") {
        postcard::from_bytes(&unwrap(folder, file)?).map_err(|_| not_compiled(file))
    } else {
        parse(folder, file)
    }
}

fn not_compiled(file: &str) -> AssetError {
    AssetError::new(file, "it has not been compiled")
}
