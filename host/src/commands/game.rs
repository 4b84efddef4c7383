//! The `GAME` argument.

use crate::project::{Profile, Project};
use crate::terminal::say;
use crate::tools::web::Entry;
use crate::{catalog, pack};
use anyhow::{Result, bail};
use jamjack_assets::manifest;
use jamjack_native::Home;
use jamjack_native::files::Scratch;
use jamjack_native::game_files::{GameFiles, Listing};
use jamjack_player::game::Origin;
use jamjack_player::runtime::Confinement;
use jamjack_player::session::Options;
use std::cell::Cell;
use std::path::{Path, PathBuf};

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
    /// Holds a .jam file's contents until the command ends.
    #[arg(skip)]
    unpacked: Cell<Option<Scratch>>,
}

impl GameArgs {
    /// Finds the game. An id comes before a folder of the same name, so that nothing is built unasked.
    pub fn open(&self, home: &Home) -> Result<GameFiles> {
        match listed(&catalog::list(home), &self.game) {
            Ok(Listing { id, game }) => {
                if self.game.join(manifest::FILE).is_file() {
                    say(&format!(
                        "note: this is the library's {id}. For the folder, write ./{id}\n"
                    ));
                }
                let game = game.clone()?;
                if game.origin == Origin::Included {
                    catalog::prepare(home)?;
                }
                Ok(game)
            }
            Err(_) if self.game.is_dir() => {
                let profile = if self.debug {
                    Profile::Debug
                } else {
                    Profile::Release
                };
                Ok(pack::keep_apart(
                    Project::open(&self.game)?.build(profile)?,
                    home,
                ))
            }
            Err(_) if self.game.exists() => {
                let scratch = Scratch::new()?;
                let game = pack::visit(&self.game, home, &scratch)?;
                self.unpacked.set(Some(scratch));
                Ok(game)
            }
            Err(unknown) => Err(unknown),
        }
    }

    /// The argument as it was given, which is an id if no file or folder has this path.
    pub fn path(&self) -> &Path {
        &self.game
    }

    /// How a session of `game` begins, before saves and replays are added.
    pub fn options(&self, game: &GameFiles, seed: Option<u64>) -> Options {
        let options = game.options(seed);
        Options {
            confinement: if self.no_sandbox {
                Confinement::Off
            } else {
                options.confinement
            },
            ..options
        }
    }
}

/// A game that is named for a web page. A file or folder comes before an id, as it does for `install`.
pub enum WebGame<'a> {
    Path(&'a Path),
    Listed(Listing),
}

impl<'a> WebGame<'a> {
    /// Fails only if nothing has this name.
    pub fn find(name: &'a Path) -> Result<Self> {
        if name.exists() {
            return Ok(Self::Path(name));
        }
        let listings = catalog::list(&Home::find()?);
        Ok(Self::Listed(listed(&listings, name)?.clone()))
    }

    pub fn open(self) -> Result<Entry> {
        match self {
            Self::Path(path) => Entry::open(path),
            Self::Listed(listing) => Entry::listed(listing.game?),
        }
    }
}

/// The game with this id. The error is for when no file or folder has the name either.
pub fn listed<'a>(listings: &'a [Listing], name: &Path) -> Result<&'a Listing> {
    let wanted = name.to_string_lossy();
    if let Some(listing) = listings.iter().find(|listing| listing.id == wanted) {
        return Ok(listing);
    }
    match jamjack_assets::nearest(&wanted, listings.iter().map(|listing| listing.id.as_str())) {
        Some(id) => {
            bail!("there is no game, file or folder called {wanted:?}; did you mean {id}?")
        }
        None => bail!(
            "there is no game, file or folder called {wanted:?}; `jamjack list` shows the games"
        ),
    }
}
