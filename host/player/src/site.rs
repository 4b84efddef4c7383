//! What a web page holds. The tools write it, and the browser's shell reads it. docs/web.md has the layout.

use jamjack_assets::{IMAGE_EXTENSIONS, MAP_EXTENSIONS, sounds, strip_extension};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The module that decodes images.
pub const IMAGES: &str = "images.wasm";
/// The module that reads maps, and images too.
pub const MAPS: &str = "maps.wasm";
/// The module that decodes recordings.
pub const RECORDINGS: &str = "recordings.wasm";
/// The module that reads tracker modules and MIDI, and recordings too.
pub const SEQUENCES: &str = "sequences.wasm";
/// The modules that a page has only if one of its games needs them.
pub const DECODERS: [&str; 4] = [IMAGES, MAPS, RECORDINGS, SEQUENCES];

/// The JSON in the page's `<script id="site">`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Site {
    /// Whether it opens on the library, and not on its only game.
    pub library: bool,
    /// Whether `jamjack dev --web` serves it.
    pub dev: bool,
    pub games: Vec<SiteGame>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SiteGame {
    /// The text of its game.ron.
    pub manifest: String,
    /// Its game.wasm.
    pub code: Download,
    /// Its files, as [`bundle`] writes them. The cover is among them only if the game may draw it.
    pub assets: Download,
    pub cover: Option<Download>,
    pub has_demo: bool,
    /// As [`decoders`] gives them.
    pub decoders: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Download {
    /// Relative to the page. It changes whenever the content does.
    pub url: String,
    pub bytes: u64,
}

/// The answer to `GET dev.json?after=SERIAL`, which `jamjack dev --web` holds back until it has a later one.
#[derive(Clone, Serialize, Deserialize)]
pub struct DevStatus {
    pub serial: u64,
    pub building: bool,
    /// Why the last build failed, or why game.ron or the assets cannot be read.
    pub errors: Option<String>,
    /// The last that was good.
    pub game: Option<SiteGame>,
}

/// Which of the [`DECODERS`] a game with these files needs.
pub fn decoders(files: &BTreeMap<String, Vec<u8>>) -> Vec<String> {
    let needs = |extensions| files.keys().any(|file| needs_decoder(file, extensions));
    let pictures = if needs(MAP_EXTENSIONS) {
        Some(MAPS)
    } else {
        needs(IMAGE_EXTENSIONS).then_some(IMAGES)
    };
    let sounds = if needs(sounds::MODULE_EXTENSIONS) || needs(sounds::MIDI_EXTENSIONS) {
        Some(SEQUENCES)
    } else {
        needs(sounds::EXTENSIONS).then_some(RECORDINGS)
    };
    pictures
        .into_iter()
        .chain(sounds)
        .map(String::from)
        .collect()
}

/// The player itself reads the files that are RON.
fn needs_decoder(file: &str, extensions: &[&str]) -> bool {
    let has = |extension| strip_extension(file, extension).is_some();
    !has("ron") && extensions.iter().copied().any(has)
}

/// A game's files, by their paths within its asset folder, as one download.
pub fn bundle(files: &BTreeMap<String, Vec<u8>>) -> Vec<u8> {
    let files: BTreeMap<_, _> = files
        .iter()
        .map(|(path, bytes)| (path, serde_bytes::Bytes::new(bytes)))
        .collect();
    postcard::to_stdvec(&files).expect("plain data always serialises")
}

/// A bundle in which each recording is empty, for the loaders that never read one.
pub fn without_recordings(bundle: &[u8]) -> Vec<u8> {
    let mut files: BTreeMap<String, &serde_bytes::Bytes> =
        postcard::from_bytes(bundle).unwrap_or_default();
    for (file, bytes) in &mut files {
        if needs_decoder(file, sounds::EXTENSIONS) {
            *bytes = serde_bytes::Bytes::new(&[]);
        }
    }
    postcard::to_stdvec(&files).expect("plain data always serialises")
}

/// The reverse of [`bundle`].
pub fn unbundle(bytes: &[u8]) -> Option<BTreeMap<String, Vec<u8>>> {
    let files: BTreeMap<String, &serde_bytes::Bytes> = postcard::from_bytes(bytes).ok()?;
    Some(
        files
            .into_iter()
            .map(|(path, bytes)| (path, bytes.to_vec()))
            .collect(),
    )
}
