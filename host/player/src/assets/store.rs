//! Every version of the assets that a game has asked for, so that past ticks can be run again.

use super::{Loader, is_affected};
use jamjack_abi::assets::MAX_IMAGE_SIDE;
use jamjack_abi::command::MAX_NAME;
use jamjack_assets::{AssetError, Pixels};
use jamjack_render::Pictures;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

const MAX_ENTRIES: usize = 50_000;
/// What descriptions and pixels may take together. The largest atlas holds 256 MB.
const MAX_BYTES: usize = 384 << 20;
/// What the outdated versions of one asset may take.
const MAX_OUTDATED_BYTES: usize = 8 << 20;
/// The most errors that are kept between two calls to [`AssetStore::take_errors`].
const MAX_ERRORS: usize = 100;
/// The kind under which generated images are kept. No ABI kind has this number.
const GENERATED: u32 = u32::MAX;

#[derive(Default)]
struct Entry {
    number: u32,
    /// The generation that each appeared in, and its description. Oldest first.
    versions: Vec<(u64, Arc<[u8]>)>,
    pixel_hash: u64,
    bytes: usize,
    files: Vec<String>,
    error: Option<AssetError>,
}

pub struct AssetStore {
    loader: Box<dyn Loader>,
    entries: HashMap<(u32, String), Entry>,
    generation: u64,
    bytes: usize,
    /// Whether an asset has been refused for lack of room, after which no more are decoded in vain.
    full: bool,
    pictures: Pictures,
    errors: Vec<AssetError>,
}

impl AssetStore {
    pub fn new(loader: Box<dyn Loader>) -> Self {
        Self {
            loader,
            entries: HashMap::new(),
            generation: 0,
            bytes: 0,
            full: false,
            pictures: Pictures::new(),
            errors: Vec::new(),
        }
    }

    /// Goes up by one each time that files change.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn set_loader(&mut self, loader: Box<dyn Loader>) {
        self.loader = loader;
    }

    pub fn loader(&self) -> &dyn Loader {
        &*self.loader
    }

    /// The files that the assets were made from.
    pub fn files(&self) -> impl Iterator<Item = &String> {
        self.entries.values().flat_map(|entry| &entry.files)
    }

    /// Pixels that are new since the last call.
    pub fn take_pictures(&mut self) -> Pictures {
        std::mem::take(&mut self.pictures)
    }

    /// What is wrong with the assets that have been asked for since the last call.
    pub fn take_errors(&mut self) -> Vec<AssetError> {
        std::mem::take(&mut self.errors)
    }

    /// An asset's image number and its description as of `generation`, or `older` good versions earlier.
    pub fn get(
        &mut self,
        kind: u32,
        name: &str,
        generation: u64,
        older: u32,
    ) -> Option<(u32, Arc<[u8]>)> {
        let key = self.key(kind, name)?;
        if kind != GENERATED && !self.entries.contains_key(&key) {
            self.admit(&key)?;
            self.load(&key, 0);
        }
        if let Some(error) = self.entries.get(&key)?.error.clone().filter(|_| older == 0) {
            self.report(error);
        }
        let entry = &self.entries[&key];
        let known = entry
            .versions
            .iter()
            .rev()
            .filter(|(since, _)| *since <= generation);
        known
            .into_iter()
            .nth(older as usize)
            .map(|(_, description)| (entry.number, description.clone()))
    }

    /// Takes an image that the game generated, and returns its number.
    pub fn upload(&mut self, name: &str, pixels: Pixels) -> Option<u32> {
        let key = self.key(GENERATED, name)?;
        if !is_well_formed(&pixels) {
            return None;
        }
        if !self.entries.contains_key(&key) {
            self.admit(&key)?;
        }
        let kept = self.keep(&key, 0, Vec::new(), Some(pixels));
        kept.map_err(|error| self.report(error))
            .ok()
            .map(|_| self.entries[&key].number)
    }

    /// Loads again whatever `changed` paths within the folder may affect. Returns the files of the
    /// assets that came out different, or `None` if nothing did and nothing broke or was mended.
    pub fn refresh(&mut self, changed: &[String]) -> Option<Vec<String>> {
        self.loader.reset();
        self.full = false;
        let affected = self.entries.iter().filter(|((kind, name), entry)| {
            let touched = changed
                .iter()
                .any(|path| is_affected(name, &entry.files, path));
            *kind != GENERATED && (touched || entry.error.is_some())
        });
        let affected: Vec<_> = affected
            .map(|(key, entry)| (key.clone(), entry.error.clone()))
            .collect();
        let mut reloaded = Vec::new();
        let mut errors_differ = false;
        for (key, error) in affected {
            let differs = self.load(&key, self.generation + 1);
            let entry = &self.entries[&key];
            errors_differ |= entry.error != error;
            if differs {
                reloaded.push(
                    entry
                        .files
                        .iter()
                        .find(|file| changed.contains(file))
                        .unwrap_or(&key.1)
                        .clone(),
                );
            }
        }
        reloaded.sort();
        reloaded.dedup();
        (errors_differ || !reloaded.is_empty()).then(|| {
            self.generation += 1;
            reloaded
        })
    }

    fn key(&mut self, kind: u32, name: &str) -> Option<(u32, String)> {
        if name.len() > MAX_NAME {
            self.report(AssetError::new(
                "assets",
                format!("a name may have at most {MAX_NAME} bytes"),
            ));
            return None;
        }
        Some((kind, name.to_owned()))
    }

    fn report(&mut self, error: AssetError) {
        if self.errors.len() < MAX_ERRORS && !self.errors.contains(&error) {
            self.errors.push(error);
        }
    }

    fn admit(&mut self, key: &(u32, String)) -> Option<()> {
        if self.entries.len() >= MAX_ENTRIES || self.full {
            let cause = format!(
                "a game may use {MAX_ENTRIES} assets, of {} MB together",
                MAX_BYTES >> 20
            );
            self.report(AssetError::new("assets", cause));
            return None;
        }
        // Number 0 is the placeholder's.
        self.entries.insert(
            key.clone(),
            Entry {
                number: self.entries.len() as u32 + 1,
                ..Entry::default()
            },
        );
        Some(())
    }

    /// Returns whether there is a new version. A failure leaves the last good one in place.
    fn load(&mut self, key: &(u32, String), generation: u64) -> bool {
        let (result, files) = self.loader.asset(key.0, &key.1);
        let result =
            result.and_then(|loaded| self.keep(key, generation, loaded.description, loaded.pixels));
        let Some(entry) = self.entries.get_mut(key) else {
            return false;
        };
        entry.files = files;
        entry.error = result.clone().err();
        result.unwrap_or(false)
    }

    fn keep(
        &mut self,
        key: &(u32, String),
        generation: u64,
        description: Vec<u8>,
        pixels: Option<Pixels>,
    ) -> Result<bool, AssetError> {
        let Some(entry) = self.entries.get_mut(key) else {
            return Ok(false);
        };
        let bytes = description.len() + pixels.as_ref().map_or(0, |pixels| pixels.rgba.len());
        if self.bytes - entry.bytes + bytes > MAX_BYTES {
            self.full = true;
            return Err(AssetError::new(
                &key.1,
                format!(
                    "the game's decoded assets would pass {} MB",
                    MAX_BYTES >> 20
                ),
            ));
        }
        self.bytes = self.bytes - std::mem::replace(&mut entry.bytes, bytes) + bytes;
        let hash = pixels.as_ref().map_or(0, |pixels| {
            xxh3_64_with_seed(&pixels.rgba, pixels.size[0].into())
        });
        let repainted = std::mem::replace(&mut entry.pixel_hash, hash) != hash;
        self.pictures.extend(
            pixels
                .filter(|_| repainted)
                .map(|pixels| (entry.number, pixels)),
        );
        let redescribed = entry
            .versions
            .last()
            .is_none_or(|(_, last)| **last != *description);
        if redescribed {
            while entry.versions.len() > 1
                && entry
                    .versions
                    .iter()
                    .map(|(_, old)| old.len())
                    .sum::<usize>()
                    > MAX_OUTDATED_BYTES
            {
                entry.versions.remove(0);
            }
            entry.versions.push((generation, description.into()));
        }
        Ok(repainted || redescribed)
    }
}

/// A game's assets as of one [generation](AssetStore::generation), which is how an instance sees them.
#[derive(Clone)]
pub struct GameAssets {
    store: Rc<RefCell<AssetStore>>,
    generation: u64,
}

impl GameAssets {
    pub fn new(store: Rc<RefCell<AssetStore>>, generation: u64) -> Self {
        Self { store, generation }
    }

    /// See [`AssetStore::get`].
    pub fn get(&self, kind: u32, name: &str, older: u32) -> Option<(u32, Arc<[u8]>)> {
        self.store
            .borrow_mut()
            .get(kind, name, self.generation, older)
    }

    /// See [`AssetStore::upload`].
    pub fn upload(&self, name: &str, pixels: Pixels) -> Option<u32> {
        self.store.borrow_mut().upload(name, pixels)
    }
}

/// Whether the size is within the limit and the pixels match it.
pub fn is_well_formed(pixels: &Pixels) -> bool {
    let [width, height] = pixels.size;
    width.max(height) <= MAX_IMAGE_SIDE && pixels.rgba.len() == (width * height * 4) as usize
}
