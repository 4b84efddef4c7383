//! A game as the player sees it, and the list of those that a shell has.

use crate::assets::SoundBank;
use crate::cover::Cover;
use crate::runtime::Confinement;
use crate::session::{Options, SessionLink};
use crate::task::Task;
use anyhow::Result;
use jamjack_assets::manifest::Manifest;
use jamjack_assets::replay::Replay;
use std::sync::Arc;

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

impl Origin {
    /// How far a game from here is confined, unless the player says otherwise.
    pub fn confinement(self) -> Confinement {
        match self {
            Self::Included | Self::Source => Confinement::BestEffort,
            Self::Installed | Self::Pack => Confinement::Required,
        }
    }
}

/// One game's code and assets, wherever the shell has them.
pub trait Package: Send + Sync {
    /// Starts loading a session. If it is `live`, it takes up each change to the code or the assets.
    fn open(&self, options: Options, live: bool) -> Result<Box<dyn SessionLink>>;
    fn sounds(&self) -> SoundBank;
    /// Its cover at this size, if it has one and can be opened as far confined as this.
    fn cover(&self, confinement: Confinement, size: [u32; 2]) -> Task<Option<Cover>>;
    /// Its demo, likewise. The error is why its code cannot be loaded.
    fn demo(&self, confinement: Confinement) -> Task<Result<Option<Replay>, String>>;
}

#[derive(Clone)]
pub struct Game {
    pub manifest: Arc<Manifest>,
    pub origin: Origin,
    /// What its progress, controls and record are filed under. Use this and never the manifest's id, which
    /// a stranger's pack can copy from another game.
    pub key: String,
    /// Whether it is all that the host has, so that leaving it ends the host.
    pub is_standalone: bool,
    pub package: Arc<dyn Package>,
}

/// One place on the library's shelf.
#[derive(Clone)]
pub struct Entry {
    pub id: String,
    /// See [`Game::key`].
    pub key: String,
    pub title: String,
    /// Or why its manifest cannot be read.
    pub game: Result<Game, String>,
    /// Why it cannot be played, if that is known.
    pub broken: Option<String>,
    /// Changes when the game is updated.
    pub stamp: u64,
}

/// Gives the latest list of games whenever there is a new one, until it is dropped.
pub type CatalogWatch = Box<dyn FnMut() -> Option<Vec<Entry>>>;

/// The games that a shell has.
pub trait Catalog {
    fn list(&self) -> Vec<Entry>;
    fn watch(&self) -> CatalogWatch;
}
