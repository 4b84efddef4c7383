//! Where in a frame the renderer stops to look at the clock, so that no game stalls the window.

use crate::Frame;
use crate::overdraw::{self, Canvas};
use crate::styles::Shaders;
use crate::table::Table;
use jamjack_abi::compose::{Key, kind};
use jamjack_abi::draw::{Batch, Record};
use jamjack_api::glam::Vec2;

const SAMPLES: usize = 8;
/// After drawing this many screens' worth, the renderer waits for the driver and looks at the clock.
const SCREENS_PER_CHECK: f32 = 100.0;
/// What a record costs however small it is, in screens.
const RECORD_COST: f32 = 1.0 / 2000.0;
/// A screen's worth is about this many pixels of about this many operations each.
const SCREEN_PIXELS: f32 = 1e6;
const PLAIN_OPERATIONS: f32 = 20.0;
const LIGHT_OPERATIONS: f32 = 300.0;
/// How many times as fast as a software renderer a slow GPU is taken to be. Each strip stalls it, so it gets fewer.
const GPU_SPEED: f32 = 32.0;

#[derive(Default)]
pub struct Workload {
    /// The records before which the clock is looked at, in rising order.
    pub checks: Vec<u32>,
    /// What has been drawn since the last of those.
    cost: f32,
    /// The batches in which one record may be more than is drawn between two checks.
    pub heavy: Vec<usize>,
}

/// What a frame's costs depend on.
pub struct Scales<'a> {
    pub frame: &'a Frame,
    pub table: &'a Table,
    pub shaders: &'a Shaders,
    pub screen: Vec2,
}

impl Scales<'_> {
    fn canvas(&self, batch: &Batch) -> Canvas {
        let key = Key::unpack(batch.kind);
        let layer = self.table.layer(key.target);
        let shader = self
            .table
            .style(key)
            .and_then(|style| self.shaders.source(style.shader));
        let operations = match shader {
            Some(shader) => PLAIN_OPERATIONS + shader.cost as f32,
            None if key.kind == kind::LIGHT => LIGHT_OPERATIONS,
            None => PLAIN_OPERATIONS,
        };
        let screens = layer.map_or(1.0, |layer| {
            (layer.pixels[0] * layer.pixels[1]) as f32 / SCREEN_PIXELS
        });
        Canvas {
            size: layer.map_or(self.screen, |layer| layer.size),
            weight: screens * operations / PLAIN_OPERATIONS,
            margin: shader.map_or(0.0, |shader| shader.margin as f32),
        }
    }
}

/// Into how many strips a heavy batch's target is cut, so that each is drawn between two checks.
pub fn strips(pixels: [u32; 2], operations: u32, is_software: bool) -> u32 {
    let speed = if is_software { 1.0 } else { GPU_SPEED };
    let screens =
        pixels[0] as f32 * pixels[1] as f32 / SCREEN_PIXELS * operations as f32 / PLAIN_OPERATIONS;
    ((screens / SCREENS_PER_CHECK / speed).ceil() as u32).clamp(1, pixels[1].max(1))
}

impl Workload {
    pub fn clear(&mut self) {
        self.checks.clear();
        self.heavy.clear();
        self.cost = 0.0;
    }

    /// Places checks among the records from the index `first` on.
    pub fn weigh(&mut self, scales: &Scales, first: usize, records: &[Record]) {
        let frame = scales.frame;
        let indices = first..first + records.len();
        let record = |index: usize| records.get(index.wrapping_sub(first)).copied();
        let share = |index| overdraw::share(frame, index, &record, &|batch| scales.canvas(batch));
        // One record with a shader can outweigh all the rest, so samples will not do.
        let has_style = |(batch, _): (usize, _)| Key::unpack(frame.batches[batch].kind).style != 0;
        let is_even =
            scales.table.styles.is_empty() || !frame.runs_within(indices.clone()).any(has_style);
        if is_even
            && let light @ ..SCREENS_PER_CHECK =
                overdraw::estimate(indices.clone(), &share, SAMPLES)
        {
            return self.add(light + RECORD_COST * records.len() as f32, indices.end);
        }
        for (batch, run) in frame.runs_within(indices) {
            for index in run {
                let share = share(index);
                if share > SCREENS_PER_CHECK && self.heavy.last() != Some(&batch) {
                    self.heavy.push(batch);
                }
                self.add(share + RECORD_COST, index + 1);
            }
        }
    }

    fn add(&mut self, cost: f32, end: usize) {
        self.cost += cost;
        if self.cost > SCREENS_PER_CHECK {
            self.cost = 0.0;
            self.checks.push(end as u32);
        }
    }
}
