//! Keeps the list of games in step with the disk.
//!
//! It looks at modification times twice a second. Watching would take a handle for every folder of every
//! game, and would miss a games folder that is made later or is on another machine.

use crate::catalog::{self, GameFiles, Listing};
use crate::home::Home;
use crate::printable::printable;
use crate::session::Waker;
use jamjack_assets::manifest;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(500);
/// With many games, looks are spaced out to take at most one part in this many of the time.
const THRIFT: u32 = 300;

#[derive(Clone)]
pub struct Entry {
    pub id: String,
    /// What its progress and its record are filed under.
    pub key: String,
    pub title: String,
    /// Or why its manifest cannot be read.
    pub game: Result<GameFiles, String>,
    /// Why it cannot be played, if that is known.
    pub broken: Option<String>,
    /// Changes when the game is updated.
    pub stamp: u64,
}

pub fn entries(home: &Home) -> Vec<Entry> {
    let entry = |Listing { id, game }| {
        let game: Result<GameFiles, _> = game.map_err(|error| printable(&error.to_string()));
        let missing = |game: &GameFiles| {
            format!(
                "{} is missing. Build the game, or install it again.",
                game.library.display()
            )
        };
        let broken = game.as_ref().map_or_else(
            |cause| Some(cause.clone()),
            |game| (!game.library.is_file()).then(|| missing(game)),
        );
        let title = game
            .as_ref()
            .map_or(&id, |game| &game.manifest.title)
            .clone();
        let times = game
            .as_ref()
            .ok()
            .map(|game| [modified(&game.library), modified(&game.assets)]);
        let stamp = BuildHasherDefault::<DefaultHasher>::new().hash_one((&id, times));
        let key = game.as_ref().map_or(&id, |game| &game.key).clone();
        Entry {
            id,
            key,
            title,
            game,
            broken,
            stamp,
        }
    };
    catalog::list(home).into_iter().map(entry).collect()
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

/// The files and folders whose times say whether `entries` are still right.
fn signs(home: &Home, entries: &[Entry]) -> BTreeSet<PathBuf> {
    let paths = entries.iter().flat_map(|entry| {
        let built = entry
            .game
            .iter()
            .flat_map(|game| [game.library.clone(), game.assets.clone()]);
        built.chain([home.games().join(&entry.id).join(manifest::FILE)])
    });
    paths.chain([home.games()]).collect()
}

/// Stops when it is dropped.
pub struct Scanner {
    lists: Receiver<Vec<Entry>>,
    _stop: Sender<()>,
}

impl Scanner {
    pub fn start(home: Home, waker: Waker) -> Self {
        let ((outbox, lists), (stop, stopped)) = (channel(), channel());
        std::thread::spawn(move || {
            let (mut watched, mut seen) = (BTreeSet::from([home.games()]), Vec::new());
            loop {
                let began = Instant::now();
                // The times are read before the list, so that a change between the two is seen next time.
                let times: Vec<_> = watched.iter().map(|path| modified(path)).collect();
                let cost = began.elapsed();
                if std::mem::replace(&mut seen, times) != seen {
                    let entries = entries(&home);
                    watched = signs(&home, &entries);
                    _ = outbox.send(entries);
                    waker();
                }
                if stopped.recv_timeout((cost * THRIFT).clamp(INTERVAL, 6 * INTERVAL))
                    != Err(RecvTimeoutError::Timeout)
                {
                    return;
                }
            }
        });
        Self { lists, _stop: stop }
    }

    /// The latest list, if there is a new one.
    pub fn take(&self) -> Option<Vec<Entry>> {
        self.lists.try_iter().last()
    }
}
