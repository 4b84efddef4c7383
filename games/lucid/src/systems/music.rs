//! Which music plays, and at what pitch.

use crate::content::Content;
use crate::room::RoomKind;
use crate::run::{Phase, Run};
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
        // Music starts from its top, so a reality that comes back takes its song up at the next part.
        let parts = if duel { &look.boss_music } else { &look.music };
        if let Some(part) = parts.get(self.clock.swaps as usize / 2 % parts.len().max(1)) {
            tick.sound
                .music(part)
                .fade(0.5)
                .pitch(1.0 - self.clock.reality.choose(sag, 0.0));
        }
    }
}
