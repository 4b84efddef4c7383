//! Swapping reality when the clock says so, or when something has asked for it.

use crate::content::Content;
use crate::run::Run;
use crate::run::clock::Clock;
use crate::run::effects::Caption;
use jamjack_api::prelude::*;

impl Run {
    pub fn update_reality(&mut self, tick: &mut Tick, content: &Content) {
        self.clock.age = self.clock.age.saturating_add(1);
        if self.clock.timer.every(self.reality_length(content)) {
            self.clock.swap(self.dreamer.at);
        }
        if self
            .ticks_to_swap(content)
            .is_some_and(|left| left.is_multiple_of(60))
        {
            tick.sound
                .play(self.clock.reality.choose("heartbeat", "chime"));
        }
        let Some(origin) = self.clock.request.take() else {
            return;
        };
        let reality = self.clock.reality.other();
        let held = self.clock.timer.is_paused();
        self.clock = Clock {
            reality,
            origin,
            swaps: self.clock.swaps + 1,
            ..Clock::default()
        };
        if held {
            self.clock.timer.pause();
        }
        for enemy in &mut self.enemies {
            enemy.change_form();
            self.effects
                .particles
                .emit(reality.choose("puff", "ichor"), enemy.at);
        }
        if self.clock.swaps == 1 && !held {
            self.effects.announce(Caption::FirstNightmare);
        }
        self.effects.camera.shake(reality.choose(2.0, 5.0), 30);
        tick.rumble(0.6, 20);
        tick.sound.play(reality.choose("to-dream", "to-nightmare"));
    }
}
