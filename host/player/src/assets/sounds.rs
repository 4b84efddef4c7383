//! A game's sounds, which a [`SoundDecoder`] makes elsewhere so that a tick never waits for one.

use super::{Loader, SoundDecoder};
use crate::task::Cancel;
use jamjack_abi::command::MAX_NAME;
use jamjack_assets::AssetError;
use jamjack_sound::{ChunkId, Sound};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::channel;
use std::sync::mpsc::{Receiver, Sender};

pub(super) const MAX_NAMES: usize = 4096;
/// Past this [weight], the sounds that have gone longest unheard are dropped, to be decoded again if need be.
const KEPT_BYTES: usize = 128 << 20;

/// A streamed sound takes little, but weighs enough that the starts of many do not add up.
pub(super) fn weight(sound: &Sound) -> usize {
    if sound.streamed_chunks().is_empty() {
        sound.memory()
    } else {
        1 << 20
    }
}

#[derive(Serialize, Deserialize)]
pub enum SoundRequest {
    Load(String),
    /// These paths within the asset folder have changed.
    Changed(Vec<String>),
    Chunk {
        name: String,
        number: usize,
    },
    /// The bank has dropped this sound.
    Forget(String),
}

/// `S` stands for a sound.
#[derive(Serialize, Deserialize)]
pub enum Decoded<S = Arc<Sound>> {
    Sound {
        name: String,
        sound: Result<S, AssetError>,
        /// The file whose change this follows from.
        reloaded: Option<String>,
    },
    /// Answers the earliest request for a chunk that has not been answered.
    Chunk(Result<ByteBuf, AssetError>),
}

impl<S> Decoded<S> {
    /// Converts the sound, if there is one. `convert` also gets its name.
    pub fn and_then<T>(self, convert: impl FnOnce(&str, S) -> Result<T, AssetError>) -> Decoded<T> {
        match self {
            Self::Sound {
                name,
                sound,
                reloaded,
            } => Decoded::Sound {
                sound: sound.and_then(|sound| convert(&name, sound)),
                name,
                reloaded,
            },
            Self::Chunk(samples) => Decoded::Chunk(samples),
        }
    }
}

/// What has happened to the sounds.
pub enum SoundEvent {
    Broken(AssetError),
    Reloaded(String),
}

enum Slot {
    Awaited,
    /// With the count of uses as of its last.
    Ready(Arc<Sound>, u64),
    Broken,
}

pub struct SoundBank {
    slots: HashMap<String, Slot>,
    requests: Sender<SoundRequest>,
    decoded: Receiver<Decoded>,
    events: Vec<SoundEvent>,
    uses: u64,
    awaited_chunks: VecDeque<ChunkId>,
    chunks: Vec<(ChunkId, ByteBuf)>,
    /// The last reason that a chunk did not come, which is said only once.
    chunk_error: Option<AssetError>,
    cancel: Cancel,
    /// Has the decoder handle the requests so far, if it has no thread of its own.
    pump: Option<Box<dyn FnMut()>>,
}

impl SoundBank {
    /// Takes its ends of the line to a decoder. It sets `cancel` when it is dropped.
    pub fn new(requests: Sender<SoundRequest>, decoded: Receiver<Decoded>, cancel: Cancel) -> Self {
        Self {
            slots: HashMap::new(),
            requests,
            decoded,
            events: Vec::new(),
            uses: 0,
            awaited_chunks: VecDeque::new(),
            chunks: Vec::new(),
            chunk_error: None,
            cancel,
            pump: None,
        }
    }

    /// Decodes each sound at once, on this thread, when it is first asked for.
    pub fn inline(loader: Box<dyn Loader>) -> Self {
        let (requests, inbox) = channel();
        let (outbox, decoded) = channel();
        let mut decoder = SoundDecoder::new(loader, outbox, false);
        let mut bank = Self::new(requests, decoded, Cancel::default());
        bank.pump = Some(Box::new(move || {
            inbox.try_iter().for_each(|request| decoder.handle(request))
        }));
        bank
    }

    /// Whether the sound has been asked for and has neither arrived nor failed.
    pub fn is_awaited(&self, name: &str) -> bool {
        matches!(self.slots.get(name), Some(Slot::Awaited))
    }

    /// The sound, if it is ready. If it is not, it is asked for.
    pub fn get(&mut self, name: &str) -> Option<Arc<Sound>> {
        self.uses += 1;
        let has_room = self.slots.len() < MAX_NAMES;
        match self.slots.get_mut(name) {
            Some(Slot::Ready(sound, used)) => {
                *used = self.uses;
                return Some(sound.clone());
            }
            None if has_room && name.len() <= MAX_NAME => {
                self.slots.insert(name.into(), Slot::Awaited);
                _ = self.requests.send(SoundRequest::Load(name.into()));
            }
            _ => {}
        }
        None
    }

    /// As [`get`](Self::get), but waits for it.
    pub fn wait_for(&mut self, name: &str) -> Option<Arc<Sound>> {
        self.get(name);
        self.pump.iter_mut().for_each(|pump| pump());
        while self.is_awaited(name) {
            let decoded = self.decoded.recv().ok()?;
            self.accept(decoded);
        }
        self.get(name)
    }

    /// Asks for a chunk of one of its sounds, unless that is on its way.
    pub fn fetch(&mut self, chunk: ChunkId) {
        let is_its =
            |slot: &Slot| matches!(slot, Slot::Ready(sound, _) if Arc::ptr_eq(sound, &chunk.sound));
        if !self.awaited_chunks.contains(&chunk)
            && let Some((name, _)) = self.slots.iter().find(|(_, slot)| is_its(slot))
        {
            _ = self.requests.send(SoundRequest::Chunk {
                name: name.clone(),
                number: chunk.number,
            });
            self.awaited_chunks.push_back(chunk);
        }
    }

    pub fn wait_for_chunks(&mut self) {
        self.pump.iter_mut().for_each(|pump| pump());
        while !self.awaited_chunks.is_empty()
            && let Ok(decoded) = self.decoded.recv()
        {
            self.accept(decoded);
        }
    }

    /// Those that have come. One that could not be decoded is empty.
    pub fn take_chunks(&mut self) -> Vec<(ChunkId, ByteBuf)> {
        std::mem::take(&mut self.chunks)
    }

    /// Says that these paths within the folder have changed.
    pub fn refresh(&self, changed: Vec<String>) {
        _ = self.requests.send(SoundRequest::Changed(changed));
    }

    /// Takes in what has been decoded.
    pub fn poll(&mut self) -> Vec<SoundEvent> {
        self.pump.iter_mut().for_each(|pump| pump());
        while let Ok(decoded) = self.decoded.try_recv() {
            self.accept(decoded);
        }
        std::mem::take(&mut self.events)
    }

    fn accept(&mut self, decoded: Decoded) {
        match decoded {
            Decoded::Sound {
                name,
                sound,
                reloaded,
            } => self.accept_sound(name, sound, reloaded),
            Decoded::Chunk(samples) => {
                if let Err(error) = &samples
                    && self.chunk_error.replace(error.clone()).as_ref() != Some(error)
                {
                    self.events.push(SoundEvent::Broken(error.clone()));
                }
                self.chunks.extend(
                    self.awaited_chunks
                        .pop_front()
                        .zip(Some(samples.unwrap_or_default())),
                );
            }
        }
    }

    fn make_room(&mut self) {
        loop {
            let ready = self.slots.iter().filter_map(|(name, slot)| match slot {
                Slot::Ready(sound, used) => Some((name, weight(sound), *used)),
                Slot::Awaited | Slot::Broken => None,
            });
            let is_full = ready.clone().map(|(_, weight, _)| weight).sum::<usize>() > KEPT_BYTES;
            let Some((oldest, ..)) = ready.min_by_key(|&(.., used)| used).filter(|_| is_full)
            else {
                return;
            };
            let oldest = oldest.clone();
            self.slots.remove(&oldest);
            _ = self.requests.send(SoundRequest::Forget(oldest));
        }
    }

    fn accept_sound(
        &mut self,
        name: String,
        sound: Result<Arc<Sound>, AssetError>,
        reloaded: Option<String>,
    ) {
        match sound {
            Ok(sound) => {
                self.slots.insert(name, Slot::Ready(sound, self.uses));
                self.make_room();
                self.events.extend(reloaded.map(SoundEvent::Reloaded));
            }
            Err(error) => {
                // A file that breaks keeps its last good version.
                if self.is_awaited(&name) {
                    self.slots.insert(name, Slot::Broken);
                }
                self.events.push(SoundEvent::Broken(error));
            }
        }
    }
}

impl Drop for SoundBank {
    fn drop(&mut self) {
        self.cancel.set();
    }
}
