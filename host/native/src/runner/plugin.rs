//! Loads a game's library, checks it against this host's ABI, and calls it.

#![allow(unsafe_code)]

use super::protocol::Failure;
use abi_stable::library::{AbiHeaderRef, LibraryError, ROOT_MODULE_LOADER_NAME_WITH_NUL};
use abi_stable::std_types::{RSlice, RStr};
use jamjack_abi::draw::{self, DrawTarget};
use jamjack_abi::input::InputFrame;
use jamjack_abi::tables::{Context, GameTable, Host, Outcome, Save, Setup, status};
use jamjack_abi::{PluginRef, Table};
use jamjack_player::runtime::{Saves, View};
use std::error::Error;
use std::path::Path;

const REBUILD: &str = "Build it again with this host's SDK (`jamjack upgrade`)";

/// A game, created and ready to start.
pub struct Plugin {
    table: &'static GameTable,
    game: Context,
}

type Returned<'a> = Result<&'a [u8], Failure>;

impl Plugin {
    /// The error finishes the sentence "the library cannot be loaded: ...".
    pub fn load(path: &Path, host: Host, setup: &Setup) -> Result<Self, String> {
        // SAFETY: nothing can make foreign code safe, which is why this is a process of its own. The
        // library is leaked, since unloading Rust code does not work.
        let library = unsafe { libloading::Library::new(path) }.map_err(|error| {
            let reason = error
                .source()
                .map_or(error.to_string(), ToString::to_string);
            format!(
                "the system refused it ({})",
                reason.replace(&*path.to_string_lossy(), "the library")
            )
        })?;
        let library = Box::leak(Box::new(library));
        // SAFETY: a symbol of this name is an `AbiHeader`, which `upgrade` verifies.
        let header =
            unsafe { library.get::<AbiHeaderRef>(ROOT_MODULE_LOADER_NAME_WITH_NUL.as_bytes()) }
                .map_err(|_| "it is not a Jamjack game. A game's lib.rs calls `export_game!`")?;
        let header = header.upgrade().map_err(summarise)?;
        if header.layout().is_none() {
            return Err(format!("it opts out of the ABI's layout check. {REBUILD}"));
        }
        let root: PluginRef = header.init_root_module().map_err(summarise)?;
        let offered = root.query()(GameTable::NAME.into()).into_option();
        let offered = offered.ok_or(format!(
            "it has no \"{}\" table, so it needs a newer Jamjack",
            GameTable::NAME
        ))?;
        let table: &GameTable = offered.check().map_err(|_| {
            format!(
                "its \"{}\" table differs from the host's. {REBUILD}",
                GameTable::NAME
            )
        })?;
        // SAFETY: this is the first call into the table.
        let game = unsafe { (table.create)(host, setup) };
        if game.is_null() {
            return Err(
                "it needs something that this host lacks, so it needs a newer Jamjack".into(),
            );
        }
        Ok(Self { table, game })
    }

    // SAFETY, for each call below: `game` came from this table's `create`, and `&mut self` keeps the
    // result from outliving the next call.

    pub fn start(&mut self, seed: u64, saves: &Saves) -> Returned<'_> {
        self.returned(unsafe {
            (self.table.start)(self.game, seed, RSlice::from_slice(&borrowed(saves)))
        })
    }

    pub fn restore(&mut self, snapshot: &[u8]) -> Returned<'_> {
        self.returned(unsafe { (self.table.restore)(self.game, snapshot.into()) })
    }

    pub fn update(&mut self, input: &InputFrame) -> Returned<'_> {
        self.returned(unsafe { (self.table.update)(self.game, input) })
    }

    pub fn draw(&mut self, view: &View, target: &DrawTarget) -> Returned<'_> {
        let bindings: Vec<RStr> = view.bindings.split('\n').map(RStr::from).collect();
        let View {
            resolution,
            shake,
            flash,
            ..
        } = *view;
        let view = draw::View {
            resolution,
            shake,
            flash,
            bindings: RSlice::from_slice(&bindings),
        };
        self.returned(unsafe { (self.table.draw)(self.game, &view, target) })
    }

    pub fn snapshot(&mut self, form: u32) -> Returned<'_> {
        self.returned(unsafe { (self.table.snapshot)(self.game, form) })
    }

    pub fn replace_saves(&mut self, saves: &Saves) -> Returned<'_> {
        self.returned(unsafe {
            (self.table.replace_saves)(self.game, RSlice::from_slice(&borrowed(saves)))
        })
    }

    pub fn forget_assets(&mut self) {
        unsafe { (self.table.forget_assets)(self.game) }
    }

    fn returned(&mut self, outcome: Outcome) -> Returned<'_> {
        let bytes = unsafe { outcome.bytes.get() };
        match outcome.status {
            status::OK => Ok(bytes),
            status => Err(Failure::Status(
                status,
                String::from_utf8_lossy(bytes).into(),
            )),
        }
    }
}

fn borrowed(saves: &Saves) -> Vec<Save<'_>> {
    saves
        .iter()
        .map(|(name, bytes)| Save {
            name: name.as_str().into(),
            bytes: bytes.as_slice().into(),
        })
        .collect()
}

/// `abi_stable`'s own reports run to hundreds of lines.
fn summarise(error: LibraryError) -> String {
    match error {
        LibraryError::IncompatibleVersionNumber {
            expected_version,
            actual_version,
            ..
        } => format!(
            "it was built for version {actual_version} of the ABI, and this host has {expected_version}. \
             Get a newer Jamjack, or a build of the game for this one"
        ),
        _ => format!("it was built against another ABI than this host's. {REBUILD}"),
    }
}
