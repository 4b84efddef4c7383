//! Appends records to the draw list and groups them into batches.

use crate::Rect;
use glam::Affine2;
use jamjack_abi::compose::{self, Key};
use jamjack_abi::draw::{Batch, LENGTH_STEPS, Record, Region, kind};

/// The shader for one kind of record is much cheaper in a software renderer, but each batch costs a
/// draw call. Past this many batches, a change of kind no longer starts another.
const PURE_BATCHES: usize = 192;

/// No kind: the next record has to look at the batches.
const UNSETTLED: u32 = u32::MAX;

/// The memory that a frame is drawn into.
#[allow(missing_docs)]
pub struct Surface<'a> {
    pub records: &'a mut [Record],
    pub batches: &'a mut [Batch],
    pub regions: &'a mut [Region],
}

/// What `push` and `pop` keep.
#[derive(Clone, Copy)]
pub(super) struct DrawState {
    pub transform: Affine2,
    pub clip: Rect,
    /// Goes into each record's tag.
    pub blend: u32,
    /// Goes into each batch's kind: a packed [`Key`] with no kind.
    pub key: u32,
    pub depth: Option<f32>,
}

/// A place in the list.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub record: usize,
    /// The first that may hold it.
    pub batch: usize,
    /// How many changes of depth come before it.
    pub depth: usize,
}

pub(super) struct DrawList<'a> {
    pub state: DrawState,
    pub overflowed: bool,
    /// Each record at which the depth changes, and to what.
    pub depths: Vec<(usize, Option<f32>)>,
    records: &'a mut [Record],
    batches: &'a mut [Batch],
    len: usize,
    batch_count: usize,
    /// The kind that the last batch is known to take.
    open_to: u32,
    /// Written in place of a record that there is no room for.
    spare: Record,
}

impl<'a> DrawList<'a> {
    pub fn new(records: &'a mut [Record], batches: &'a mut [Batch], screen: Rect) -> Self {
        let state = DrawState {
            transform: Affine2::IDENTITY,
            clip: screen,
            blend: 0,
            key: 0,
            depth: None,
        };
        let spare = Record::default();
        Self {
            state,
            overflowed: false,
            depths: Vec::new(),
            records,
            batches,
            len: 0,
            batch_count: 0,
            open_to: UNSETTLED,
            spare,
        }
    }

    pub fn set_state(&mut self, state: DrawState) {
        if state.depth != self.state.depth {
            self.depths.push((self.len, state.depth));
        }
        self.state = state;
        self.open_to = UNSETTLED;
    }

    /// Discards what the present target has been given. Layers stay, as they may yet be placed.
    pub fn clear(&mut self) {
        self.finish();
        let target = Key::unpack(self.state.key).target;
        let batches = self.batches[..self.batch_count].iter_mut();
        for batch in batches.filter(|batch| Key::unpack(batch.kind).target == target) {
            batch.kind = compose::kind::DATA;
        }
        self.open_to = UNSETTLED;
    }

    pub fn place(&self) -> Place {
        Place {
            record: self.len,
            batch: self.batch_count.saturating_sub(1),
            depth: self.depths.len(),
        }
    }

    /// Ends the list at `place`, and gives the batches that were past it. Their records stay where they are.
    pub fn cut(&mut self, place: Place, batches: &mut Vec<Batch>) {
        self.finish();
        batches.clear();
        batches.extend(&self.batches[place.batch..self.batch_count]);
        self.len = place.record;
        self.batch_count = if place.record == 0 {
            0
        } else {
            place.batch + 1
        };
        self.open_to = UNSETTLED;
    }

    /// All the room for records, written or not.
    pub fn records(&mut self) -> &mut [Record] {
        self.records
    }

    /// The record that was pushed last, and its index.
    pub fn last(&mut self) -> (&mut Record, usize) {
        match self.len.checked_sub(1).filter(|_| !self.overflowed) {
            Some(index) => (&mut self.records[index], index),
            None => (&mut self.spare, usize::MAX),
        }
    }

    /// Appends `record`, adding `kind` and the blending to its tag.
    #[inline(always)]
    pub fn push(&mut self, kind: u32, record: Record) -> &mut Record {
        let tag = record.tag | kind | self.state.blend;
        let slot = if (self.open_to == kind || self.open(kind)) && self.len < self.records.len() {
            self.len += 1;
            &mut self.records[self.len - 1]
        } else {
            self.overflowed = true;
            &mut self.spare
        };
        *slot = Record { tag, ..record };
        slot
    }

    /// Lets `fill` write up to `most` records of one kind, tags and all, and return how many it wrote.
    #[inline]
    pub fn extend(&mut self, kind: u32, most: usize, fill: impl FnOnce(&mut [Record]) -> usize) {
        if (self.open_to == kind || self.open(kind))
            && let Some(room) = self.records[self.len..].get_mut(..most)
        {
            self.len += fill(room);
        } else {
            self.overflowed = true;
        }
    }

    /// Marks the present end of the list, for [`since`](Self::since).
    pub fn mark(&self) -> usize {
        self.len
    }

    pub fn since(&mut self, mark: usize) -> &mut [Record] {
        &mut self.records[mark..self.len]
    }

    /// Makes the last batch one that takes `kind` in the current state, unless there is no room.
    #[inline(never)]
    fn open(&mut self, kind: u32) -> bool {
        let DrawState {
            transform,
            clip,
            key,
            ..
        } = self.state;
        let transform = transform.to_cols_array();
        let clip = [clip.min.x, clip.min.y, clip.max.x, clip.max.y];
        if let Some(last) = self.batches[..self.batch_count].last_mut() {
            last.end = self.len as u32;
            let same_state =
                self.open_to != UNSETTLED || (last.transform == transform && last.clip == clip);
            // It is a plain kind only if the rest of the key is the same.
            let last_kind = last.kind ^ key;
            let mixes = self.batch_count > PURE_BATCHES && last_kind.max(kind) <= kind::MIXED;
            if same_state && (last_kind == kind || mixes) {
                last.kind = key | if last_kind == kind { kind } else { kind::MIXED };
                self.open_to = kind;
                return true;
            }
        }
        let Some(next) = self.batches.get_mut(self.batch_count) else {
            return false;
        };
        *next = Batch {
            end: self.len as u32,
            kind: key | kind,
            transform,
            clip,
        };
        self.batch_count += 1;
        self.open_to = kind;
        true
    }

    /// Closes the last batch, and counts the records and the batches.
    pub fn finish(&mut self) -> (u32, u32) {
        if let Some(last) = self.batches[..self.batch_count].last_mut() {
            last.end = self.len as u32;
        }
        (self.len as u32, self.batch_count as u32)
    }
}

/// A length as the 16 bits that records pack it in.
#[inline]
pub(super) fn packed(length: f32) -> u32 {
    u32::from((length * LENGTH_STEPS + 0.5) as u16)
}

/// Replaces `bits` bits of `word`, from bit `shift` up.
#[inline(always)]
pub(super) fn put(word: &mut u32, shift: u32, bits: u32, value: u32) {
    *word = *word & !(((1 << bits) - 1) << shift) | value << shift;
}

/// The builder methods that every kind of drawing has, given a `records` method.
macro_rules! paint_methods {
    () => {
        /// The colour. It is white otherwise.
        #[inline]
        pub fn color(mut self, color: $crate::Color) -> Self {
            self.records()
                .iter_mut()
                .for_each(|record| record.color = color.to_bytes());
            self
        }

        /// Multiplies the opacity of the colour given so far, from 0 to 1.
        #[inline]
        pub fn alpha(mut self, alpha: f32) -> Self {
            for record in self.records() {
                record.color = $crate::Color::from_bytes(record.color)
                    .alpha(alpha)
                    .to_bytes();
            }
            self
        }

        /// Adds its light to the picture instead of covering it.
        #[inline]
        pub fn additive(mut self) -> Self {
            self.records()
                .iter_mut()
                .for_each(|record| record.tag |= jamjack_abi::draw::ADDITIVE);
            self
        }
    };
}
pub(super) use paint_methods;

#[cfg(test)]
mod tests {
    use super::*;

    fn batches_of(record_room: usize, draw: impl FnOnce(&mut DrawList)) -> (Vec<(u32, u32)>, bool) {
        let mut records = vec![Record::default(); record_room];
        let mut batches = vec![Batch::default(); 1000];
        let mut list = DrawList::new(&mut records, &mut batches, Rect::new(0.0, 0.0, 9.0, 9.0));
        draw(&mut list);
        let count = list.finish().1 as usize;
        let overflowed = list.overflowed;
        (
            batches[..count]
                .iter()
                .map(|batch| (batch.kind, batch.end))
                .collect(),
            overflowed,
        )
    }

    #[test]
    fn a_state_that_comes_back_unchanged_keeps_its_batch() {
        let (batches, _) = batches_of(9, |list| {
            list.push(kind::LINE, Record::default());
            list.set_state(list.state);
            list.push(kind::LINE, Record::default());
            list.push(kind::BOX, Record::default());
        });
        assert_eq!(batches, [(kind::LINE, 2), (kind::BOX, 3)]);
    }

    #[test]
    fn endless_changes_of_kind_end_in_one_mixed_batch() {
        let (batches, _) = batches_of(5000, |list| {
            (0..5000).for_each(|n| _ = list.push(n % 2, Record::default()))
        });
        assert_eq!(
            (batches.len(), batches.last()),
            (PURE_BATCHES + 1, Some(&(kind::MIXED, 5000)))
        );
    }

    #[test]
    fn a_full_list_drops_the_rest_and_says_so() {
        let drawn = batches_of(2, |list| {
            (0..5).for_each(|_| _ = list.push(kind::BOX, Record::default()))
        });
        assert_eq!(drawn, (vec![(kind::BOX, 2)], true));
    }
}
