//! Which music plays, and at what pitch.

use crate::content::Content;
use crate::room::RoomKind;
use crate::run::{Phase, Run};
use jamjack_api::TICKS_PER_SECOND;
use jamjack_api::prelude::*;

impl Run {
    pub fn play_music(&self, tick: &mut Tick, content: &Content) {
        let look = &content.floor(self.depth).look[self.clock.reality];
        if matches!(self.phase, Phase::Ending(..)) {
            return tick.sound.stop_music();
        }
        let duel = self.locked && self.place().kind == RoomKind::Boss;
        // The tape drags as the nightmare draws near.
        let sag = self
            .ticks_to_swap(content)
            .map_or(0.0, |left| remap(left as f32, 120.0..0.0, 0.0..0.07));
        // A reality that comes back takes its song up about where it left off.
        let heard = self.clock.swaps / 2 * content.tuning.reality.lasts[self.clock.reality];
        tick.sound
            .music(if duel { &look.boss_music } else { &look.music })
            .start_at(heard as f32 / TICKS_PER_SECOND as f32)
            .fade(0.5)
            .pitch(1.0 - self.clock.reality.choose(sag, 0.0));
    }
}
