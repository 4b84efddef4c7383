//! The name of one object in a pool.

use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

/// A slot, and which of its occupants is meant. No occupant has generation 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename = "Handle")]
pub(super) struct Key(pub u32, pub u32);

/// Names one object in a [`Pool`](super::Pool). Once that object is despawned it names nothing, for
/// good. The default handle names nothing either.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Handle<T> {
    pub(super) key: Key,
    #[serde(skip)]
    target: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    #[inline]
    pub(super) fn new(key: Key) -> Self {
        Self {
            key,
            target: PhantomData,
        }
    }

    /// A small number that stays the same for the object's life, to seed its wobble or stagger its work.
    #[inline]
    pub fn slot(self) -> u32 {
        self.key.0
    }
}

// Deriving these would demand them of `T` too.

impl<T> Copy for Handle<T> {}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Default for Handle<T> {
    fn default() -> Self {
        Self::new(Key::default())
    }
}

impl<T> Eq for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<T> Ord for Handle<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl<T> PartialOrd for Handle<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Handle({}, {})", self.key.0, self.key.1)
    }
}
