//! What every part of a run's picture is drawn from.

use crate::content::Content;
use crate::content::floors::Look;
use crate::reality::Reality;
use crate::run::Run;
use jamjack_api::prelude::*;

/// How fast a swap spreads, in pixels a tick, and the ticks until it has covered the screen.
pub const WAVE_SPEED: f32 = 13.0;
pub const WAVE_TICKS: u32 = 42;

/// A run, and the data that it is drawn with.
pub struct RunView<'a> {
    pub run: &'a Run,
    pub content: &'a Content,
}

impl RunView<'_> {
    pub fn look(&self, reality: Reality) -> &Look {
        &self.content.floor(self.run.depth).look[reality]
    }

    /// The reality that a point shows, which is the old one until a swap's wave has passed it.
    pub fn reality_at(&self, point: Vec2) -> Reality {
        let clock = &self.run.clock;
        let waiting =
            clock.age < WAVE_TICKS && point.distance(clock.origin) > clock.age as f32 * WAVE_SPEED;
        if waiting {
            clock.reality.other()
        } else {
            clock.reality
        }
    }
}
