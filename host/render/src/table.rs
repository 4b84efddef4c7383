//! The layers and the styles that a frame's last table describes.

use crate::Frame;
use jamjack_abi::compose::{Key, MAX_LAYER_SIDE, MAX_LAYERS, MAX_STYLES, MAX_VALUES, kind, row};
use jamjack_abi::draw::Record;
use jamjack_api::glam::Vec2;
use std::ops::Range;

/// What a frame's layers may have together, which is 256 MB.
const MAX_LAYER_PIXELS: u32 = 64 << 20;
/// As many as the most styles take, each with all of its values.
const MAX_ROWS: usize = MAX_STYLES as usize * (MAX_VALUES + 2);

pub struct Layer {
    pub number: u32,
    /// What its coordinates span.
    pub size: Vec2,
    pub pixels: [u32; 2],
    pub color: [u8; 4],
}

pub struct Style {
    /// Its source, its three further images and its mask.
    pub pictures: [u32; 5],
    pub shader: u32,
    /// Its part of [`Table::values`].
    pub values: Range<usize>,
}

#[derive(Default)]
pub struct Table {
    /// In drawing order.
    pub layers: Vec<Layer>,
    pub styles: Vec<Style>,
    pub values: Vec<(usize, [f32; 4])>,
    pub hides_pointer: bool,
    /// Which limit it passed. What was past that is left out.
    pub refusal: Option<String>,
}

impl Table {
    pub fn read(frame: &Frame, record: &dyn Fn(usize) -> Record) -> Self {
        let mut table = Self::default();
        let last = frame
            .runs()
            .filter(|(batch, _)| batch.kind == kind::TABLE)
            .last();
        for index in last.map_or(0..0, |(_, rows)| rows).take(MAX_ROWS) {
            table.add(record(index));
        }
        table
    }

    fn add(&mut self, record: Record) {
        let Record {
            a,
            b,
            color,
            d,
            tag,
            ..
        } = record;
        match tag {
            row::LAYER => self.add_layer(Layer {
                number: d,
                size: Vec2::from(a).max(Vec2::ONE),
                pixels: b.map(|side| (side as u32).max(1)),
                color,
            }),
            row::STYLE => {
                let [pictures @ .., shader, _, _]: [u32; 8] = bytemuck::cast(record);
                self.styles.push(Style {
                    pictures,
                    shader,
                    values: self.values.len()..self.values.len(),
                });
            }
            row::VALUE => {
                let has_room = |style: &&mut Style| {
                    (d as usize) < MAX_VALUES && style.values.len() < 2 * MAX_VALUES
                };
                if let Some(style) = self.styles.last_mut().filter(has_room) {
                    self.values.push((d as usize, bytemuck::cast([a, b])));
                    style.values.end += 1;
                }
            }
            row::HIDE_POINTER => self.hides_pointer = true,
            _ => {}
        }
    }

    fn add_layer(&mut self, layer: Layer) {
        let area = |layer: &Layer| layer.pixels[0] * layer.pixels[1];
        let is_new = (1..=MAX_LAYERS).contains(&layer.number) && self.layer(layer.number).is_none();
        if is_new
            && layer.pixels[0].max(layer.pixels[1]) <= MAX_LAYER_SIDE
            && self.layers.iter().map(area).sum::<u32>() + area(&layer) <= MAX_LAYER_PIXELS
        {
            self.layers.push(layer);
        } else if self.refusal.is_none() {
            self.refusal = Some(format!(
                "a frame may have {MAX_LAYERS} layers, of {MAX_LAYER_SIDE} pixels a side and {} million together; the rest are not drawn",
                MAX_LAYER_PIXELS / 1_000_000
            ));
        }
    }

    pub fn layer(&self, number: u32) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.number == number)
    }

    pub fn style(&self, key: Key) -> Option<&Style> {
        self.styles.get((key.style as usize).checked_sub(1)?)
    }
}
