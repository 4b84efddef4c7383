//! The filter and the reverb that the music, or all the effects, go through.

use crate::dsp::Block;
use crate::dsp::filter::Filter;
use crate::dsp::reverb::Reverb;
use crate::voice::{BLOCK_SECONDS, Smoothed, sanitize};
use serde::{Deserialize, Serialize};

/// A filter that is tuned this high is left out.
const OPEN: f32 = 20_000.0;

/// Any values are safe: each is clamped, and NaN means the default.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BusSettings {
    /// In hertz, from 20 to 20,000.
    pub low_pass: f32,
    /// From 0 to 1.
    pub reverb: f32,
    /// How long the reverb lasts, from 0.1 to 10 seconds.
    pub room: f32,
}

impl Default for BusSettings {
    fn default() -> Self {
        Self {
            low_pass: OPEN,
            reverb: 0.0,
            room: 1.8,
        }
    }
}

pub struct Bus {
    /// How many octaves the cutoff is below [`OPEN`], so that it glides evenly to the ear.
    octaves_down: Smoothed,
    filters: [Filter; 2],
    send: Smoothed,
    room: f32,
    /// There is none until it is first needed.
    reverb: Option<Reverb>,
    /// The seconds until the reverb has died away.
    ringing: f32,
}

impl Default for Bus {
    fn default() -> Self {
        Self {
            octaves_down: Smoothed::new(0.0),
            filters: Default::default(),
            send: Smoothed::new(0.0),
            room: 0.0,
            reverb: None,
            ringing: 0.0,
        }
    }
}

impl Bus {
    pub fn set(&mut self, settings: BusSettings) {
        self.octaves_down.target = (OPEN / sanitize(settings.low_pass, 20.0, OPEN, OPEN)).log2();
        self.send.target = sanitize(settings.reverb, 0.0, 1.0, 0.0);
        if self.send.target > 0.0 {
            self.room = sanitize(settings.room, 0.1, 10.0, BusSettings::default().room);
            self.reverb
                .get_or_insert_with(|| Reverb::new(self.room))
                .resize(self.room);
        }
    }

    /// Stops the reverb within a moment, and opens the filter.
    pub fn reset(&mut self) {
        self.set(BusSettings::default());
        self.reverb.iter_mut().for_each(|reverb| reverb.resize(0.1));
    }

    pub fn process(&mut self, block: &mut Block) {
        let send = self.send.advance();
        self.ringing = if send > 0.0 {
            2.0 * self.room
        } else {
            self.ringing - BLOCK_SECONDS
        };
        if let Some(reverb) = self.reverb.as_mut().filter(|_| self.ringing > 0.0) {
            for frame in block.iter_mut() {
                let room = reverb.process(frame.map(|sample| sample * send));
                *frame = [0, 1].map(|side| frame[side] + room[side]);
            }
        }
        let before = self.octaves_down.now();
        let octaves_down = self.octaves_down.advance();
        if before.max(octaves_down) == 0.0 {
            return;
        }
        for (side, filter) in self.filters.iter_mut().enumerate() {
            filter.tune(OPEN / octaves_down.exp2(), 0.0);
            if before == 0.0 {
                filter.settle(block[0][side]);
            }
            block
                .iter_mut()
                .for_each(|frame| frame[side] = filter.low(frame[side]));
        }
    }
}
