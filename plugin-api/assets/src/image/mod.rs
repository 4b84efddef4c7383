//! Images: finding the file, and choosing its decoder.

mod animation;
mod aseprite;
mod aseprite_chunks;
mod pixel_art;
mod raster;
mod sidecar;

use crate::folder::strip_extension;
use crate::{AssetError, Folder, Pixels, precompiled, text};
use jamjack_abi::assets::{MAX_IMAGE_SIDE, Sheet};
use serde::{Deserialize, Serialize};

/// The extensions of an image.
pub const IMAGE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "ase", "aseprite", "pixels.ron"];
/// The largest image file, in bytes.
pub const MAX_IMAGE_BYTES: u64 = 128 << 20;
/// The most frames in an image, and the most steps in all its animations.
pub const MAX_FRAMES: usize = 1 << 16;

pub(crate) const PIXEL_ART: &str = "pixels.ron";
const RASTER: &[&str] = &["png", "jpg", "jpeg"];
/// Comes between a name and a colour to make clear: `tiles.png|ff00ff`.
const KEY_MARK: char = '|';
const CENTER: [f32; 2] = [0.5, 0.5];

type Decoder = fn(&Folder, &str) -> Result<Image, AssetError>;

/// A file with its sheet applied.
#[derive(Serialize, Deserialize)]
pub(crate) struct Image {
    sheet: Sheet,
    pixels: Pixels,
    /// The size of its first frame, before the sheet cut that up.
    own_size: [u16; 2],
}

pub(crate) fn load(
    folder: &Folder,
    name: &str,
    decode: Decoder,
) -> Result<(Sheet, Pixels), AssetError> {
    let keyed = name
        .rsplit_once(KEY_MARK)
        .and_then(|(name, key)| Some((name, Some(text::hex_color(key)?))));
    let (name, key) = keyed.unwrap_or((name, None));
    let file = folder.require("image", name, IMAGE_EXTENSIONS)?;
    let Image {
        sheet, mut pixels, ..
    } = decode(folder, file)?;
    if let Some(key) = key {
        pixels
            .rgba
            .chunks_exact_mut(4)
            .filter(|pixel| **pixel == key)
            .for_each(|pixel| pixel.fill(0));
    }
    Ok((sheet, pixels))
}

fn finish(
    folder: &Folder,
    file: &str,
    (mut sheet, pixels): (Sheet, Pixels),
) -> Result<Image, AssetError> {
    let [_, _, width, height] = sheet.frames[0].rect;
    if let Some(sidecar) = sidecar::find(folder, file)? {
        sidecar::apply(folder, sidecar, &mut sheet, pixels.size)?;
    }
    animation::add_default(&mut sheet);
    Ok(Image {
        sheet,
        pixels,
        own_size: [width, height],
    })
}

/// The name of `file` with the colour `key` made clear.
pub(crate) fn keyed_name(file: &str, key: Option<[u8; 4]>) -> String {
    key.map_or(file.into(), |[red, green, blue, _]| {
        format!("{file}{KEY_MARK}{red:02x}{green:02x}{blue:02x}")
    })
}

/// The size of a file's first frame, which is at its top left. A PNG or JPEG is not decoded.
pub(crate) fn measure(folder: &Folder, file: &str) -> Result<[u16; 2], AssetError> {
    let bytes = folder.read(file, MAX_IMAGE_BYTES)?;
    folder.require("image", file, IMAGE_EXTENSIONS)?;
    if has_extension(file, RASTER) {
        return raster::measure(&bytes).map_err(|cause| AssetError::new(file, cause));
    }
    Ok(decode(folder, file)?.own_size)
}

/// The whole cells of a grid over an image, row by row.
pub(crate) fn grid(
    size: [u32; 2],
    cell: [u16; 2],
    margin: u16,
    spacing: u16,
) -> impl Iterator<Item = [u16; 4]> {
    let starts = move |axis: usize| {
        let side = size[axis] as u16;
        let cell = cell[axis];
        let step = (usize::from(cell) + usize::from(spacing)).max(1);
        (margin..side)
            .step_by(step)
            .take_while(move |start| (1..=side - start).contains(&cell))
    };
    starts(1).flat_map(move |top| starts(0).map(move |left| [left, top, cell[0], cell[1]]))
}

fn has_extension(file: &str, extensions: &[&str]) -> bool {
    extensions
        .iter()
        .any(|extension| strip_extension(file, extension).is_some())
}

pub(crate) fn read_pixel_art(folder: &Folder, file: &str) -> Result<Image, AssetError> {
    finish(folder, file, pixel_art::load(folder, file)?)
}

pub(crate) fn decode_pixel_art(folder: &Folder, file: &str) -> Result<Image, AssetError> {
    if has_extension(file, &[PIXEL_ART]) {
        precompiled::load(folder, file, read_pixel_art)
    } else {
        Err(AssetError::new(file, crate::NO_DECODER))
    }
}

pub(crate) fn decode(folder: &Folder, file: &str) -> Result<Image, AssetError> {
    if has_extension(file, &[PIXEL_ART]) {
        return decode_pixel_art(folder, file);
    }
    let decode = if has_extension(file, RASTER) {
        raster::decode
    } else {
        aseprite::decode
    };
    let decoded =
        decode(&folder.read(file, MAX_IMAGE_BYTES)?).map_err(|cause| AssetError::new(file, cause));
    finish(folder, file, decoded?)
}

fn check_size([width, height]: [u32; 2]) -> Result<(), String> {
    if [width, height]
        .iter()
        .all(|side| (1..=MAX_IMAGE_SIDE).contains(side))
    {
        return Ok(());
    }
    Err(format!(
        "the image is {width}x{height}; each side must be from 1 to {MAX_IMAGE_SIDE} pixels"
    ))
}
