//! Pools: many objects of one type, packed together and named by handles.

mod handle;
mod handle_table;

pub use handle::Handle;
use handle_table::HandleTable;
use serde::{Deserialize, Deserializer, Serialize};
use std::ops::{Deref, DerefMut};
use std::slice;

/// Objects that come and go: enemies, bullets, pickups.
///
/// Spawning and despawning take constant time. The live objects are a slice, so `len`, `iter`,
/// `iter_mut` and `pool[index]` work. Despawning moves the last object into the gap: an index is good
/// until then, and a [`Handle`] for as long as its object lives. Handles name places in the slice, so
/// reorder it only with [`Pool::sort_by_key`].
///
/// ```
/// # use jamjack_api::prelude::*;
/// let mut health = Pool::with_capacity(100);
/// let boss = health.spawn(50);
/// let minion = health.spawn(3);
/// let kills = health.despawn_if(|left| {
///     *left -= 10;
///     *left <= 0
/// });
/// assert_eq!((kills, health.get(boss), health.get(minion)), (1, Some(&40), None));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pool<T> {
    items: Vec<T>,
    handles: HandleTable,
}

impl<T> Pool<T> {
    /// An empty pool.
    pub const fn new() -> Self {
        Self {
            items: Vec::new(),
            handles: HandleTable::new(),
        }
    }

    /// An empty pool with room for `capacity` objects. It still grows past that.
    pub fn with_capacity(capacity: usize) -> Self {
        let mut pool = Self::new();
        pool.reserve(capacity);
        pool
    }

    /// Makes room for `more` objects than it has now.
    pub fn reserve(&mut self, more: usize) {
        self.items.reserve(more);
        self.handles.reserve(more);
    }

    /// Adds an object, at the end of the slice.
    #[inline]
    pub fn spawn(&mut self, item: T) -> Handle<T> {
        self.items.push(item);
        Handle::new(self.handles.issue())
    }

    /// Removes an object and returns it, unless it has already gone.
    #[inline]
    pub fn despawn(&mut self, handle: Handle<T>) -> Option<T> {
        self.index_of(handle).map(|index| self.despawn_at(index))
    }

    /// Removes the object at `index`, and moves the last one there.
    ///
    /// # Panics
    /// If there is no such index.
    #[inline]
    pub fn despawn_at(&mut self, index: usize) -> T {
        let item = self.items.swap_remove(index);
        self.handles.revoke(index);
        item
    }

    /// Visits every object once, removes those for which `gone` is true, and counts them.
    #[inline]
    pub fn despawn_if(&mut self, mut gone: impl FnMut(&mut T) -> bool) -> usize {
        let before = self.items.len();
        let mut index = 0;
        while index < self.items.len() {
            if gone(&mut self.items[index]) {
                self.despawn_at(index);
            } else {
                index += 1;
            }
        }
        before - self.items.len()
    }

    /// Visits every object once with its handle, and removes those for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(Handle<T>, &mut T) -> bool) {
        let mut index = 0;
        while index < self.items.len() {
            if keep(self.handle_at(index), &mut self.items[index]) {
                index += 1;
            } else {
                self.despawn_at(index);
            }
        }
    }

    /// Removes everything and keeps the memory. Unlike with a new pool, old handles stay stale.
    pub fn clear(&mut self) {
        self.handles.revoke_all();
        self.items.clear();
    }

    /// The object, if it is alive.
    #[inline]
    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        self.items.get(self.handles.find(handle.key)?)
    }

    /// The object to change, if it is alive.
    #[inline]
    pub fn get_mut(&mut self, handle: Handle<T>) -> Option<&mut T> {
        self.items.get_mut(self.handles.find(handle.key)?)
    }

    /// Two objects to change, if both are alive and they are not the same one.
    #[inline]
    pub fn get_two(&mut self, a: Handle<T>, b: Handle<T>) -> Option<(&mut T, &mut T)> {
        let indices = [self.handles.find(a.key)?, self.handles.find(b.key)?];
        self.items.get_disjoint_mut(indices).ok().map(Into::into)
    }

    /// Whether the object is alive.
    #[inline]
    pub fn contains(&self, handle: Handle<T>) -> bool {
        self.index_of(handle).is_some()
    }

    /// Where the object is in the slice, if it is alive.
    #[inline]
    pub fn index_of(&self, handle: Handle<T>) -> Option<usize> {
        self.handles
            .find(handle.key)
            .filter(|&index| index < self.items.len())
    }

    /// The handle of the object at `index`.
    ///
    /// # Panics
    /// If there is no such index.
    #[inline]
    pub fn handle_at(&self, index: usize) -> Handle<T> {
        Handle::new(self.handles.live()[index])
    }

    /// Every handle, in the order of the slice.
    pub fn handles(&self) -> impl DoubleEndedIterator<Item = Handle<T>> + ExactSizeIterator {
        self.handles.live().iter().map(|&key| Handle::new(key))
    }

    /// Every object with its handle.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (Handle<T>, &T)> + ExactSizeIterator {
        self.handles().zip(&self.items)
    }

    /// Every object to change, with its handle.
    pub fn entries_mut(
        &mut self,
    ) -> impl DoubleEndedIterator<Item = (Handle<T>, &mut T)> + ExactSizeIterator {
        self.handles
            .live()
            .iter()
            .map(|&key| Handle::new(key))
            .zip(&mut self.items)
    }

    /// Sorts the slice, for drawing in order of depth, say. Handles follow their objects, and equal
    /// objects keep their order. It allocates.
    pub fn sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        let mut order: Vec<_> = self.handles().collect();
        order.sort_by_key(|&handle| self.get(handle).map(&mut key));
        for (to, handle) in order.into_iter().enumerate() {
            if let Some(from) = self.index_of(handle) {
                self.items.swap(from, to);
                self.handles.swap(from, to);
            }
        }
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Deref for Pool<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Pool<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<'a, T> IntoIterator for &'a Pool<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Pool<T> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter_mut()
    }
}

impl<T> Extend<T> for Pool<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        self.items.extend(items);
        self.handles.issue_up_to(self.items.len());
    }
}

impl<T> FromIterator<T> for Pool<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut pool = Self::new();
        pool.extend(items);
        pool
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pool<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Pool")]
        struct Saved<T> {
            items: Vec<T>,
            #[serde(default = "HandleTable::lost")]
            handles: HandleTable,
        }
        let Saved { items, mut handles } = Saved::deserialize(deserializer)?;
        if handles.live().len() != items.len() {
            // Nothing says which items were dropped or added, so no old handle can be trusted.
            handles.revoke_all();
            handles.issue_up_to(items.len());
        }
        Ok(Self { items, handles })
    }
}
