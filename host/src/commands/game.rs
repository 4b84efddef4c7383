//! The `GAME` argument.

use crate::project::{Profile, Project};
use crate::terminal::say;
use crate::tools::web::Entry;
use crate::{catalog, pack};
use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use jamjack_assets::manifest;
use jamjack_native::Home;
use jamjack_native::files::Scratch;
use jamjack_native::game_files::{Engine, GameFiles, Listing};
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
    /// Runs its native library or its game.wasm, in place of the one that the host would choose
    #[arg(long, value_parser = engine_parser())]
    pub engine: Option<Engine>,
    /// Runs the game outside the sandbox, with access to all of your files
    #[arg(long)]
    no_sandbox: bool,
    /// Holds a .jam file's contents until the command ends.
    #[arg(skip)]
    unpacked: Cell<Option<Scratch>>,
}

fn engine_parser() -> impl TypedValueParser<Value = Engine> {
    let [native, wasm] = [Engine::Native, Engine::Wasm].map(Engine::name);
    PossibleValuesParser::new([native, wasm]).map(move |name| {
        if name == wasm {
            Engine::Wasm
        } else {
            Engine::Native
        }
    })
}

impl GameArgs {
    /// A game that is named with no options.
    pub fn plain(game: PathBuf) -> Self {
        Self {
            game,
            debug: false,
            engine: None,
            no_sandbox: false,
            unpacked: Cell::default(),
        }
    }

    fn profile(&self) -> Profile {
        if self.debug {
            Profile::Debug
        } else {
            Profile::Release
        }
    }

    /// Finds the game, on the engine that was asked for.
    pub fn open(&self, home: &Home) -> Result<GameFiles> {
        let game = self.find(home)?;
        match self.engine {
            Some(engine) => self.on_engine(game, engine),
            None => Ok(game),
        }
    }

    /// Builds its `game.wasm`, if that is wanted and it has source.
    pub fn on_engine(&self, mut game: GameFiles, engine: Engine) -> Result<GameFiles> {
        let id = &game.manifest.id;
        match (engine, &game.source) {
            (Engine::Wasm, Some(folder)) => {
                game.wasm = Some(Project::open(folder)?.build_wasm_file(self.profile())?)
            }
            (Engine::Wasm, None) => ensure!(
                game.wasm.is_some(),
                "{id} has no game.wasm. Name its source folder, or a pack that has one"
            ),
            (Engine::Native, _) => ensure!(
                game.engine == engine || game.library.is_file(),
                "{id} has no library that this system can load"
            ),
        }
        game.engine = engine;
        if engine == Engine::Wasm {
            crate::wasm::read(game.code())?;
        }
        Ok(game)
    }

    /// An id comes before a folder of the same name, so that nothing is built unasked.
    fn find(&self, home: &Home) -> Result<GameFiles> {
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
                let project = Project::open(&self.game)?;
                let game = match self.engine {
                    Some(Engine::Wasm) => project.files(self.profile())?,
                    _ => project.build(self.profile())?,
                };
                Ok(pack::keep_apart(game, home))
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

/// A game that is named for its `game.wasm`. A file or folder comes before an id, as it does for `install`.
pub enum PortableGame<'a> {
    Path(&'a Path),
    Listed(Listing),
}

impl<'a> PortableGame<'a> {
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
