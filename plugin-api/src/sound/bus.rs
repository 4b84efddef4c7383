//! Muffling and reverb for all the music, or all the effects.

use super::{NEEDS_MUSIC, Sound};
use jamjack_abi::command::{EFFECTS_BUS, MUSIC_BUS};

pub(super) const NAMES: [&str; 2] = [MUSIC_BUS, EFFECTS_BUS];
/// Hertz, the amount of reverb, and its seconds.
const UNTOUCHED: [f32; 4] = [20_000.0, 0.0, 1.8, 0.0];

impl Sound {
    /// Changes how the music and its stems sound, for as long as this is called on every tick.
    pub fn music_bus(&mut self) -> Bus<'_> {
        self.bus(0)
    }

    /// Changes how effects and loops sound, for as long as this is called on every tick.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn update(tick: &mut Tick, is_under_water: bool) {
    /// if is_under_water {
    ///     tick.sound.effects_bus().low_pass(500.0).reverb(0.3);
    /// }
    /// # }
    /// ```
    pub fn effects_bus(&mut self) -> Bus<'_> {
        self.bus(1)
    }

    fn bus(&mut self, index: usize) -> Bus<'_> {
        self.assets.link().require(NEEDS_MUSIC);
        Bus(self.declared.buses[index].get_or_insert(UNTOUCHED))
    }
}

/// Options for a bus. Changes to them glide.
pub struct Bus<'a>(&'a mut [f32; 4]);

impl Bus<'_> {
    /// Cuts what is above this many hertz, from 20 to 20,000.
    pub fn low_pass(self, hertz: f32) -> Self {
        self.0[0] = hertz;
        self
    }

    /// The amount of reverb, from 0 to 1.
    pub fn reverb(self, amount: f32) -> Self {
        self.0[1] = amount;
        self
    }

    /// The seconds that the reverb lasts, from 0.1 to 10. It is 1.8 otherwise.
    pub fn room(self, seconds: f32) -> Self {
        self.0[2] = seconds;
        self
    }
}
