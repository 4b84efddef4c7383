//! A game's sounds, decoded in the background so that a tick never waits for one.

use super::{Loader, is_affected};
use crate::supervisor::Cancel;
use jamjack_abi::command::MAX_NAME;
use jamjack_assets::AssetError;
use jamjack_sound::Sound;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

const MAX_NAMES: usize = 4096;
const MAX_BYTES: usize = 768 << 20;
/// Sounds are decoded before they are asked for until they take this much.
const PRELOADED_BYTES: usize = 96 << 20;

enum Order {
    Load(String),
    Changed(Vec<String>),
}

struct Delivery {
    name: String,
    sound: Result<Arc<Sound>, AssetError>,
    /// The file whose change this follows from.
    reloaded: Option<String>,
}

/// What has happened to the sounds.
pub enum SoundNews {
    Broken(AssetError),
    Reloaded(String),
}

enum Slot {
    Awaited,
    Ready(Arc<Sound>),
    Broken,
}

pub struct SoundBank {
    slots: HashMap<String, Slot>,
    orders: Sender<Order>,
    deliveries: Receiver<Delivery>,
    news: Vec<SoundNews>,
    cancel: Cancel,
}

impl SoundBank {
    /// With `preload`, the folder's sounds are decoded ahead of need.
    pub fn new(folder: &Path, preload: bool) -> Self {
        let ((orders, inbox), (outbox, deliveries), cancel) =
            (channel(), channel(), Cancel::default());
        let mut decoder = Decoder {
            loader: Loader::new(folder, cancel.clone()),
            outbox,
            decoded: HashMap::new(),
        };
        std::thread::spawn(move || decoder.work(&inbox, preload));
        Self {
            slots: HashMap::new(),
            orders,
            deliveries,
            news: Vec::new(),
            cancel,
        }
    }

    /// Whether the sound has been asked for and has neither arrived nor failed.
    pub fn is_awaited(&self, name: &str) -> bool {
        matches!(self.slots.get(name), Some(Slot::Awaited))
    }

    /// The sound, if it is ready. If it is not, it is ordered.
    pub fn get(&mut self, name: &str) -> Option<Arc<Sound>> {
        match self.slots.get(name) {
            Some(Slot::Ready(sound)) => return Some(sound.clone()),
            None if self.slots.len() < MAX_NAMES && name.len() <= MAX_NAME => {
                self.slots.insert(name.into(), Slot::Awaited);
                _ = self.orders.send(Order::Load(name.into()));
            }
            _ => {}
        }
        None
    }

    /// As [`get`](Self::get), but waits for it.
    pub fn wait_for(&mut self, name: &str) -> Option<Arc<Sound>> {
        self.get(name);
        while self.is_awaited(name) {
            let delivery = self.deliveries.recv().ok()?;
            self.accept(delivery);
        }
        self.get(name)
    }

    /// Says that these paths within the folder have changed.
    pub fn refresh(&self, changed: Vec<String>) {
        _ = self.orders.send(Order::Changed(changed));
    }

    /// Takes in what has been decoded.
    pub fn poll(&mut self) -> Vec<SoundNews> {
        while let Ok(delivery) = self.deliveries.try_recv() {
            self.accept(delivery);
        }
        std::mem::take(&mut self.news)
    }

    fn accept(
        &mut self,
        Delivery {
            name,
            sound,
            reloaded,
        }: Delivery,
    ) {
        match sound {
            Ok(sound) => {
                self.slots.insert(name, Slot::Ready(sound));
                self.news.extend(reloaded.map(SoundNews::Reloaded));
            }
            Err(error) => {
                // A file that breaks keeps its last good version.
                if self.is_awaited(&name) {
                    self.slots.insert(name, Slot::Broken);
                }
                self.news.push(SoundNews::Broken(error));
            }
        }
    }
}

impl Drop for SoundBank {
    fn drop(&mut self) {
        self.cancel.set();
    }
}

struct Decoded {
    files: Vec<String>,
    sound: Result<Arc<Sound>, AssetError>,
    asked_for: bool,
}

/// The background thread's side.
struct Decoder {
    loader: Loader,
    outbox: Sender<Delivery>,
    decoded: HashMap<String, Decoded>,
}

impl Decoder {
    fn work(&mut self, orders: &Receiver<Order>, preload: bool) {
        let mut ahead = if preload {
            self.likely_names()
        } else {
            Vec::new()
        };
        loop {
            let order = match orders.try_recv() {
                Ok(order) => order,
                Err(TryRecvError::Disconnected) => return,
                Err(TryRecvError::Empty) => {
                    if let Some(name) = ahead.pop().filter(|_| self.bytes() < PRELOADED_BYTES) {
                        self.preload(name);
                        continue;
                    }
                    // There is seldom more to decode, so the process need not stay.
                    self.loader.rest();
                    let Ok(order) = orders.recv() else { return };
                    order
                }
            };
            match order {
                Order::Load(name) => self.deliver(name, None),
                Order::Changed(paths) => self.refresh(&paths),
            }
        }
    }

    /// The shortest name of each sound in the folder, which is what games tend to call it.
    fn likely_names(&mut self) -> Vec<String> {
        let files = self.loader.sound_files();
        files
            .iter()
            .take(MAX_NAMES / 2)
            .filter_map(|(_, stem)| stem.rsplit('/').next())
            .map(String::from)
            .collect()
    }

    fn bytes(&self) -> usize {
        self.decoded
            .values()
            .filter_map(|decoded| decoded.sound.as_ref().ok())
            .map(|sound| sound.memory())
            .sum()
    }

    fn decode(&mut self, name: &str, asked_for: bool) -> Result<Arc<Sound>, AssetError> {
        let (sound, files) = self.loader.sound(name);
        self.decoded.remove(name);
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
        self.decoded.insert(
            name.into(),
            Decoded {
                files,
                sound: sound.clone(),
                asked_for,
            },
        );
        sound
    }

    /// A broken file that the game never plays is not worth a message.
    fn preload(&mut self, name: String) {
        if !self.decoded.contains_key(&name)
            && let sound @ Ok(_) = self.decode(&name, false)
        {
            _ = self.outbox.send(Delivery {
                name,
                sound,
                reloaded: None,
            });
        }
    }

    fn deliver(&mut self, name: String, reloaded: Option<String>) {
        let sound = match self.decoded.get_mut(&name) {
            Some(decoded) if reloaded.is_none() => {
                decoded.asked_for = true;
                decoded.sound.clone()
            }
            _ => self.decode(&name, true),
        };
        _ = self.outbox.send(Delivery {
            name,
            sound,
            reloaded,
        });
    }

    fn refresh(&mut self, paths: &[String]) {
        self.loader.rest();
        let affected = self.decoded.iter().filter_map(|(name, decoded)| {
            let path = paths
                .iter()
                .find(|path| is_affected(name, &decoded.files, path));
            // Each change clears the window's messages, so what is still broken is said again.
            let still_broken = decoded.asked_for && decoded.sound.is_err();
            Some((name.clone(), path.or(still_broken.then_some(name))?.clone()))
        });
        for (name, path) in affected.collect::<Vec<_>>() {
            self.deliver(name, Some(path));
        }
    }
}
