//! Where a screen sends the player.

use crate::game::Game;
use crate::progress::{Backup, Slot};
use crate::session::Options;
use crate::tools::Builder;

pub enum Exit {
    Play(Box<Launch>),
    Library,
    Quit,
}

/// Where play starts.
#[derive(Clone)]
pub enum Start {
    /// With the kept run, if there is one.
    Continue,
    NewGame,
    From(Backup),
}

/// A game to open.
pub struct Launch {
    pub game: Game,
    /// The saves and the run are filled in from the storage.
    pub options: Options,
    pub start: Start,
    /// For `dev`.
    pub builder: Option<Box<dyn Builder>>,
}

impl Launch {
    /// As a player starts it from the library.
    pub fn new(game: Game, start: Start) -> Self {
        Self {
            options: Options::new(game.origin.confinement(), None),
            game,
            start,
            builder: None,
        }
    }

    pub(crate) fn slot(&self) -> Slot {
        Slot {
            key: self.game.key.clone(),
            developer: self.options.developer,
        }
    }
}
