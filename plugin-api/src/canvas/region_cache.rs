//! Turns image names into region indices, fast enough to do for every sprite.

use crate::Assets;
use crate::assets::Image;
use glam::{Vec2, vec2};
use jamjack_abi::draw::{ORIGIN_STEPS, PAYLOAD, PLACEHOLDER, PLACEHOLDER_SIZE, Region};
use rustc_hash::FxHashMap;
use std::rc::Rc;

const SLOTS: usize = 512;
/// The longest name that a [`Key`] holds.
const KEY_BYTES: usize = 32;
/// Sprite records have 16 bits for a region.
const MAX_REGIONS: usize = 1 << 16;
const UNRESOLVED: u32 = u32::MAX;

/// A short name as whole words. For a string literal it is worked out at compile time.
#[derive(Clone, Copy)]
struct Key {
    len: usize,
    words: [u64; 4],
}

impl Key {
    #[inline(always)]
    fn new(name: &[u8]) -> Self {
        let len = name.len();
        let long = |at: usize| {
            name[at..]
                .first_chunk()
                .map_or(0, |bytes| u64::from_le_bytes(*bytes))
        };
        let short = |at: usize| {
            name[at..]
                .first_chunk()
                .map_or(0, |bytes| u32::from_le_bytes(*bytes).into())
        };
        let byte = |at: usize| u64::from(name[at]);
        // The words overlap, so together with the length they determine the name.
        let words = match len {
            0 => [0; 4],
            1..4 => [byte(0) | byte(len / 2) << 8 | byte(len - 1) << 16, 0, 0, 0],
            4..=8 => [short(0) | short(len - 4) << 32, 0, 0, 0],
            9..=16 => [long(0), long(len - 8), 0, 0],
            _ => [long(0), long(len - 8), long(8), long(len - 16)],
        };
        Self { len, words }
    }

    #[inline(always)]
    fn slot(&self) -> usize {
        let [a, b, c, _] = self.words;
        let mixed = (a ^ b.rotate_left(21) ^ c.rotate_left(42)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed >> (64 - SLOTS.ilog2())) as usize
    }

    #[inline(always)]
    fn matches(&self, other: &Self) -> bool {
        let same = |word: usize| self.words[word] == other.words[word];
        self.len == other.len
            && same(0)
            && (self.len <= 8
                || same(1) && (self.len <= 16 || same(2) && same(3) && self.len <= KEY_BYTES))
    }
}

/// All that drawing an image's first frame takes.
#[derive(Clone, Copy, Default)]
pub(super) struct FirstFrame {
    pub entry: u32,
    /// The region, in its place in a tag.
    pub tag: u32,
    pub origin: u32,
    pub size: Vec2,
}

struct Entry {
    image: Rc<Image>,
    /// The region of each frame that has been drawn.
    frame_regions: Vec<u32>,
    found: FirstFrame,
}

pub(super) struct RegionCache {
    pub assets: Assets,
    slots: Box<[(Key, FirstFrame); SLOTS]>,
    by_name: FxHashMap<String, u32>,
    entries: Vec<Entry>,
    generated: FxHashMap<String, Rc<Image>>,
    regions: Vec<Region>,
    region_indices: FxHashMap<Region, u32>,
    region_capacity: usize,
}

const EMPTY_SLOT: (Key, FirstFrame) = (
    Key {
        len: usize::MAX,
        words: [0; 4],
    },
    FirstFrame {
        entry: 0,
        tag: 0,
        origin: 0,
        size: Vec2::ZERO,
    },
);

impl RegionCache {
    pub fn new(assets: Assets) -> Self {
        Self {
            assets,
            slots: Box::new([EMPTY_SLOT; SLOTS]),
            by_name: FxHashMap::default(),
            entries: Vec::new(),
            generated: FxHashMap::default(),
            regions: Vec::new(),
            region_indices: FxHashMap::default(),
            region_capacity: 0,
        }
    }

    /// Starts over if the region table is nearly full, as it gets when a game slides a region across
    /// an image. Returns whether it did, so that other holders of indices can.
    pub fn begin_frame(&mut self, region_capacity: usize) -> bool {
        self.region_capacity = region_capacity.min(MAX_REGIONS);
        let crowded = self.regions.len() > self.region_capacity / 4 * 3;
        if crowded {
            self.forget_names();
            self.regions.clear();
            self.region_indices.clear();
        }
        // Region 0 is what is left for a frame that fills the table.
        self.region(PLACEHOLDER, [0, 0, PLACEHOLDER_SIZE, PLACEHOLDER_SIZE]);
        crowded
    }

    fn forget_names(&mut self) {
        self.slots.fill(EMPTY_SLOT);
        self.by_name.clear();
        self.entries.clear();
    }

    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    #[inline(always)]
    pub fn find(&mut self, name: &str) -> FirstFrame {
        let key = Key::new(name.as_bytes());
        let slot = key.slot();
        if !key.matches(&self.slots[slot].0) {
            self.fill_slot(name);
        }
        self.slots[slot].1
    }

    #[cold]
    #[inline(never)]
    fn fill_slot(&mut self, name: &str) {
        let entry = self
            .by_name
            .get(name)
            .copied()
            .unwrap_or_else(|| self.load(name));
        let key = Key::new(name.as_bytes());
        self.slots[key.slot()] = (key, self.entries[entry as usize].found);
    }

    fn load(&mut self, name: &str) -> u32 {
        let image = self
            .generated
            .get(name)
            .cloned()
            .unwrap_or_else(|| self.assets.image(name));
        let entry = self.entries.len() as u32;
        let origin = pack_origin(image.sheet.origin.into());
        let frame_regions = vec![UNRESOLVED; image.sheet.frames.len()];
        self.entries.push(Entry {
            image,
            frame_regions,
            found: FirstFrame::default(),
        });
        let (region, size) = self.frame(entry, 0);
        self.entries[entry as usize].found = FirstFrame {
            entry,
            tag: region << PAYLOAD,
            origin,
            size,
        };
        self.by_name.insert(name.into(), entry);
        entry
    }

    pub fn image(&self, entry: u32) -> &Image {
        &self.entries[entry as usize].image
    }

    /// The region and size of a frame. An index past the last frame wraps round.
    pub fn frame(&mut self, entry: u32, index: usize) -> (u32, Vec2) {
        let Entry {
            image,
            frame_regions,
            ..
        } = &self.entries[entry as usize];
        let index = if index < frame_regions.len() {
            index
        } else {
            index % frame_regions.len()
        };
        let number = image.number;
        let rect = image.sheet.frames[index].rect;
        let mut region = frame_regions[index];
        if region == UNRESOLVED {
            region = self.region(number, rect);
            self.entries[entry as usize].frame_regions[index] = region;
        }
        (region, vec2(rect[2].into(), rect[3].into()))
    }

    pub fn region(&mut self, image: u32, rect: [u16; 4]) -> u32 {
        let region = Region { image, rect };
        if let Some(&index) = self.region_indices.get(&region) {
            return index;
        }
        if self.regions.len() >= self.region_capacity {
            return 0;
        }
        let index = self.regions.len() as u32;
        self.regions.push(region);
        self.region_indices.insert(region, index);
        index
    }

    pub fn is_generated(&self, name: &str) -> bool {
        self.generated.contains_key(name)
    }

    pub fn add_generated(&mut self, image: Image) {
        if self.by_name.contains_key(&image.name) {
            self.forget_names();
        }
        self.generated.insert(image.name.clone(), Rc::new(image));
    }
}

#[inline]
pub(super) fn pack_origin(origin: Vec2) -> u32 {
    let half = |fraction: f32| u32::from((fraction * ORIGIN_STEPS) as i16 as u16);
    half(origin.x) | half(origin.y) << 16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_in_any_one_byte_have_different_keys() {
        for len in 1..=2 * KEY_BYTES {
            let name = vec![b'a'; len];
            assert_eq!(Key::new(&name).matches(&Key::new(&name)), len <= KEY_BYTES);
            assert!(!Key::new(&name).matches(&Key::new(&name[1..])));
            for place in 0..len {
                let mut other = name.clone();
                other[place] = b'b';
                assert!(
                    !Key::new(&name).matches(&Key::new(&other)),
                    "{len} bytes, differing at {place}"
                );
            }
        }
    }
}
