//! Ending a run, and carrying a won one on.

use crate::rules::Rules;
use crate::run::{Ending, Mode, Run};
use jamjack_api::prelude::*;

impl Run {
    pub fn end(&mut self, won: bool, tick: &mut Tick) {
        self.ending = Some(Ending { won, age: 0 });
        self.projectiles.clear();
        self.frog.leap.stop();
        self.frog.mercy.stop();
        self.frog.stride = 0;
        if won {
            tick.sound.music("dawn").fade(2.0);
        } else {
            self.fx.stop.freeze(15);
            self.fx
                .particles
                .emit("leaves", self.frog.at)
                .count(40)
                .scale(2.0);
            tick.sound.stop_music();
            tick.sound.play("lament");
        }
    }

    pub fn go_endless(&mut self, rules: &Rules) {
        self.mode = Mode::Endless;
        self.ending = None;
        self.frog.heal(self.build.stats(rules).health);
        self.fx.announce("The factories wake again");
    }
}
