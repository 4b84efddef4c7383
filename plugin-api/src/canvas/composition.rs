//! A frame's layers and styles, and the table that tells the host of them.

use super::Canvas;
use super::bitmaps::BitmapSlots;
use super::list::{DrawState, Place};
use super::order::Sorter;
use crate::embed::Link;
use jamjack_abi::compose::{MAX_STYLES, kind, row};
use jamjack_abi::draw::Record;

/// See [`Link::require`].
pub(super) const NEEDS_LAYERS: &str = "jamjack needs layers.1";

/// How one sprite differs from a plain one.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub record: usize,
    /// In place of the canvas's.
    pub blend: Option<u32>,
    /// Its source, its further images and its mask.
    pub pictures: [u32; 5],
    pub shader: u32,
    /// Where its rows start in [`Composition::values`]. They end where the next style's start.
    pub first_value: usize,
}

#[derive(Default)]
pub(super) struct Composition {
    /// Called at the end of the frame. A game that never sets it is built without any of this.
    pub finish: Option<fn(&mut Canvas)>,
    /// Those that no batch has been given yet, in the order of their records.
    pub styles: Vec<Style>,
    pub values: Vec<Record>,
    pub table: Vec<Record>,
    pub layers: u32,
    /// Where the rows of the last style in the table start, and its number.
    last_style: (usize, u32),
    pub sorter: Sorter,
    pub bitmaps: BitmapSlots,
    /// The canvas's time, for shaders.
    pub seconds: f32,
}

impl Composition {
    pub fn begin(&mut self) {
        self.finish = Some(finish);
    }

    /// The style of the record that was pushed last.
    pub fn style(&mut self, record: usize, link: &Link) -> &mut Style {
        if self.styles.last().is_none_or(|last| last.record != record) {
            link.require(NEEDS_LAYERS);
            self.begin();
            self.styles.push(Style {
                record,
                first_value: self.values.len(),
                ..Style::default()
            });
        }
        self.styles.last_mut().expect("there is one by now")
    }

    /// Puts one of [`styles`](Self::styles) in the table, and returns its number, or 0 if it needs none.
    pub fn number(&mut self, index: usize, link: &Link) -> u32 {
        let Style {
            pictures: [source, one, two, three, mask],
            shader,
            first_value,
            ..
        } = self.styles[index];
        if source | mask | shader == 0 {
            return 0;
        }
        let end = self
            .styles
            .get(index + 1)
            .map_or(self.values.len(), |next| next.first_value);
        let start = self.table.len();
        self.table.push(bytemuck::cast([
            source,
            one,
            two,
            three,
            mask,
            shader,
            0,
            row::STYLE,
        ]));
        self.table.extend(&self.values[first_value..end]);
        let (last_start, last) = self.last_style;
        let bytes = |rows| bytemuck::cast_slice::<Record, u8>(rows);
        // A crowd with one style is then one batch.
        if last > 0 && bytes(&self.table[last_start..start]) == bytes(&self.table[start..]) {
            self.table.truncate(start);
            return last;
        }
        if last == MAX_STYLES {
            link.problem("", "styles", || format!("a frame may change shader, mask or layer {MAX_STYLES} times; the rest are drawn plain"));
            self.table.truncate(start);
            return 0;
        }
        self.last_style = (start, last + 1);
        last + 1
    }
}

fn finish(canvas: &mut Canvas) {
    canvas.list.set_state(DrawState {
        key: 0,
        blend: 0,
        ..canvas.list.state
    });
    canvas.arrange(Place::default(), None);
    let composition = &mut canvas.kept.composition;
    let rows = composition.table.len();
    if rows > 0 {
        canvas.list.extend(kind::TABLE, rows, |room| {
            room.copy_from_slice(&composition.table);
            rows
        });
    }
    composition.finish = None;
    composition.table.clear();
    composition.layers = 0;
    composition.last_style = (0, 0);
    composition.bitmaps.end_frame();
}
