//! A temporary asset folder.

use image::{ImageFormat, RgbaImage};
use jamjack_abi::assets::{Sheet, kind};
use jamjack_abi::map::{Map, Supplement};
use jamjack_assets::{Folder, Pixels, load};
use serde::de::DeserializeOwned;
use std::io::{Cursor, Write};
use std::path::PathBuf;

pub const CLEAR: [u8; 4] = [0; 4];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn root(&self) -> PathBuf {
        self.0.path().join("assets")
    }

    pub fn with(self, file: &str, bytes: impl AsRef<[u8]>) -> Self {
        let path = self.root().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
        self
    }

    pub fn folder(&self) -> Folder {
        Folder::new(self.root())
    }

    pub fn load<T: DeserializeOwned>(&self, kind: u32, name: &str) -> (T, Option<Pixels>) {
        let loaded = load(&self.folder(), kind, name).unwrap();
        (
            postcard::from_bytes(&loaded.description).unwrap(),
            loaded.pixels,
        )
    }

    pub fn map(&self, name: &str) -> (Map, Supplement) {
        self.load(kind::MAP, name).0
    }

    pub fn image(&self, name: &str) -> (Sheet, Pixels) {
        let (sheet, pixels) = self.load(kind::IMAGE, name);
        (sheet, pixels.unwrap())
    }

    /// The pixels of each frame of an image.
    pub fn frames(&self, name: &str) -> Vec<Vec<[u8; 4]>> {
        let (sheet, pixels) = self.image(name);
        let frames = sheet.frames.iter();
        frames.map(|frame| crop(&pixels, frame.rect)).collect()
    }

    #[track_caller]
    pub fn refuses(&self, kind: u32, name: &str, words: &str) {
        let message = load(&self.folder(), kind, name)
            .map(drop)
            .unwrap_err()
            .to_string();
        assert!(message.contains(words), "expected `{words}` in `{message}`");
    }
}

/// Each pixel's red is its x, and its green is its y.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    encode(
        RgbaImage::from_fn(width, height, |x, y| [x as u8, y as u8, 0, 255].into()),
        ImageFormat::Png,
    )
}

/// A pixel of [`png`].
pub fn at(x: u8, y: u8) -> [u8; 4] {
    [x, y, 0, 255]
}

pub fn encode(image: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The pixels of a rectangle, row by row.
pub fn crop(pixels: &Pixels, rect: [u16; 4]) -> Vec<[u8; 4]> {
    let [left, top, width, height] = rect.map(usize::from);
    let rows = pixels
        .rgba
        .as_chunks()
        .0
        .chunks(pixels.size[0] as usize)
        .skip(top)
        .take(height);
    rows.flat_map(|row| &row[left..left + width])
        .copied()
        .collect()
}

pub fn steps<'a>(sheet: &'a Sheet, animation: &str) -> (&'a [(u32, u32)], bool) {
    let animation = sheet
        .animations
        .iter()
        .find(|other| other.name == animation)
        .unwrap();
    (&animation.steps, animation.looping)
}
