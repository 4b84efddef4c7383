//! The site's games, as packages whose files are fetched when they are wanted.

use super::js::{Download, shell};
use super::link::WorkerLink;
use super::{mixer, pending};
use crate::protocol::{SoundAnswer, ToWorker, decode, encode};
use anyhow::Result;
use jamjack_api::embed::snapshot::hash;
use jamjack_assets::manifest::{self, Manifest};
use jamjack_assets::replay::Replay;
use jamjack_assets::{AssetError, Pixels};
use jamjack_player::assets::SoundBank;
use jamjack_player::cover::{self, Cover};
use jamjack_player::game::{Catalog, CatalogWatch, Entry, Game, Origin, Package};
use jamjack_player::runtime::Confinement;
use jamjack_player::session::{Options, SessionLink};
use jamjack_player::site::{self, SiteGame};
use jamjack_player::task::{Cancel, Task};
use jamjack_sound::Sound;
use std::sync::Arc;
use std::sync::mpsc::channel;

pub struct SiteCatalog(pub Vec<Game>);

impl Catalog for SiteCatalog {
    fn list(&self) -> Vec<Entry> {
        let entry = |(game, stamp): (&Game, u64)| Entry {
            id: game.manifest.id.clone(),
            key: game.key.clone(),
            title: game.manifest.title.clone(),
            game: Ok(game.clone()),
            broken: None,
            stamp,
        };
        self.0.iter().zip(0..).map(entry).collect()
    }

    fn watch(&self) -> CatalogWatch {
        Box::new(|| None)
    }
}

/// The game at this place in the site.
pub fn game(place: usize, files: SiteGame) -> Result<Game, AssetError> {
    let manifest = Arc::new(Manifest::parse(manifest::FILE, files.manifest.as_bytes())?);
    let package = Arc::new(SitePackage {
        place,
        files,
        manifest: manifest.clone(),
    });
    Ok(Game {
        is_standalone: false,
        key: key(&manifest),
        manifest,
        origin: Origin::Included,
        package,
    })
}

/// A page's address changes with each upload, and many authors' pages share an origin. So progress is filed
/// under the game's id and its author, or its title if it names none.
fn key(game: &Manifest) -> String {
    let owner = if game.author.is_empty() {
        &game.title
    } else {
        &game.author
    };
    format!("{}@{:016x}", game.id, hash(owner.as_bytes()))
}

struct SitePackage {
    place: usize,
    files: SiteGame,
    manifest: Arc<Manifest>,
}

/// A task that ends with what `finish` makes of a download.
fn after<T: 'static>(download: Download, finish: impl Fn(&Download) -> T + 'static) -> Task<T> {
    let (task, done, cancel) = Task::pending();
    pending::until_done(move || {
        if download.is_done() && !cancel.is_set() {
            _ = done.send(finish(&download));
        }
        download.is_done()
    });
    task
}

/// The pixels of a picture that has come.
pub fn pixels(picture: &Download) -> Option<Pixels> {
    let rgba = picture.bytes()?;
    Some(Pixels {
        size: [
            picture.width(),
            (rgba.len() as u32 / 4).checked_div(picture.width())?,
        ],
        rgba,
    })
}

impl Package for SitePackage {
    fn open(&self, options: Options, live: bool) -> Result<Box<dyn SessionLink>> {
        Ok(Box::new(WorkerLink::open(
            self.place,
            &self.files.manifest,
            options,
            live,
        )))
    }

    fn sounds(&self) -> SoundBank {
        let (requests, inbox) = channel();
        let (outbox, decoded) = channel();
        let cancel = Cancel::default();
        let bank = SoundBank::new(requests, decoded, cancel.clone());
        let place = self.place;
        let mut worker = None;
        pending::until_done(move || {
            // The game's first frame needs the processor more.
            if worker.is_none() && (shell().is_starting() || cancel.is_set()) {
                return cancel.is_set();
            }
            let worker = worker.get_or_insert_with(|| {
                let worker = shell().connect(Some(place), true);
                worker.send(&encode(&ToWorker::OpenSounds), false);
                worker
            });
            inbox
                .try_iter()
                .for_each(|request| worker.send(&encode(&ToWorker::Sound(request)), false));
            while let Some(answer) = worker.take() {
                let decoded = decode::<SoundAnswer>(&answer).and_then(|name, bytes| {
                    let sound = Arc::new(
                        Sound::from_bytes(&bytes).map_err(|cause| AssetError::new(name, cause))?,
                    );
                    // The worklet gets it now, and not when it is first due to be heard.
                    mixer::number(&sound);
                    Ok(sound)
                });
                _ = outbox.send(decoded);
            }
            if cancel.is_set() {
                worker.close();
            }
            cancel.is_set()
        });
        bank
    }

    fn cover(&self, _: Confinement, size: [u32; 2]) -> Task<Option<Cover>> {
        match &self.files.cover {
            Some(cover) => after(shell().picture(&cover.url), move |picture| {
                cover::fit(pixels(picture)?, size)
            }),
            None => Task::ready(None),
        }
    }

    fn demo(&self, _: Confinement) -> Task<Result<Option<Replay>, String>> {
        if !self.files.has_demo {
            return Task::ready(Ok(None));
        }
        let actions = self.manifest.action_names();
        let read = move |assets: &Download| {
            let files = site::unbundle(&assets.bytes()?)?;
            Replay::parse(manifest::DEMO, files.get(manifest::DEMO)?, &actions).ok()
        };
        after(shell().assets(self.place), move |assets| Ok(read(assets)))
    }
}
