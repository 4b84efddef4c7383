//! Which file an image's name means, and which files go with it.

use crate::{AssetError, Folder, strip_extension};

/// The extensions of an image.
pub const IMAGE_EXTENSIONS: &[&str] = &[
    "png", "jpg", "jpeg", "ase", "aseprite", PIXEL_ART, "gif", "webp", "bmp", "qoi", SVG,
];
pub(crate) const PIXEL_ART: &str = "pixels.ron";
pub(crate) const SVG: &str = "svg";
pub(super) const ASEPRITE: &[&str] = &["ase", "aseprite"];
pub(super) const JSON: &str = "json";

/// Release 0.1.0 passed over the secondary formats, so they must take no name from a primary one.
const PRIMARY: &[&str] = IMAGE_EXTENSIONS.split_at(6).0;
const SECONDARY: &[&str] = IMAGE_EXTENSIONS.split_at(PRIMARY.len()).1;

/// Comes between an image's name and a slice's: `ui#button`.
const SLICE_MARK: char = '#';

const UNREAD_FORMATS: &[(&str, &[&str])] = &[
    ("AVIF", &["avif"]),
    ("Compressed SVG", &["svgz"]),
    ("DDS", &["dds"]),
    ("GIMP", &["xcf"]),
    ("HEIF", &["heic", "heif"]),
    ("Icon", &["ico"]),
    ("JPEG XL", &["jxl"]),
    ("Krita", &["kra"]),
    ("OpenRaster", &["ora"]),
    ("Paint.NET", &["pdn"]),
    ("PCX", &["pcx"]),
    ("Photoshop", &["psd", "psb"]),
    ("Piskel", &["piskel"]),
    ("Pixelorama", &["pxo"]),
    ("Pyxel Edit", &["pyxel"]),
    ("TGA", &["tga"]),
    ("TIFF", &["tif", "tiff"]),
];

pub(super) fn has_extension(file: &str, extensions: &[&str]) -> bool {
    stem(file, extensions).is_some()
}

fn stem<'a>(file: &'a str, extensions: &[&str]) -> Option<&'a str> {
    extensions
        .iter()
        .find_map(|extension| strip_extension(file, extension))
}

pub(crate) fn is_secondary(file: &str) -> bool {
    has_extension(file, SECONDARY)
}

/// Whether this is `frog.gif`, say, and `frog.png` is beside it.
pub(crate) fn gives_way(folder: &Folder, file: &str) -> bool {
    stem(file, SECONDARY).is_some_and(|stem| matches!(folder.with_stem(stem, PRIMARY), Ok(Some(_))))
}

/// The file that has the name of `image`, and this extension.
pub(super) fn companion<'a>(
    folder: &'a Folder,
    image: &str,
    extension: &str,
) -> Result<Option<&'a str>, AssetError> {
    stem(image, IMAGE_EXTENSIONS)
        .filter(|_| !gives_way(folder, image))
        .map_or(Ok(None), |stem| folder.with_stem(stem, &[extension]))
}

/// Whether `file` is an image with a JSON file of the same name. Loading the image counts that file as
/// read only if it is the image's sheet.
pub fn has_json_beside(folder: &Folder, file: &str) -> bool {
    matches!(companion(folder, file, JSON), Ok(Some(_)))
}

/// The file that a name means, and the slice of it that the name asks for.
pub(super) fn require_with_slice<'a>(
    folder: &'a Folder,
    name: &'a str,
) -> Result<(&'a str, Option<&'a str>), AssetError> {
    if let Some(file) = folder.find(name, IMAGE_EXTENSIONS)? {
        return Ok((file, None));
    }
    for (mark, _) in name.rmatch_indices(SLICE_MARK) {
        if let Some(file) = folder.find(&name[..mark], IMAGE_EXTENSIONS)? {
            return Ok((file, Some(&name[mark + 1..])));
        }
    }
    Ok((require(folder, name)?, None))
}

pub(super) fn require<'a>(folder: &'a Folder, name: &'a str) -> Result<&'a str, AssetError> {
    if let Some(file) = folder.find(name, IMAGE_EXTENSIONS)? {
        return Ok(file);
    }
    let unread = UNREAD_FORMATS
        .iter()
        .find_map(|(_, extensions)| unread_format(folder.find(name, extensions).ok()??));
    unread.map_or_else(|| folder.require("image", name, IMAGE_EXTENSIONS), Err)
}

/// Why a file is refused, if it is a picture of a format that has no decoder.
pub(super) fn unread_format(file: &str) -> Option<AssetError> {
    let (format, _) = UNREAD_FORMATS
        .iter()
        .find(|(_, extensions)| has_extension(file, extensions))?;
    let cause = format!("{format} files are not read; export it as a PNG");
    Some(AssetError::new(file, cause))
}
