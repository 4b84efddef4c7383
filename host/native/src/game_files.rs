//! Where on disk the parts of a game are.

use crate::os::sandbox;
use jamjack_assets::AssetError;
use jamjack_assets::manifest::Manifest;
use jamjack_player::game::Origin;
use jamjack_player::runtime::Confinement;
use jamjack_player::session::Options;

use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The target that this host runs libraries for.
pub const TARGET: &str = env!("JAMJACK_TARGET");
/// The folders that cargo builds its two profiles into.
pub const PROFILE_FOLDERS: [&str; 2] = ["debug", "release"];
/// The folders of a pack, and of a game that is unpacked from one.
pub const ASSETS: &str = "assets";
pub const LIBRARIES: &str = "lib";
/// The path in a pack of the portable form of the game.
pub const WASM: &str = "lib/wasm32-unknown-unknown/game.wasm";

/// The path in a pack of the library for a target.
pub fn library(target: &str) -> String {
    format!("{LIBRARIES}/{target}/game.{}", library_extension(target))
}

fn library_extension(target: &str) -> &'static str {
    match target {
        _ if target.starts_with("wasm") => "wasm",
        _ if target.contains("-windows-") => "dll",
        _ if target.contains("-apple-") => "dylib",
        _ => "so",
    }
}

/// What runs a game's code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    /// The processor, from its library for this target.
    Native,
    /// wasmtime, from its `game.wasm`.
    Wasm,
}

impl Engine {
    /// For a game from `origin` that has these forms. Native code runs if it is trusted or can be confined,
    /// and is otherwise only tried for want of the other.
    pub fn choose(origin: Origin, has_library: bool, has_wasm: bool) -> Self {
        let may_run =
            || origin.confinement() != Confinement::Required || sandbox::confines_native_code();
        if !has_wasm || (has_library && may_run()) {
            Self::Native
        } else {
            Self::Wasm
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::Wasm => "wasm",
        }
    }
}

/// Where the parts of one game are. All paths are absolute.
#[derive(Clone)]
pub struct GameFiles {
    pub manifest: Arc<Manifest>,
    pub origin: Origin,
    /// See [`Game::key`](jamjack_player::game::Game::key).
    pub key: String,
    /// See [`Game::is_standalone`](jamjack_player::game::Game::is_standalone).
    pub is_standalone: bool,
    /// The folder that cargo builds it in, if it is not from a pack.
    pub source: Option<PathBuf>,
    pub engine: Engine,
    pub library: PathBuf,
    /// Its `game.wasm`, if it has one of the same build as the library.
    pub wasm: Option<PathBuf>,
    /// Where else a plain `cargo build` puts the library. A build that appears there is swapped in too.
    pub other_builds: Vec<PathBuf>,
    pub assets: PathBuf,
}

impl GameFiles {
    /// A game laid out as in a pack.
    pub fn unpacked(folder: &Path, origin: Origin) -> Result<Self, AssetError> {
        Ok(Self::laid_out(folder, Manifest::read(folder)?, origin))
    }

    /// The file that its engine runs.
    pub fn code(&self) -> &Path {
        match (self.engine, &self.wasm) {
            (Engine::Wasm, Some(wasm)) => wasm,
            _ => &self.library,
        }
    }

    /// How a session of it begins, before saves and replays are added.
    pub fn options(&self, seed: Option<u64>) -> Options {
        Options::new(self.origin.confinement(), seed)
    }

    pub fn laid_out(folder: &Path, manifest: Manifest, origin: Origin) -> Self {
        let library = folder.join(library(TARGET));
        let assets = folder.join(ASSETS);
        let key = manifest.id.clone();
        let wasm = Some(folder.join(WASM)).filter(|wasm| wasm.is_file());
        Self {
            manifest: Arc::new(manifest),
            origin,
            key,
            is_standalone: false,
            source: None,
            engine: Engine::choose(origin, library.is_file(), wasm.is_some()),
            library,
            wasm,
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
        let assets = dunce::canonicalize(&assets).unwrap_or(assets);
        Self {
            key: manifest.id.clone(),
            manifest: Arc::new(manifest),
            origin,
            is_standalone: false,
            source: Some(folder.into()),
            engine: Engine::Native,
            library,
            wasm: None,
            other_builds,
            assets,
        }
    }
}

/// The file that cargo builds a `cdylib` crate into.
pub fn library_file(crate_name: &str, target: &str) -> String {
    let extension = library_extension(target);
    let prefix = if matches!(extension, "so" | "dylib") {
        "lib"
    } else {
        ""
    };
    format!("{prefix}{}.{extension}", crate_name.replace('-', "_"))
}

/// One folder's game, or why it is not one.
#[derive(Clone)]
pub struct Listing {
    /// The folder's name.
    pub id: String,
    pub game: Result<GameFiles, AssetError>,
}
