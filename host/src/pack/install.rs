//! Puts packs into the library and takes them out, and decides which of them may have an id's saves.

use super::layout::Form;
use super::read::Pack;
use crate::catalog;
use anyhow::{Context, Result, anyhow, bail};
use jamjack_assets::manifest::{self, Manifest};
use jamjack_native::Home;
use jamjack_native::files::{Scratch, with_retries, write_atomically};
use jamjack_native::game_files::{Engine, GameFiles};
use jamjack_native::os::folders;
use jamjack_native::wasm::{Compiled, Progress};
use jamjack_player::game::Origin;
use jamjack_player::printable::printable_within;
use jamjack_player::progress::Slot;
use jamjack_player::storage::Storage;
use jamjack_player::task::Cancel;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

/// The file in an installed game's folder that holds the digest of its pack.
const DIGEST: &str = "pack.sha256";

/// What a game says of itself. Nothing vouches for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub title: String,
    pub author: String,
    pub version: String,
}

impl Identity {
    pub fn of(
        Manifest {
            title,
            author,
            version,
            ..
        }: &Manifest,
    ) -> Self {
        Self {
            title: title.clone(),
            author: author.clone(),
            version: version.clone(),
        }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.title)?;
        for (before, detail) in [(" ", &self.version), (" by ", &self.author)] {
            if !detail.is_empty() {
                write!(f, "{before}{detail}")?;
            }
        }
        Ok(())
    }
}

/// How a game comes to have an id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holder {
    Installed,
    Included,
    /// It was uninstalled, and its saves remain.
    Saves,
}

/// Why a pack was not installed. Its text is safe to print.
#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    /// Another game has the id. Ask the user, and then install with `replace`.
    #[error("{new} has the same id, {id}, as {old}, {}", match holder {
        Holder::Installed => "which is installed. It would replace that game and get its saves",
        Holder::Included => "which came with Jamjack. It would hide that game and get its saves",
        Holder::Saves => "which was uninstalled. It would get the saves that remain from that game",
    })]
    Conflict {
        id: String,
        old: Box<Identity>,
        new: Box<Identity>,
        holder: Holder,
    },
    /// The pack is unsound or is not for this host, or the disk would not take it.
    #[error("{0}")]
    Refused(String),
}

/// The game that has an id, and the digest of its pack if that is known.
#[derive(Serialize, Deserialize)]
struct Owner {
    game: Identity,
    digest: Option<String>,
}

/// Installs the pack at `path`, all at once or not at all. Without `replace`, the only id in use that it
/// may take is one that the very same pack had. A game that will run as wasm is compiled first.
pub fn install(
    path: &Path,
    home: &Home,
    replace: bool,
    progress: &Progress,
) -> Result<Manifest, InstallError> {
    let refused = |error| InstallError::Refused(refusal(path, &error));
    let mut pack = Pack::open(path, Form::Any).map_err(refused)?;
    let id = pack.manifest.id.clone();
    let _lock = lock(home).map_err(refused)?;
    if let Some((holder, owner)) = owner(home, &id)
        && !replace
        && owner.digest.as_ref() != Some(&pack.digest)
    {
        let old = owner.game.into();
        let new = Identity::of(&pack.manifest).into();
        return Err(InstallError::Conflict {
            id,
            old,
            new,
            holder,
        });
    }
    put_in_place(&mut pack, home, progress).map_err(refused)?;
    // Someone who tried the game before installing it keeps their progress.
    let visitor = visitor_key(&pack);
    if has_progress(home, &visitor)
        && !has_progress(home, &id)
        && let Ok(Some(_idle)) = home.try_lock(&Slot::player(&visitor).lock())
    {
        for (from, to) in std::iter::zip(progress_files(home, &visitor), progress_files(home, &id))
        {
            _ = with_retries(|| std::fs::rename(&from, &to));
        }
    }
    Ok(pack.manifest)
}

fn put_in_place(pack: &mut Pack, home: &Home, progress: &Progress) -> Result<()> {
    let scratch = Scratch::within(&home.games())?;
    let staged = scratch.path().join("game");
    pack.unpack(&staged)?;
    let game = GameFiles::unpacked(&staged, Origin::Installed)?;
    if game.engine == Engine::Wasm {
        Compiled::of(
            &crate::wasm::read(game.code())?,
            Some(home),
            &Cancel::default(),
            progress,
        )
        .map_err(|cause| anyhow!("its game.wasm is unusable: {cause}"))?;
    }
    folders::make_durable(&staged)?;
    write_atomically(&staged.join(DIGEST), pack.digest.as_bytes())?;
    Ok(folders::replace(
        &home.games().join(&pack.manifest.id),
        &staged,
    )?)
}

/// Removes an installed game. Its saves stay, with a note of whose they are.
pub fn uninstall(id: &str, home: &Home) -> Result<Identity> {
    manifest::check_id(id).map_err(anyhow::Error::msg)?;
    let _lock = lock(home)?;
    let owner = match owner(home, id) {
        Some((Holder::Installed, owner)) => owner,
        Some((Holder::Included, _)) => bail!("{id} came with Jamjack, so it cannot be uninstalled"),
        _ => bail!("no game called {id} is installed; `jamjack list` shows the games"),
    };
    let remove = || -> Result<()> {
        write_atomically(&owner_file(home, id), ron::to_string(&owner)?.as_bytes())?;
        let scratch = Scratch::within(&home.games())?;
        Ok(with_retries(|| {
            std::fs::rename(home.games().join(id), scratch.path().join("game"))
        })?)
    };
    remove()
        .with_context(|| format!("{} could not be removed", home.games().join(id).display()))?;
    Ok(owner.game)
}

/// Unpacks a pack into `scratch`, to be played without being installed. Unless this very pack has been
/// installed, it gets saves and settings of its own, whatever id it claims.
pub fn visit(path: &Path, home: &Home, scratch: &Scratch) -> Result<GameFiles> {
    let open = || -> Result<GameFiles> {
        let mut pack = Pack::open(path, Form::Any)?;
        let folder = scratch.path().join("game");
        pack.unpack(&folder)?;
        let game = GameFiles::unpacked(&folder, Origin::Pack)?;
        if game.engine == Engine::Wasm {
            crate::wasm::read(game.code())?;
        }
        let owns = owner(home, &game.key)
            .is_some_and(|(_, owner)| owner.digest.as_ref() == Some(&pack.digest));
        Ok(if owns {
            game
        } else {
            GameFiles {
                key: visitor_key(&pack),
                ..game
            }
        })
    };
    open().map_err(|error| anyhow::Error::msg(refusal(path, &error)))
}

/// Unpacks a pack from any platform into `scratch`, with `game.wasm` as its only code.
pub fn unpack_wasm(path: &Path, scratch: &Scratch) -> Result<GameFiles> {
    let open = || -> Result<GameFiles> {
        let folder = scratch.path().join("game");
        Pack::open(path, Form::Wasm)?.unpack(&folder)?;
        Ok(GameFiles::unpacked(&folder, Origin::Pack)?)
    };
    open().map_err(|error| anyhow::Error::msg(refusal(path, &error)))
}

/// Gives a source folder progress of its own, if its id is another game's.
pub fn keep_apart(game: GameFiles, home: &Home) -> GameFiles {
    let is_listed_itself = || {
        catalog::list(home).into_iter().any(|listing| {
            listing
                .game
                .is_ok_and(|listed| listed.key == game.key && listed.assets == game.assets)
        })
    };
    if owner(home, &game.key).is_none() || is_listed_itself() {
        return game;
    }
    GameFiles {
        key: format!("{}@source", game.key),
        ..game
    }
}

/// No id holds an `@`.
fn visitor_key(pack: &Pack) -> String {
    format!("{}@{}", pack.manifest.id, &pack.digest[..32])
}

fn refusal(path: &Path, error: &anyhow::Error) -> String {
    printable_within(&format!("{}: {error:#}", path.display()), 1000)
}

fn owner(home: &Home, id: &str) -> Option<(Holder, Owner)> {
    let unknown = || Identity {
        title: id.into(),
        ..Identity::default()
    };
    let folder = home.games().join(id);
    if folder.is_dir() {
        let game =
            Manifest::read(&folder).map_or_else(|_| unknown(), |manifest| Identity::of(&manifest));
        let digest = std::fs::read_to_string(folder.join(DIGEST)).ok();
        return Some((Holder::Installed, Owner { game, digest }));
    }
    if let Some(listing) = catalog::list(home)
        .into_iter()
        .find(|listing| listing.id == id)
    {
        let game = listing
            .game
            .map_or_else(|_| unknown(), |game| Identity::of(&game.manifest));
        return Some((Holder::Included, Owner { game, digest: None }));
    }
    // Saves with no note are from a source folder that the user played, most likely this pack's own.
    let note = std::fs::read_to_string(owner_file(home, id))
        .ok()
        .filter(|_| has_progress(home, id))?;
    Some((
        Holder::Saves,
        ron::from_str(&note).unwrap_or_else(|_| Owner {
            game: unknown(),
            digest: None,
        }),
    ))
}

/// The files of a game's progress, and the folder of its backups.
fn progress_files(home: &Home, key: &str) -> [PathBuf; 4] {
    let slot = Slot::player(key);
    let files = slot.files();
    [files.journal(), files.run, files.saves, slot.backups()].map(|key| home.path(&key))
}

fn has_progress(home: &Home, key: &str) -> bool {
    progress_files(home, key).iter().any(|file| file.exists())
}

fn owner_file(home: &Home, id: &str) -> PathBuf {
    home.saves(id).with_extension("owner")
}

/// Keeps two hosts from both finding an id free.
fn lock(home: &Home) -> Result<File> {
    folders::recover(&home.games());
    let folder =
        std::fs::create_dir_all(home.games()).and_then(|()| folders::open_to_lock(&home.games()));
    let folder =
        folder.with_context(|| format!("{} could not be opened", home.games().display()))?;
    // Some network file systems cannot lock a folder, which is no reason not to install.
    _ = folder.lock();
    Ok(folder)
}
