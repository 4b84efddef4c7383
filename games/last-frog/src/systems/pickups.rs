//! The frog collecting loot.

use crate::rules::Rules;
use crate::rules::machines::Prize;
use crate::rules::spells::Stats;
use crate::run::Run;
use jamjack_api::prelude::*;

/// Gems gathered in quick succession climb this scale, in semitones.
const CHIME: [f32; 10] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0, 19.0, 21.0];

impl Run {
    pub fn collect_pickups(&mut self, stats: &Stats, rules: &Rules, tick: &mut Tick) {
        let tuning = &rules.tuning.loot;
        let frog = self.frog.at;
        let loot = &mut self.loot;
        let magnet = tuning.magnet * stats.magnet;
        if loot.streak_left.tick() {
            loot.streak = 0;
        }
        let gathered = loot.gems.despawn_if(|gem| {
            let arrived = gem.home_in(frog, magnet, tuning.pull);
            if arrived && let Prize::Gem(worth) = gem.prize {
                self.growth.experience += worth as f32 * stats.learning;
            }
            arrived
        });
        if gathered > 0 && loot.streak_left.remaining() < 27 {
            tick.sound
                .play("gem")
                .pitch(pow(2.0, CHIME[loot.streak % CHIME.len()] / 12.0));
            self.fx.particles.emit("twinkle", frog);
            loot.streak += 1;
            loot.streak_left.start(30);
        }
        let mut moon = false;
        loot.treats.despawn_if(|treat| {
            // Treats need a closer pass than gems, so that a fly can be left for later.
            if !treat.home_in(frog, tuning.magnet * 0.6, tuning.pull) {
                return treat.prize != Prize::Lotus && treat.at.distance(frog) > rules.ruins.block;
            }
            match treat.prize {
                Prize::Fly => self.frog.heal(tuning.fly_heals),
                Prize::Moon => moon = true,
                Prize::Lotus => self.growth.owed += 1,
                Prize::Gem(_) => {}
            }
            self.fx.particles.emit("mend", frog);
            tick.sound.play(if treat.prize == Prize::Fly {
                "gulp"
            } else {
                "treasure"
            });
            true
        });
        if moon {
            loot.attract_gems();
        }
    }
}
