//! The decoded chunks of long recordings, which are kept only while a voice is near them.

use crate::recording::{CHUNK_FRAMES, Channels, split_samples};
use crate::sound::{Content, Sound};
use std::sync::Arc;

/// One of a sound's [streamed chunks](Sound::streamed_chunks).
#[derive(Clone, Debug)]
pub struct ChunkId {
    pub sound: Arc<Sound>,
    pub number: usize,
}

impl PartialEq for ChunkId {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.sound, &other.sound) && self.number == other.number
    }
}

#[derive(Default)]
pub struct Chunks(Vec<(ChunkId, Channels)>);

impl Chunks {
    pub fn get(&self, sound: &Arc<Sound>, number: usize) -> Option<&Channels> {
        let found = self
            .0
            .iter()
            .find(|(id, _)| id.number == number && Arc::ptr_eq(&id.sound, sound));
        found.map(|(_, channels)| channels)
    }

    /// Takes untrusted bytes.
    pub fn insert(&mut self, id: ChunkId, bytes: &[u8]) {
        if let Content::Recording(recording) = &id.sound.0
            && bytes.len() <= 2 * CHUNK_FRAMES * recording.head.len()
            && self.get(&id.sound, id.number).is_none()
        {
            let channels = split_samples(bytes, recording.head.len());
            self.0.push((id, channels));
        }
    }

    /// Drops all but the `needed`, and returns those of them that it lacks.
    pub fn keep_only(&mut self, mut needed: Vec<ChunkId>) -> Vec<ChunkId> {
        self.0.retain(|(id, _)| needed.contains(id));
        needed.retain(|id| self.get(&id.sound, id.number).is_none());
        needed
    }
}
