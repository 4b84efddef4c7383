//! Which of a game's images to drop when they do not all fit in memory: those that have gone longest undrawn.

use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

struct Image<K> {
    key: K,
    bytes: usize,
    /// When it was last loaded or drawn, unless it has been dropped.
    used: Option<u64>,
}

/// `K` is what an image is loaded again by.
#[derive(Default)]
pub struct Residency<K> {
    images: FxHashMap<u32, Image<K>>,
    /// Their times and numbers as of when this last ran empty. One that has been used since is passed over.
    oldest: BinaryHeap<Reverse<(u64, u32)>>,
    clock: u64,
    has_dropped: bool,
    /// While a frame's images are being restored, the time from which an image is one of them.
    frame_start: Option<u64>,
}

impl<K: Clone> Residency<K> {
    /// Notes an image that has just been loaded.
    pub fn add(&mut self, number: u32, key: K, bytes: usize) {
        self.clock += 1;
        self.images.insert(
            number,
            Image {
                key,
                bytes,
                used: Some(self.clock),
            },
        );
    }

    /// Chooses an image to drop, and gives its key and its bytes.
    pub fn evict(&mut self) -> Option<(K, usize)> {
        loop {
            if self.oldest.is_empty() {
                self.oldest = self
                    .images
                    .iter()
                    .filter_map(|(&number, image)| Some(Reverse((image.used?, number))))
                    .collect();
            }
            let Reverse((used, number)) = self.oldest.pop()?;
            let image = self.images.get_mut(&number)?;
            if self.frame_start.is_some_and(|start| used >= start) {
                self.oldest.push(Reverse((used, number)));
                return None;
            }
            if image.used.take_if(|latest| *latest == used).is_some() {
                self.has_dropped = true;
                return Some((image.key.clone(), image.bytes));
            }
        }
    }

    /// Keeps a frame's images until [`end_frame`](Self::end_frame), and gives those that have been dropped.
    /// Frames are not looked at until one has.
    pub fn note_frame(&mut self, drawn: &dyn Fn() -> Vec<u32>) -> Vec<(K, usize)> {
        let mut dropped = Vec::new();
        if self.has_dropped {
            self.clock += 1;
            self.frame_start = Some(self.clock);
            for number in drawn() {
                match self.images.get_mut(&number) {
                    Some(Image {
                        used: Some(used), ..
                    }) => *used = self.clock,
                    Some(Image { key, bytes, .. }) => dropped.push((key.clone(), *bytes)),
                    None => {}
                }
            }
        }
        dropped
    }

    pub fn end_frame(&mut self) {
        self.frame_start = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_undrawn_goes_first_and_never_one_of_the_frame_in_hand() {
        let mut residency = Residency::default();
        for (name, number) in ["a", "b", "c"].into_iter().zip(1..) {
            residency.add(number, name, 10);
        }
        assert_eq!(
            residency.note_frame(&|| unreachable!("nothing has been dropped")),
            []
        );
        assert_eq!(residency.evict(), Some(("a", 10)));
        assert_eq!(residency.note_frame(&|| vec![1, 2, 99]), [("a", 10)]);
        assert_eq!(
            [residency.evict(), residency.evict()],
            [Some(("c", 10)), None]
        );
        residency.end_frame();
        assert_eq!(residency.evict(), Some(("b", 10)));
    }
}
