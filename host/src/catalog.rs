//! Finds the games that can be played, reading only their manifests.

use crate::source::included;
use anyhow::Context;
use jamjack_assets::AssetError;
use jamjack_assets::manifest::{self, Manifest};
use jamjack_native::Home;
use jamjack_native::game_files::{GameFiles, Listing, TARGET, library_file};
use jamjack_native::os::folders;
use jamjack_player::game::Origin;
use std::path::{Path, PathBuf};

/// The folder beside a standalone host that holds its game.
pub const STANDALONE_GAME: &str = "standalone";
pub const STANDALONE_ICON: &str = "standalone/icon.png";

/// Every game, in order of id. An installed game takes the place of an included one with its id.
pub fn list(home: &Home) -> Vec<Listing> {
    folders::recover(&home.games());
    let installed = || {
        listings(&home.games(), |folder| {
            GameFiles::unpacked(folder, Origin::Installed)
        })
    };
    let included = match Included::find(home) {
        Included::Alone(game) => {
            return vec![Listing {
                id: game.manifest.id.clone(),
                game: Ok(game),
            }];
        }
        Included::Unpacked(games) => listings(&games, |folder| {
            GameFiles::unpacked(folder, Origin::Included)
        }),
        Included::Checkout { games, built } => listings(&games, |folder| {
            let manifest = Manifest::read(folder)?;
            let library = built.join(library_file(&manifest.id, TARGET));
            Ok(GameFiles::built(
                folder,
                manifest,
                library,
                Origin::Included,
            ))
        }),
        Included::Unbuilt => included::unbuilt(home),
    };
    let mut all = [installed(), included].concat();
    all.sort_by(|a, b| a.id.cmp(&b.id));
    all.dedup_by(|later, earlier| later.id == earlier.id);
    all
}

/// Makes the included games playable, which the first time after `cargo install` takes minutes.
pub fn prepare(home: &Home) -> anyhow::Result<()> {
    match Included::find(home) {
        Included::Unbuilt => included::build(home).context("the included games could not be built"),
        _ => Ok(()),
    }
}

/// The one game of a host that `pack --standalone` put with it.
pub fn standalone() -> Option<GameFiles> {
    let game = GameFiles::unpacked(&beside_host()?.join(STANDALONE_GAME), Origin::Included).ok()?;
    Some(GameFiles {
        key: format!("{}@standalone", game.key),
        is_standalone: true,
        ..game
    })
}

/// The folder that holds the executable, or in an `.app` its resources.
pub fn beside_host() -> Option<PathBuf> {
    let host = std::env::current_exe().ok()?;
    // On macOS that may be a link to it.
    let host = dunce::canonicalize(&host).unwrap_or(host);
    let folder = host.parent()?;
    Some(if folder.ends_with("Contents/MacOS") {
        folder.with_file_name("Resources")
    } else {
        folder.into()
    })
}

/// The checkout that this host was built from, if it is still where cargo put it.
pub fn checkout() -> Option<PathBuf> {
    let built = beside_host().filter(|built| built.join(".cargo-lock").exists())?;
    let checkouts = [
        built.join("../.."),
        Path::new(env!("CARGO_MANIFEST_DIR")).join(".."),
    ];
    checkouts
        .into_iter()
        .find(|checkout| checkout.join("plugin-api").is_dir())
}

/// Where the games that come with this host are.
enum Included {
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

impl Included {
    fn find(home: &Home) -> Self {
        let beside = || {
            let built = beside_host()?;
            if built.join("games").is_dir() {
                return Some(Self::Unpacked(built.join("games")));
            }
            Some(Self::Checkout {
                games: checkout()?.join("games"),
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
