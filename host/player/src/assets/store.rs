//! Every version of the assets that a game has asked for, so that past ticks can be run again.

use super::residency::Residency;
use super::{Loader, is_affected};
use jamjack_abi::assets::{MAX_IMAGE_SIDE, kind};
use jamjack_abi::command::MAX_NAME;
use jamjack_abi::text::Languages;
use jamjack_assets::shader::CompiledShader;
use jamjack_assets::{AssetError, Pixels};
use jamjack_render::{Patch, Uploads};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

const MAX_ENTRIES: usize = 50_000;
/// What descriptions and pixels may take together. The largest atlas holds 256 MB.
const MAX_BYTES: usize = 384 << 20;
/// Past this, the images that have gone longest undrawn are dropped, and are loaded again when a frame draws them.
const KEPT_BYTES: usize = 256 << 20;
/// What may be decoded between two frames, however much of it is dropped again.
const MAX_BYTES_PER_FRAME: u64 = 4 << 30;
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
    /// Those of its description, and of its pixels unless they have been dropped.
    bytes: usize,
    size: [u32; 2],
    files: Vec<String>,
    error: Option<AssetError>,
}

pub struct AssetStore {
    loader: Box<dyn Loader>,
    entries: HashMap<(u32, String), Entry>,
    generation: u64,
    /// The player's languages, best first, with commas between them.
    language: String,
    bytes: usize,
    /// Whether an asset has been refused for lack of room, after which no more are decoded in vain.
    full: bool,
    bytes_this_frame: u64,
    residency: Residency<(u32, String)>,
    uploads: Uploads,
    errors: Vec<AssetError>,
}

impl AssetStore {
    pub fn new(loader: Box<dyn Loader>) -> Self {
        Self {
            loader,
            entries: HashMap::new(),
            generation: 0,
            bytes: 0,
            language: String::new(),
            full: false,
            bytes_this_frame: 0,
            residency: Residency::default(),
            uploads: Uploads::default(),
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

    /// Returns whether that makes a new generation, as it does once a game has asked for its language.
    pub fn set_language(&mut self, wanted: String) -> bool {
        self.language = wanted;
        let key = (kind::LANGUAGES, String::new());
        let differs = self.entries.contains_key(&key) && self.load(&key, self.generation + 1);
        self.generation += u64::from(differs);
        differs
    }

    /// As of `generation`, if the game has asked for them.
    pub fn languages(&self, generation: u64) -> Option<Languages> {
        let versions = &self
            .entries
            .get(&(kind::LANGUAGES, String::new()))?
            .versions;
        postcard::from_bytes(&versions.iter().rfind(|(since, _)| *since <= generation)?.1).ok()
    }

    pub fn loader(&self) -> &dyn Loader {
        &*self.loader
    }

    /// The files that the assets were made from.
    pub fn files(&self) -> impl Iterator<Item = &String> {
        self.entries.values().flat_map(|entry| &entry.files)
    }

    /// The pixels and the shaders that are new since the last call.
    pub fn take_uploads(&mut self) -> Uploads {
        std::mem::take(&mut self.uploads)
    }

    /// Paints on an image that the game generated. `rect` is its left, top, width and height there.
    pub fn patch(&mut self, name: &str, rect: [u32; 4], rgba: &[u8]) {
        let Some(entry) = self.entries.get_mut(&(GENERATED, name.into())) else {
            return;
        };
        let [left, top, width, height] = rect;
        let fits =
            |start: u32, length: u32, side: u32| length > 0 && start.saturating_add(length) <= side;
        if fits(left, width, entry.size[0])
            && fits(top, height, entry.size[1])
            && rgba.len() == (4 * width * height) as usize
        {
            entry.pixel_hash = 0;
            let pixels = Pixels {
                size: [width, height],
                rgba: rgba.into(),
            };
            self.uploads.patch(Patch {
                image: entry.number,
                image_size: entry.size,
                corner: [left, top],
                pixels,
            });
        }
    }

    /// Loads again any image of a frame that has been dropped. `drawn` gives them all, and is seldom called.
    pub fn end_frame(&mut self, drawn: &dyn Fn() -> Vec<u32>) {
        self.bytes_this_frame = 0;
        for (key, bytes) in self.residency.note_frame(drawn) {
            self.make_room(bytes);
            if self.bytes + bytes > MAX_BYTES {
                self.report(AssetError::new(
                    &key.1,
                    format!("the images of one frame would pass {} MB", MAX_BYTES >> 20),
                ));
                break;
            }
            self.load(&key, self.generation);
        }
        self.residency.end_frame();
    }

    fn make_room(&mut self, bytes: usize) {
        while self.bytes + bytes > KEPT_BYTES
            && let Some((key, freed)) = self.residency.evict()
            && let Some(entry) = self.entries.get_mut(&key)
        {
            entry.bytes -= freed;
            entry.pixel_hash = 0;
            self.bytes -= freed;
            self.uploads.put(entry.number, None);
        }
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
        // There is no end to the paragraphs that a game may shape, so it keeps those that it is using.
        if kind == kind::SHAPED {
            let shaped = self
                .loader
                .asset(kind, name)
                .0
                .map_err(|error| self.report(error));
            return Some((0, shaped.ok()?.description.into()));
        }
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
            *kind != GENERATED && (touched || entry.error.is_some() || *kind == kind::LANGUAGES)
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
            reloaded.retain(|name| !name.is_empty());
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
        if self.entries.len() >= MAX_ENTRIES
            || self.full
            || self.bytes_this_frame > MAX_BYTES_PER_FRAME
        {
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
        let name = if key.0 == kind::LANGUAGES {
            &self.language
        } else {
            &key.1
        };
        let (result, files) = self.loader.asset(key.0, name);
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
        let pixel_bytes = pixels.as_ref().map_or(0, |pixels| pixels.rgba.len());
        let bytes = description.len() + pixel_bytes;
        self.make_room(bytes.saturating_sub(self.entries.get(key).map_or(0, |entry| entry.bytes)));
        let Some(entry) = self.entries.get_mut(key) else {
            return Ok(false);
        };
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
        if let Some(pixels) = pixels.filter(|_| repainted) {
            entry.size = pixels.size;
            self.uploads.put(entry.number, Some(pixels));
            if key.0 != GENERATED {
                self.bytes_this_frame += pixel_bytes as u64;
                self.residency.add(entry.number, key.clone(), pixel_bytes);
            }
        }
        let redescribed = entry
            .versions
            .last()
            .is_none_or(|(_, last)| **last != *description);
        if redescribed {
            if key.0 == kind::SHADER
                && let Ok(CompiledShader { program, .. }) = postcard::from_bytes(&description)
            {
                self.uploads.shaders.push((entry.number, program));
            }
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
