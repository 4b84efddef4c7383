//! Decodes a game's sounds for a [`SoundBank`](super::SoundBank), on request and ahead of need.

use super::sounds::{DecodedSound, MAX_NAMES, SoundRequest};
use super::{Loader, is_affected};
use jamjack_assets::AssetError;
use jamjack_sound::Sound;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::Sender;

const MAX_BYTES: usize = 768 << 20;
/// Sounds are decoded before they are asked for until they take this much.
const PRELOADED_BYTES: usize = 96 << 20;

struct Cached {
    files: Vec<String>,
    sound: Result<Arc<Sound>, AssetError>,
    asked_for: bool,
}

pub struct SoundDecoder {
    loader: Box<dyn Loader>,
    outbox: Sender<DecodedSound>,
    cache: HashMap<String, Cached>,
    /// The names that are yet to be preloaded.
    ahead: Vec<String>,
}

impl SoundDecoder {
    pub fn new(mut loader: Box<dyn Loader>, outbox: Sender<DecodedSound>, preload: bool) -> Self {
        let files = if preload {
            loader.sound_files()
        } else {
            Vec::new()
        };
        // The shortest name of each is what games tend to call it.
        let names = files
            .iter()
            .take(MAX_NAMES / 2)
            .filter_map(|(_, stem)| stem.rsplit('/').next());
        Self {
            ahead: names.map(String::from).collect(),
            loader,
            outbox,
            cache: HashMap::new(),
        }
    }

    /// Takes the game's files from `loader` from now on.
    pub fn set_loader(&mut self, loader: Box<dyn Loader>) {
        self.loader = loader;
    }

    pub fn handle(&mut self, request: SoundRequest) {
        match request {
            SoundRequest::Load(name) => self.deliver(name, None),
            SoundRequest::Changed(paths) => self.refresh(&paths),
        }
    }

    /// Decodes one sound that has not been asked for. Returns false if there is nothing more to do.
    pub fn preload(&mut self) -> bool {
        let Some(name) = self.ahead.pop().filter(|_| self.bytes() < PRELOADED_BYTES) else {
            self.loader.reset();
            return false;
        };
        // A broken file that the game never plays is not worth a message.
        if !self.cache.contains_key(&name)
            && let sound @ Ok(_) = self.decode(&name, false)
        {
            _ = self.outbox.send(DecodedSound {
                name,
                sound,
                reloaded: None,
            });
        }
        true
    }

    fn bytes(&self) -> usize {
        self.cache
            .values()
            .filter_map(|cached| cached.sound.as_ref().ok())
            .map(|sound| sound.memory())
            .sum()
    }

    fn decode(&mut self, name: &str, asked_for: bool) -> Result<Arc<Sound>, AssetError> {
        let (sound, files) = self.loader.sound(name);
        self.cache.remove(name);
        let sound = sound.and_then(|sound| match self.bytes() + sound.memory() {
            ..=MAX_BYTES => Ok(Arc::new(sound)),
            _ => Err(AssetError::new(
                name,
                format!(
                    "the game's decoded sounds would pass {} MB",
                    MAX_BYTES >> 20
                ),
            )),
        });
        self.cache.insert(
            name.into(),
            Cached {
                files,
                sound: sound.clone(),
                asked_for,
            },
        );
        sound
    }

    fn deliver(&mut self, name: String, reloaded: Option<String>) {
        let sound = match self.cache.get_mut(&name) {
            Some(cached) if reloaded.is_none() => {
                cached.asked_for = true;
                cached.sound.clone()
            }
            _ => self.decode(&name, true),
        };
        _ = self.outbox.send(DecodedSound {
            name,
            sound,
            reloaded,
        });
    }

    fn refresh(&mut self, paths: &[String]) {
        self.loader.reset();
        let affected = self.cache.iter().filter_map(|(name, cached)| {
            let path = paths
                .iter()
                .find(|path| is_affected(name, &cached.files, path));
            // Each change clears the window's messages, so what is still broken is said again.
            let still_broken = cached.asked_for && cached.sound.is_err();
            Some((name.clone(), path.or(still_broken.then_some(name))?.clone()))
        });
        for (name, path) in affected.collect::<Vec<_>>() {
            self.deliver(name, Some(path));
        }
    }
}
