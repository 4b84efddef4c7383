//! Where on disk the parts of a game are.

use jamjack_assets::AssetError;
use jamjack_assets::manifest::Manifest;
use jamjack_player::game::Origin;
use jamjack_player::session::Options;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The target that this host runs libraries for.
pub const TARGET: &str = env!("JAMJACK_TARGET");
/// The folders that cargo builds its two profiles into.
pub const PROFILE_FOLDERS: [&str; 2] = ["debug", "release"];
/// The folders of a pack, and of a game that is unpacked from one.
pub const ASSETS: &str = "assets";
pub const LIBRARIES: &str = "lib";

/// The path in a pack of the library for a target.
pub fn library(target: &str) -> String {
    format!("{LIBRARIES}/{target}/game{DLL_SUFFIX}")
}

/// Where the parts of one game are. All paths are absolute.
#[derive(Clone)]
pub struct GameFiles {
    pub manifest: Arc<Manifest>,
    pub origin: Origin,
    /// See [`Game::key`](jamjack_player::game::Game::key).
    pub key: String,
    pub library: PathBuf,
    /// Where else a plain `cargo build` puts the library. A build that appears there is swapped in too.
    pub other_builds: Vec<PathBuf>,
    pub assets: PathBuf,
}

impl GameFiles {
    /// A game laid out as in a pack.
    pub fn unpacked(folder: &Path, origin: Origin) -> Result<Self, AssetError> {
        Ok(Self::laid_out(folder, Manifest::read(folder)?, origin))
    }

    /// How a session of it begins, before saves and replays are added.
    pub fn options(&self, seed: Option<u64>) -> Options {
        Options::new(self.origin.confinement(), seed)
    }

    pub fn laid_out(folder: &Path, manifest: Manifest, origin: Origin) -> Self {
        let library = folder.join(library(TARGET));
        let assets = folder.join(ASSETS);
        let key = manifest.id.clone();
        Self {
            manifest: Arc::new(manifest),
            origin,
            key,
            library,
            other_builds: Vec::new(),
            assets,
        }
    }

    /// A game whose source is in `folder`, and which cargo builds as `library`.
    pub fn built(folder: &Path, manifest: Manifest, library: PathBuf, origin: Origin) -> Self {
        let assets = folder.join(&manifest.assets);
        let in_profile = |profile| {
            Some(
                library
                    .parent()?
                    .with_file_name(profile)
                    .join(library.file_name()?),
            )
        };
        let mut other_builds: Vec<_> = PROFILE_FOLDERS.into_iter().filter_map(in_profile).collect();
        if !other_builds.contains(&library) {
            other_builds.clear();
        }
        other_builds.retain(|other| *other != library);
        // File events come with the path that was watched, so it must not hold `..`.
        let assets = assets.canonicalize().unwrap_or(assets);
        Self {
            key: manifest.id.clone(),
            manifest: Arc::new(manifest),
            origin,
            library,
            other_builds,
            assets,
        }
    }
}

/// The file that cargo builds a `cdylib` crate into.
pub fn library_file(crate_name: &str) -> String {
    format!("{DLL_PREFIX}{}{DLL_SUFFIX}", crate_name.replace('-', "_"))
}

/// One folder's game, or why it is not one.
#[derive(Clone)]
pub struct Listing {
    /// The folder's name.
    pub id: String,
    pub game: Result<GameFiles, AssetError>,
}
