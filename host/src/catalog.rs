//! Finds the games that can be played, reading only their manifests.

use crate::home::Home;
use crate::pack::layout;
use crate::source::included;
use anyhow::Context;
use jamjack_assets::AssetError;
use jamjack_assets::manifest::{self, Manifest};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The target that this host runs libraries for.
pub const TARGET: &str = env!("JAMJACK_TARGET");
/// The folders that cargo builds its two profiles into.
pub(crate) const PROFILE_FOLDERS: [&str; 2] = ["debug", "release"];

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// It came with the host.
    Included,
    Installed,
    /// A source folder that the user named.
    Source,
    /// A `.jam` file that the user named, and has not installed.
    Pack,
}

/// Where the parts of one game are. All paths are absolute.
#[derive(Clone)]
pub struct GameFiles {
    pub manifest: Arc<Manifest>,
    pub origin: Origin,
    /// What its saves, settings and suspended state are filed under. Use this and never the manifest's id,
    /// which a stranger's pack can copy from another game.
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

    /// A game with only the standard actions, and no files.
    #[cfg(test)]
    pub fn plain(id: &str) -> Self {
        Self::laid_out(
            Path::new("/"),
            Manifest::plain(id, (64, 64)),
            Origin::Installed,
        )
    }

    pub(crate) fn laid_out(folder: &Path, manifest: Manifest, origin: Origin) -> Self {
        let (library, assets) = (
            folder.join(layout::library(TARGET)),
            folder.join(layout::ASSETS),
        );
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

/// Every game, in order of id. An installed game takes the place of an included one with its id.
pub fn list(home: &Home) -> Vec<Listing> {
    let installed = || {
        listings(&home.games(), |folder| {
            GameFiles::unpacked(folder, Origin::Installed)
        })
    };
    let included = match Supply::find(home) {
        Supply::Alone(game) => {
            return vec![Listing {
                id: game.manifest.id.clone(),
                game: Ok(game),
            }];
        }
        Supply::Unpacked(games) => listings(&games, |folder| {
            GameFiles::unpacked(folder, Origin::Included)
        }),
        Supply::Checkout { games, built } => listings(&games, |folder| {
            let manifest = Manifest::read(folder)?;
            let library = built.join(library_file(&manifest.id));
            Ok(GameFiles::built(
                folder,
                manifest,
                library,
                Origin::Included,
            ))
        }),
        Supply::Unbuilt => included::unbuilt(home),
    };
    let mut all = [installed(), included].concat();
    all.sort_by(|a, b| a.id.cmp(&b.id));
    all.dedup_by(|later, earlier| later.id == earlier.id);
    all
}

/// Makes the included games playable, which the first time after `cargo install` takes minutes.
pub fn prepare(home: &Home) -> anyhow::Result<()> {
    match Supply::find(home) {
        Supply::Unbuilt => included::build(home).context("the included games could not be built"),
        _ => Ok(()),
    }
}

/// The one game of a host that `pack --standalone` put with it.
pub fn standalone() -> Option<GameFiles> {
    let game = GameFiles::unpacked(
        &beside_host()?.join(layout::STANDALONE_GAME),
        Origin::Included,
    )
    .ok()?;
    Some(GameFiles {
        key: format!("{}@standalone", game.key),
        ..game
    })
}

/// The folder that holds the executable.
pub fn beside_host() -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.parent()?.into())
}

/// Where the games that come with this host are.
enum Supply {
    Alone(GameFiles),
    /// A release has them beside it, and any other host in its home once it has built them.
    Unpacked(PathBuf),
    /// The host is still where cargo built it, among the games' libraries.
    Checkout {
        games: PathBuf,
        built: PathBuf,
    },
    Unbuilt,
}

impl Supply {
    fn find(home: &Home) -> Self {
        let beside = || {
            let built = beside_host()?;
            if built.join("games").is_dir() {
                return Some(Self::Unpacked(built.join("games")));
            }
            let checkouts = [
                built.join("../.."),
                Path::new(env!("CARGO_MANIFEST_DIR")).join(".."),
            ];
            let checkout = checkouts
                .into_iter()
                .find(|checkout| checkout.join("plugin-api").is_dir())?;
            built.join(".cargo-lock").exists().then(|| Self::Checkout {
                games: checkout.join("games"),
                built,
            })
        };
        let in_home = || {
            Some(included::folder(home))
                .filter(|games| games.is_dir())
                .map(Self::Unpacked)
        };
        standalone()
            .map(Self::Alone)
            .or_else(beside)
            .or_else(in_home)
            .unwrap_or(Self::Unbuilt)
    }
}

fn listings(parent: &Path, open: impl Fn(&Path) -> Result<GameFiles, AssetError>) -> Vec<Listing> {
    let folders = parent
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.path().is_dir());
    let listing = |entry: std::fs::DirEntry| {
        let id = entry
            .file_name()
            .into_string()
            .ok()
            .filter(|id| manifest::check_id(id).is_ok())?;
        let game = open(&entry.path()).and_then(|game| match &game.manifest.id {
            claimed if *claimed == id => Ok(game),
            claimed => Err(AssetError::new(
                entry.path().display(),
                format!("its game.ron has another id, {claimed}"),
            )),
        });
        Some(Listing { id, game })
    };
    folders.filter_map(listing).collect()
}
