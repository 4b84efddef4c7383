//! Which handle names which place in a pool.

use super::handle::Key;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;

/// A slot that reaches this generation is never used again, so generations cannot wrap.
const RETIRED: u32 = u32::MAX;
/// Where generations start when the old ones are unknown: over a year of reuse on every tick.
const AFTER_LOSS: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Slot {
    generation: u32,
    /// Its place in `keys`, which is past the live ones if it is free.
    index: u32,
}

impl Slot {
    const RETIRED: Self = Self {
        generation: RETIRED,
        index: u32::MAX,
    };
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct HandleTable {
    /// The live keys in the order of their items, then the keys to issue next.
    keys: Vec<Key>,
    live: usize,
    slots: Vec<Slot>,
    first_generation: u32,
}

impl HandleTable {
    pub const fn new() -> Self {
        Self {
            keys: Vec::new(),
            live: 0,
            slots: Vec::new(),
            first_generation: 1,
        }
    }

    /// The stand-in for a ledger that is missing or unreadable.
    pub fn lost() -> Self {
        Self {
            first_generation: AFTER_LOSS,
            ..Self::new()
        }
    }

    pub fn reserve(&mut self, more: usize) {
        let new = more.saturating_sub(self.keys.len() - self.live);
        self.keys.reserve(new);
        self.slots.reserve(new);
    }

    #[inline]
    pub fn live(&self) -> &[Key] {
        &self.keys[..self.live]
    }

    /// The key's index. A key that has yet to be issued gets one past the live ones.
    #[inline]
    pub fn find(&self, Key(slot, generation): Key) -> Option<usize> {
        match self.slots.get(slot as usize) {
            Some(slot) if slot.generation == generation => Some(slot.index as usize),
            _ => None,
        }
    }

    #[inline]
    pub fn issue(&mut self) -> Key {
        let index = self.live;
        self.live += 1;
        if let Some(&key) = self.keys.get(index) {
            return key;
        }
        let key = Key(self.slots.len() as u32, self.first_generation);
        self.slots.push(Slot {
            generation: key.1,
            index: index as u32,
        });
        self.keys.push(key);
        key
    }

    pub fn issue_up_to(&mut self, live: usize) {
        while self.live < live {
            self.issue();
        }
    }

    #[inline]
    fn place(&mut self, key: Key, index: usize) {
        self.keys[index] = key;
        self.slots[key.0 as usize] = Slot {
            generation: key.1,
            index: index as u32,
        };
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        let displaced = self.keys[a];
        self.place(self.keys[b], a);
        self.place(displaced, b);
    }

    /// Mirrors `Vec::swap_remove`.
    #[inline]
    pub fn revoke(&mut self, index: usize) {
        let last = self.live - 1;
        self.live = last;
        let Key(slot, generation) = self.keys[index];
        self.place(self.keys[last], index);
        self.place(Key(slot, generation + 1), last);
        if generation + 1 == RETIRED {
            self.retire_next();
        }
    }

    #[cold]
    fn retire_next(&mut self) {
        self.swap(self.live, self.keys.len() - 1);
        if let Some(Key(slot, _)) = self.keys.pop() {
            self.slots[slot as usize] = Slot::RETIRED;
        }
    }

    pub fn revoke_all(&mut self) {
        (0..self.live).rev().for_each(|index| self.revoke(index));
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (live, first_generation, retired, keys): (usize, u32, u16, Vec<Key>) =
            postcard::from_bytes(bytes).ok()?;
        let usable = |generation| (1..RETIRED).contains(&generation);
        let mut slots = vec![Slot::RETIRED; keys.len() + usize::from(retired)];
        for (index, &Key(slot, generation)) in (0..).zip(&keys) {
            let slot = slots
                .get_mut(slot as usize)
                .filter(|slot| **slot == Slot::RETIRED)?;
            *slot = usable(generation).then_some(Slot { generation, index })?;
        }
        (live <= keys.len() && usable(first_generation)).then_some(Self {
            keys,
            live,
            slots,
            first_generation,
        })
    }

    fn encode(&self) -> postcard::Result<Vec<u8>> {
        let retired = (self.slots.len() - self.keys.len()) as u16;
        postcard::to_allocvec(&(self.live, self.first_generation, retired, &self.keys))
    }
}

/// One string of bytes, about four for each slot, which a migration cannot take apart.
impl Serialize for HandleTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.encode().map_err(serde::ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for HandleTable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Bytes;
        impl<'de> de::Visitor<'de> for Bytes {
            type Value = HandleTable;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("the bytes of a pool's handles")
            }

            fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<HandleTable, E> {
                Ok(HandleTable::decode(bytes).unwrap_or_else(HandleTable::lost))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, bytes: A) -> Result<HandleTable, A::Error> {
                self.visit_bytes(&Vec::deserialize(de::value::SeqAccessDeserializer::new(
                    bytes,
                ))?)
            }
        }
        deserializer.deserialize_bytes(Bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worn_out_slot_is_retired_and_stays_so_after_a_restore() {
        let mut ledger = HandleTable {
            first_generation: RETIRED - 2,
            ..HandleTable::new()
        };
        let mut seen = Vec::new();
        for _ in 0..9 {
            let key = ledger.issue();
            assert!(!seen.contains(&key));
            assert!(seen.iter().all(|&old| ledger.find(old).is_none()));
            seen.push(key);
            ledger.revoke(0);
            assert_eq!(
                HandleTable::decode(&ledger.encode().unwrap()).as_ref(),
                Some(&ledger)
            );
        }
        assert_eq!(ledger.slots.len(), 5);
    }
}
