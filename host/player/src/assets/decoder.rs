//! Decodes a game's sounds for a [`SoundBank`](super::SoundBank), on request and ahead of need.

use super::sounds::{Decoded, MAX_NAMES, SoundRequest, weight};
use super::{Loader, is_affected};
use jamjack_assets::AssetError;
use jamjack_sound::Sound;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::Sender;

/// Sounds are decoded before they are asked for until they [weigh](weight) this much.
const PRELOADED_BYTES: usize = 96 << 20;

/// A sound that the bank has been sent.
struct Sent {
    files: Vec<String>,
    /// Its weight, or why there is none.
    outcome: Result<usize, AssetError>,
    asked_for: bool,
}

pub struct SoundDecoder {
    loader: Box<dyn Loader>,
    outbox: Sender<Decoded>,
    sent: HashMap<String, Sent>,
    /// The names that are yet to be preloaded.
    ahead: Vec<String>,
    /// Whether any sound is streamed, so that the loader has to stay ready.
    has_streams: bool,
}

impl SoundDecoder {
    pub fn new(mut loader: Box<dyn Loader>, outbox: Sender<Decoded>, preload: bool) -> Self {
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
            sent: HashMap::new(),
            has_streams: false,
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
            SoundRequest::Chunk { name, number } => {
                _ = self.outbox.send(Decoded::Chunk(
                    self.loader.chunk(&name, number).map(Into::into),
                ))
            }
            SoundRequest::Forget(name) => _ = self.sent.remove(&name),
        }
    }

    /// Decodes one sound that has not been asked for. Returns false if there is nothing more to do.
    pub fn preload(&mut self) -> bool {
        let Some(name) = self.ahead.pop().filter(|_| self.bytes() < PRELOADED_BYTES) else {
            if !self.has_streams {
                self.loader.reset();
            }
            return false;
        };
        // A broken file that the game never plays is not worth a message.
        if !self.sent.contains_key(&name)
            && let sound @ Ok(_) = self.decode(&name, false)
        {
            _ = self.outbox.send(Decoded::Sound {
                name,
                sound,
                reloaded: None,
            });
        }
        true
    }

    fn bytes(&self) -> usize {
        self.sent
            .values()
            .filter_map(|sent| sent.outcome.as_ref().ok())
            .sum()
    }

    fn decode(&mut self, name: &str, asked_for: bool) -> Result<Arc<Sound>, AssetError> {
        let (sound, files) = self.loader.sound(name);
        self.has_streams |= sound
            .as_ref()
            .is_ok_and(|sound| !sound.streamed_chunks().is_empty());
        let outcome = sound.as_ref().map(weight).map_err(Clone::clone);
        self.sent.insert(
            name.into(),
            Sent {
                files,
                outcome,
                asked_for,
            },
        );
        sound.map(Arc::new)
    }

    fn deliver(&mut self, name: String, reloaded: Option<String>) {
        let sound = match self.sent.get_mut(&name) {
            Some(sent) if reloaded.is_none() => {
                sent.asked_for = true;
                // One that was decoded ahead of need is on its way.
                let Err(error) = &sent.outcome else { return };
                Err(error.clone())
            }
            _ => self.decode(&name, true),
        };
        _ = self.outbox.send(Decoded::Sound {
            name,
            sound,
            reloaded,
        });
    }

    fn refresh(&mut self, paths: &[String]) {
        self.loader.reset();
        let affected = self.sent.iter().filter_map(|(name, sent)| {
            let path = paths
                .iter()
                .find(|path| is_affected(name, &sent.files, path));
            // Each change clears the window's messages, so what is still broken is said again.
            let still_broken = sent.asked_for && sent.outcome.is_err();
            Some((name.clone(), path.or(still_broken.then_some(name))?.clone()))
        });
        for (name, path) in affected.collect::<Vec<_>>() {
            self.deliver(name, Some(path));
        }
    }
}
