//! The clock that swaps the dream and the nightmare.

use crate::reality::Reality;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Clock {
    pub reality: Reality,
    /// Paused while a shrine holds the nightmare.
    pub timer: Timer,
    /// Ticks since the last swap, which spreads from `origin`.
    pub age: u32,
    pub origin: Vec2,
    pub swaps: u32,
    pub request: Option<Vec2>,
}

impl Clock {
    /// At the start of a dream, with no swap still spreading.
    pub fn settled(swaps: u32) -> Self {
        Self {
            age: 600,
            swaps,
            ..Self::default()
        }
    }

    /// Swaps reality at the end of this tick, in a wave from `origin`. Any code may call this; requests
    /// on one tick count as one.
    pub fn swap(&mut self, origin: Vec2) {
        self.request = Some(origin);
    }
}
