//! Images: choosing a file's decoder, and applying its sheet.

mod animation;
mod aseprite;
mod draft;
mod files;
mod flipbook;
mod gif;
mod json_sheet;
mod pieces;
mod pixel_art;
mod raster;
mod sidecar;
mod slice;
#[cfg(not(target_family = "wasm"))]
mod svg;
mod tags;
mod webp;

pub use files::{IMAGE_EXTENSIONS, has_json_beside};
pub(crate) use files::{PIXEL_ART, SVG, gives_way, is_secondary};
#[cfg(not(target_family = "wasm"))]
pub(crate) use svg::read as read_svg;

use crate::{AssetError, Folder, Pixels, encode, precompiled, text};
use draft::Draft;
use files::{ASEPRITE, has_extension};
use jamjack_abi::assets::{MAX_IMAGE_SIDE, Sheet};
use json_sheet::JsonSheet;
use serde::{Deserialize, Serialize};
use sidecar::Sidecar;

/// The largest image file, in bytes.
pub const MAX_IMAGE_BYTES: u64 = 128 << 20;
/// The most frames in an image, and the most steps in all its animations.
pub const MAX_FRAMES: usize = 1 << 16;

/// Comes between a name and a colour to make clear: `tiles.png|ff00ff`.
const KEY_MARK: char = '|';

/// Finds and decodes the image of a name.
type Decoder = fn(&Folder, &str) -> Result<Image, AssetError>;

/// A file with its sheet applied.
#[derive(Serialize, Deserialize)]
pub(crate) struct Image {
    sheet: Sheet,
    pixels: Pixels,
    /// What follows the sheet in its description.
    #[serde(with = "serde_bytes")]
    trailer: Vec<u8>,
    /// See [`Draft::own_size`].
    own_size: Option<[u16; 2]>,
}

impl Image {
    pub fn describe(self) -> (Vec<u8>, Option<Pixels>) {
        let mut description = encode(self.sheet);
        description.extend_from_slice(&self.trailer);
        (description, Some(self.pixels))
    }

    /// As a [`RawImage`](jamjack_abi::assets::RawImage).
    pub fn first_frame(self) -> Vec<u8> {
        let pixels = self.pixels.cut(self.sheet.frames[0].rect);
        encode(pixels.expect("a frame is within its image"))
    }

    fn uncut_size(&self, name: &str) -> Result<[u16; 2], AssetError> {
        let cause = format!(
            "it is too large to be used whole; keep it within {MAX_IMAGE_SIDE}x{MAX_IMAGE_SIDE} pixels, and untrimmed"
        );
        self.own_size.ok_or_else(|| AssetError::new(name, cause))
    }
}

pub(crate) fn load(folder: &Folder, name: &str, decode: Decoder) -> Result<Image, AssetError> {
    let keyed = name
        .rsplit_once(KEY_MARK)
        .and_then(|(name, key)| Some((name, Some(text::hex_color(key)?))));
    let (name, key) = keyed.unwrap_or((name, None));
    let mut image = decode(folder, name)?;
    if let Some(key) = key {
        let pixels = image.pixels.rgba.chunks_exact_mut(4);
        pixels
            .filter(|pixel| **pixel == key)
            .for_each(|pixel| pixel.fill(0));
    }
    Ok(image)
}

/// The pixels of an image, each where its file has it.
pub(crate) fn load_uncut(folder: &Folder, name: &str) -> Result<Pixels, AssetError> {
    let image = load(folder, name, decode)?;
    image.uncut_size(name)?;
    Ok(image.pixels)
}

/// The name of `file` with the colour `key` made clear.
pub(crate) fn keyed_name(file: &str, key: Option<[u8; 4]>) -> String {
    key.map_or(file.into(), |[red, green, blue, _]| {
        format!("{file}{KEY_MARK}{red:02x}{green:02x}{blue:02x}")
    })
}

/// The size of a file's first frame, which is at its top left. A plain picture is not decoded.
pub(crate) fn measure(folder: &Folder, file: &str) -> Result<[u16; 2], AssetError> {
    let bytes = folder.read(file, MAX_IMAGE_BYTES)?;
    if let Some(unread) = files::unread_format(file) {
        return Err(unread);
    }
    files::require(folder, file)?;
    // An Aseprite file starts with its length, which may look like the start of a BMP.
    let is_plain = raster::is_plain(&bytes) && !has_extension(file, ASEPRITE);
    if is_plain && !has_json_beside(folder, file) {
        return raster::measure(&bytes).map_err(|cause| AssetError::new(file, cause));
    }
    decode(folder, file)?.uncut_size(file)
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

pub(crate) fn read_pixel_art(folder: &Folder, file: &str) -> Result<Image, AssetError> {
    let mut draft = pixel_art::load(folder, file)?;
    if let Some(sidecar) = Sidecar::beside(folder, file)? {
        sidecar.apply(&mut draft)?;
    }
    Ok(draft.finish())
}

#[cfg(target_family = "wasm")]
pub(crate) fn read_svg(_: &Folder, file: &str) -> Result<serde_bytes::ByteBuf, AssetError> {
    Err(AssetError::new(file, crate::NO_DECODER))
}

pub(crate) fn decode_pixel_art(folder: &Folder, name: &str) -> Result<Image, AssetError> {
    let file = folder.require("image", name, IMAGE_EXTENSIONS)?;
    if has_extension(file, &[PIXEL_ART]) {
        precompiled::load(folder, file, read_pixel_art)
    } else {
        Err(AssetError::new(file, crate::NO_DECODER))
    }
}

pub(crate) fn decode(folder: &Folder, name: &str) -> Result<Image, AssetError> {
    let (file, slice) = files::require_with_slice(folder, name)?;
    let failed = |cause| AssetError::new(file, cause);
    if has_extension(file, &[PIXEL_ART]) {
        return match slice {
            Some(slice) => Err(failed(slice::missing(slice, &[]))),
            None => precompiled::load(folder, file, read_pixel_art),
        };
    }
    let sidecar = Sidecar::beside(folder, file)?;
    let is_cut = sidecar.as_ref().is_some_and(Sidecar::cuts);
    let mut draft = read(folder, file, is_cut)?;
    if let Some(sidecar) = sidecar {
        sidecar.apply(&mut draft)?;
    }
    if let Some(slice) = slice {
        draft = slice::cut_out(draft, slice).map_err(failed)?;
    }
    draft.fit().map_err(failed)?;
    Ok(draft.finish())
}

/// A file with its JSON sheet applied, unless it `is_cut` by a sidecar.
fn read(folder: &Folder, file: &str, is_cut: bool) -> Result<Draft, AssetError> {
    let failed = |cause| AssetError::new(file, cause);
    let bytes = if has_extension(file, &[SVG]) {
        precompiled::load(folder, file, read_svg)?.into_vec()
    } else {
        folder.read(file, MAX_IMAGE_BYTES)?
    };
    if has_extension(file, ASEPRITE) {
        return aseprite::decode(&bytes).map_err(failed);
    }
    let json = if is_cut {
        None
    } else {
        JsonSheet::beside(folder, file)?
    };
    let mut draft = raster::decode(&bytes, is_cut || json.is_some()).map_err(failed)?;
    if let Some(json) = json.filter(|_| draft.sheet.frames.len() == 1) {
        json.apply(&mut draft)?;
    }
    Ok(draft)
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
