//! Images: finding the file, and choosing its decoder.

mod animation;
mod aseprite;
mod aseprite_chunks;
mod named;
mod pixel_art;
mod raster;
mod sidecar;

use crate::folder::strip_extension;
use crate::{AssetError, Folder, Pixels};
use jamjack_abi::assets::{MAX_IMAGE_SIDE, Sheet};

/// The extensions of an image.
pub const IMAGE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "ase", "aseprite", "pixels.ron"];
/// The largest image file, in bytes.
pub const MAX_IMAGE_BYTES: u64 = 128 << 20;
/// The most frames in an image, and the most steps in all its animations.
pub const MAX_FRAMES: usize = 1 << 16;

const CENTER: [f32; 2] = [0.5, 0.5];

pub(crate) fn load(folder: &Folder, name: &str) -> Result<(Sheet, Pixels), AssetError> {
    let file = folder.require("image", name, IMAGE_EXTENSIONS)?;
    let (mut sheet, pixels) = decode(folder, file)?;
    if let Some(sidecar) = sidecar::find(folder, file)? {
        sidecar::apply(folder, sidecar, &mut sheet, pixels.size)?;
    }
    animation::add_default(&mut sheet);
    Ok((sheet, pixels))
}

fn decode(folder: &Folder, file: &str) -> Result<(Sheet, Pixels), AssetError> {
    let is = |extension| strip_extension(file, extension).is_some();
    if is("pixels.ron") {
        return pixel_art::load(folder, file);
    }
    let bytes = folder.read(file, MAX_IMAGE_BYTES)?;
    let decoded = if is("ase") || is("aseprite") { aseprite::decode(&bytes) } else { raster::decode(&bytes) };
    decoded.map_err(|cause| AssetError::new(file, cause))
}

fn check_size([width, height]: [u32; 2]) -> Result<(), String> {
    if [width, height].iter().all(|side| (1..=MAX_IMAGE_SIDE).contains(side)) {
        return Ok(());
    }
    Err(format!("the image is {width}x{height}; each side must be from 1 to {MAX_IMAGE_SIDE} pixels"))
}
