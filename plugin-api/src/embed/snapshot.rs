//! How a whole snapshot is put together: a version byte, the length of the SDK's part as four
//! little-endian bytes, that part, then the game's. Each part is in `jamjack-state`'s format.

use crate::tick::Watched;
use crate::{Random, Tick, input, sound};
use jamjack_state::Value;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;

const VERSION: u8 = 1;
/// In the list that a restore gives, starts the path of a field that the game no longer has.
pub const DROPPED: &str = "-";

/// The SDK's part and the game's, or `None` if this is no snapshot of this version.
pub fn split(whole: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, parts) = whole.strip_prefix(&[VERSION])?.split_first_chunk()?;
    parts.split_at_checked(u32::from_le_bytes(*length) as usize)
}

/// The reverse of [`split`].
pub fn join(sdk: &[u8], game: &[u8], whole: &mut Vec<u8>) {
    whole.clear();
    for part in [&[VERSION], &(sdk.len() as u32).to_le_bytes()[..], sdk, game] {
        whole.extend_from_slice(part);
    }
}

/// The copy of the game's saves that a whole snapshot holds, if this SDK can read it.
pub fn saves(whole: &[u8]) -> Option<BTreeMap<String, Vec<u8>>> {
    let (sdk, _) = split(whole)?;
    // As a tree, since a reader for all of `Carried` would be a large part of a page's download.
    let carried = Value::parse(sdk).ok()?;
    let Value::Map(saves) = carried.field("saves")? else {
        return None;
    };
    let mut copy = BTreeMap::new();
    for save in saves {
        let (Value::Str(name), Value::Bytes(bytes)) = save else {
            return None;
        };
        copy.insert(name.clone(), bytes.clone());
    }
    Some(copy)
}

/// The hash that replays and `jamjack run` give for a fingerprint.
pub fn hash(fingerprint: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(fingerprint)
}

/// All that a [`Tick`] carries from one tick to the next.
#[derive(Serialize, Deserialize)]
pub(super) struct Carried {
    count: u64,
    rng: Random,
    input: input::Memory,
    sound: sound::Declared,
    watched: Vec<Watched>,
    saves: BTreeMap<String, ByteBuf>,
}

impl Carried {
    pub fn of(tick: &Tick) -> Self {
        let saves = tick
            .saves
            .stored
            .iter()
            .map(|(name, bytes)| (name.clone(), bytes.clone().into()));
        Self {
            count: tick.count,
            rng: tick.rng.clone(),
            input: tick.input.memory(),
            sound: tick.sound.declared.clone(),
            watched: tick.watched.clone(),
            saves: saves.collect(),
        }
    }

    pub fn put_into(self, tick: &mut Tick) {
        tick.count = self.count;
        tick.rng = self.rng;
        tick.input.recall(self.input);
        tick.sound.declared = self.sound;
        tick.watched = self.watched;
        tick.saves.stored = self
            .saves
            .into_iter()
            .map(|(name, bytes)| (name, bytes.into_vec()))
            .collect();
    }
}
