//! What a web page holds. The tools write it, and the browser's shell reads it. docs/web.md has the layout.

use jamjack_assets::{IMAGE_EXTENSIONS, MAP_EXTENSIONS, sounds, strip_extension};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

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
    /// Whether [`needs_decoders`] holds for any of its files.
    pub needs_decoders: bool,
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

/// Whether a game that has this file needs `decoders.wasm`. The player itself reads only those that are RON.
pub fn needs_decoders(file: &str) -> bool {
    [IMAGE_EXTENSIONS, MAP_EXTENSIONS, sounds::EXTENSIONS]
        .into_iter()
        .flatten()
        .filter(|extension| !extension.ends_with(".ron"))
        .any(|extension| strip_extension(file, extension).is_some())
}

/// A game's files, by their paths within its asset folder, as one download.
pub fn bundle(files: &BTreeMap<String, Vec<u8>>) -> Vec<u8> {
    let files: BTreeMap<_, _> = files
        .iter()
        .map(|(path, bytes)| (path, serde_bytes::Bytes::new(bytes)))
        .collect();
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
