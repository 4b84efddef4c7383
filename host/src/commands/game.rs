//! The `GAME` argument.

use crate::catalog::{self, GameFiles};
use crate::home::Home;
use crate::project::{Profile, Project};
use crate::runner::protocol::Confinement;
use crate::session::Options;
use anyhow::{Result, bail};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct GameArgs {
    /// An installed game's id, a .jam file, or a game's source folder, which is built first
    game: PathBuf,
    /// Builds a source folder in cargo's debug profile, and not for release
    #[arg(long)]
    debug: bool,
    /// Runs the game outside the sandbox, with access to all of your files
    #[arg(long)]
    no_sandbox: bool,
}

impl GameArgs {
    /// Finds the game. An id comes before a folder of the same name, so that nothing is built unasked.
    pub fn open(&self, home: &Home) -> Result<GameFiles> {
        let listings = catalog::list(home);
        if let Some(listing) = listings.iter().find(|listing| self.game.as_os_str() == &*listing.id) {
            return Ok(listing.game.clone()?);
        }
        if self.game.is_dir() {
            return Project::open(&self.game)?.build(if self.debug {
                Profile::Debug
            } else {
                Profile::Release
            });
        }
        let wanted = self.game.to_string_lossy();
        let nearest = listings
            .iter()
            .map(|listing| &listing.id)
            .min_by_key(|id| strsim::damerau_levenshtein(id, &wanted));
        match nearest.filter(|id| strsim::normalized_damerau_levenshtein(id, &wanted) >= 0.5) {
            Some(id) => bail!("there is no game, file or folder called {wanted:?}; did you mean {id}?"),
            None => {
                bail!("there is no game, file or folder called {wanted:?}; `jamjack list` shows the games")
            }
        }
    }

    /// How a session of `game` begins, before saves and replays are added.
    pub fn options(&self, game: &GameFiles, seed: Option<u64>) -> Options {
        let options = Options::new(game, seed);
        Options {
            confinement: if self.no_sandbox { Confinement::Off } else { options.confinement },
            ..options
        }
    }
}
