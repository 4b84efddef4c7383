//! Keeps the list of games in step with the disk.
//!
//! It looks at modification times twice a second. Watching would take a handle for every folder of every
//! game, and would miss a games folder that is made later or is on another machine.

use crate::catalog;
use jamjack_assets::manifest;
use jamjack_native::game_files::{GameFiles, Listing};
use jamjack_native::{Home, Waker};
use jamjack_player::game::{Catalog, CatalogWatch, Entry};
use jamjack_player::printable::printable;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(500);
/// With many games, looks are spaced out to take at most one part in this many of the time.
const THRIFT: u32 = 300;

#[derive(Clone)]
pub struct DiskCatalog {
    pub home: Home,
    pub waker: Waker,
}

impl Catalog for DiskCatalog {
    fn list(&self) -> Vec<Entry> {
        catalog::list(&self.home)
            .into_iter()
            .map(|listing| self.entry(listing))
            .collect()
    }

    fn watch(&self) -> CatalogWatch {
        let (outbox, lists) = channel();
        let (stop, stopped) = channel();
        let catalog = self.clone();
        std::thread::spawn(move || catalog.scan(&outbox, &stopped));
        Box::new(move || {
            let _until_dropped = &stop;
            lists.try_iter().last()
        })
    }
}

impl DiskCatalog {
    fn entry(&self, Listing { id, game }: Listing) -> Entry {
        let game = game.map_err(|error| printable(&error.to_string()));
        let missing = |game: &GameFiles| {
            format!(
                "{} is missing. Build the game, or install it again.",
                game.code().display()
            )
        };
        let times = game
            .as_ref()
            .ok()
            .map(|game| [modified(game.code()), modified(&game.assets)]);
        Entry {
            key: game.as_ref().map_or(&id, |game| &game.key).clone(),
            title: game
                .as_ref()
                .map_or(&id, |game| &game.manifest.title)
                .clone(),
            broken: game.as_ref().map_or_else(
                |cause| Some(cause.clone()),
                |game| (!game.code().is_file()).then(|| missing(game)),
            ),
            stamp: BuildHasherDefault::<DefaultHasher>::new().hash_one((&id, times)),
            game: game.map(|game| jamjack_native::playable(game, self.waker.clone())),
            id,
        }
    }

    /// The files and folders whose times say whether `listings` are still right.
    fn signs(&self, listings: &[Listing]) -> BTreeSet<PathBuf> {
        let games = self.home.games();
        let paths = listings.iter().flat_map(|listing| {
            let built = listing
                .game
                .iter()
                .flat_map(|game| [game.code().into(), game.assets.clone()]);
            built.chain([games.join(&listing.id).join(manifest::FILE)])
        });
        paths.chain([games.clone()]).collect()
    }

    /// Sends each new list, until the other end of `stopped` is dropped.
    fn scan(&self, outbox: &Sender<Vec<Entry>>, stopped: &Receiver<()>) {
        let mut watched = self.signs(&[]);
        let mut seen = Vec::new();
        loop {
            let began = Instant::now();
            // The times are read before the list, so that a change between the two is seen next time.
            let times: Vec<_> = watched.iter().map(|path| modified(path)).collect();
            let pause = (began.elapsed() * THRIFT).clamp(INTERVAL, 6 * INTERVAL);
            if std::mem::replace(&mut seen, times) != seen {
                let listings = catalog::list(&self.home);
                watched = self.signs(&listings);
                _ = outbox.send(
                    listings
                        .into_iter()
                        .map(|listing| self.entry(listing))
                        .collect(),
                );
                (self.waker)();
            }
            if stopped.recv_timeout(pause) != Err(RecvTimeoutError::Timeout) {
                return;
            }
        }
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}
