//! A game's sounds, which a [`SoundDecoder`] makes elsewhere so that a tick never waits for one.

use super::{Loader, SoundDecoder};
use crate::task::Cancel;
use jamjack_abi::command::MAX_NAME;
use jamjack_assets::AssetError;
use jamjack_sound::Sound;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::channel;
use std::sync::mpsc::{Receiver, Sender};

pub(super) const MAX_NAMES: usize = 4096;

#[derive(Serialize, Deserialize)]
pub enum SoundRequest {
    Load(String),
    /// These paths within the asset folder have changed.
    Changed(Vec<String>),
}

pub struct DecodedSound {
    pub name: String,
    pub sound: Result<Arc<Sound>, AssetError>,
    /// The file whose change this follows from.
    pub reloaded: Option<String>,
}

/// What has happened to the sounds.
pub enum SoundEvent {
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
    requests: Sender<SoundRequest>,
    decoded: Receiver<DecodedSound>,
    events: Vec<SoundEvent>,
    cancel: Cancel,
    /// Has the decoder handle the requests so far, if it has no thread of its own.
    pump: Option<Box<dyn FnMut()>>,
}

impl SoundBank {
    /// Takes its ends of the line to a decoder. It sets `cancel` when it is dropped.
    pub fn new(
        requests: Sender<SoundRequest>,
        decoded: Receiver<DecodedSound>,
        cancel: Cancel,
    ) -> Self {
        Self {
            slots: HashMap::new(),
            requests,
            decoded,
            events: Vec::new(),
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
        match self.slots.get(name) {
            Some(Slot::Ready(sound)) => return Some(sound.clone()),
            None if self.slots.len() < MAX_NAMES && name.len() <= MAX_NAME => {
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

    /// Says that these paths within the folder have changed.
    pub fn refresh(&self, changed: Vec<String>) {
        _ = self.requests.send(SoundRequest::Changed(changed));
    }

    /// Takes in what has been decoded.
    pub fn poll(&mut self) -> Vec<SoundEvent> {
        while let Ok(decoded) = self.decoded.try_recv() {
            self.accept(decoded);
        }
        std::mem::take(&mut self.events)
    }

    fn accept(
        &mut self,
        DecodedSound {
            name,
            sound,
            reloaded,
        }: DecodedSound,
    ) {
        match sound {
            Ok(sound) => {
                self.slots.insert(name, Slot::Ready(sound));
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
