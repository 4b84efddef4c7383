//! The systems, and the order in which they take a tick of a run.

mod attacks;
mod casting;
mod crowd;
mod ending;
mod fan;
mod fight;
mod flight;
mod harm;
mod movement;
mod pickups;
mod spawning;
mod swarm;
mod upgrades;
pub mod waves;
mod wrecks;

use crate::rules::Rules;
use crate::rules::spells::Stats;
use crate::run::{Mode, Run};
use crowd::Crowd;
use fight::Fight;
use jamjack_api::prelude::*;

impl Run {
    pub fn update(&mut self, rules: &Rules, tick: &mut Tick) {
        self.fx.camera.tick();
        if self.fx.stop.tick(&mut tick.input) {
            return;
        }
        if self.ending.is_some() {
            self.update_ending(rules, tick);
        } else if self.offer.is_some() {
            return self.update_offer(rules, tick);
        } else {
            self.play(rules, tick);
        }
        self.fx.tick(&rules.particles, tick);
    }

    fn play(&mut self, rules: &Rules, tick: &mut Tick) {
        let stats = self.build.stats(rules);
        if self.clock.is_multiple_of(30) {
            let song = match self.boss(rules) {
                Some(_) => "foundry",
                None if self.tally.bosses % 2 == 1 => "midnight",
                None => "rust",
            };
            tick.sound.music(song).fade(1.5);
        }
        self.frog.update(
            self.moss.covers(self.frog.at),
            &rules.tuning.frog,
            &stats,
            &mut self.fx,
            tick,
        );
        let leash = if self.mode == Mode::Swarm {
            rules.tuning.swarm.leash
        } else {
            self.spawn_waves(rules, tick);
            self.run_attacks(rules, tick);
            rules.waves.leash
        };
        movement::advance(&mut self.machines, self.frog.at, leash, self.clock, rules);
        self.fight(stats, rules, tick);
        self.clear_wrecks(rules, tick);
        if self.mode == Mode::Swarm {
            self.refill_swarm(rules, tick);
        }
        self.clock += 1;
        self.fx.camera.center = self.frog.at.round();
        if self.ending.is_some() {
            return;
        }
        if self.frog.health(&stats) <= 0.0 {
            return self.end(false, tick);
        }
        if self.frog.health(&stats) < stats.health * 0.25 && self.clock.is_multiple_of(50) {
            tick.sound.play("heartbeat");
        }
        self.collect_pickups(&stats, rules, tick);
        self.level_up(rules, tick);
    }

    fn fight(&mut self, stats: Stats, rules: &Rules, tick: &mut Tick) {
        let ferocity = self.ferocity(rules);
        let crowd = Crowd::build(&mut self.grid, &mut self.bosses, &mut self.machines, rules);
        let swarm = self.mode == Mode::Swarm;
        for (_, obstacle) in rules.ruins.around(self.frog.at).filter(|_| !swarm) {
            crowd.avoid(obstacle, &mut self.machines, rules);
            if !self.frog.leap.is_running() {
                // Eased, so that a leap which ends on a ruin slides off it.
                let out = Circle::new(self.frog.at, rules.tuning.frog.radius).push_out(obstacle);
                self.frog.at += out.unwrap_or_default().clamp_length_max(3.0);
            }
        }
        let Self {
            frog,
            build,
            machines,
            projectiles,
            fx,
            tally,
            hazards,
            ..
        } = self;
        let mut fight = Fight {
            rules,
            tick,
            stats,
            crowd,
            frog,
            build,
            machines,
            projectiles,
            fx,
            tally,
        };
        fight.cast_spells();
        fight.fly_projectiles();
        if swarm {
            fight.refill_projectiles();
        } else {
            fight.update_hazards(hazards, ferocity);
        }
    }

    /// After a win, a wave of green spreads from the frog and takes every machine that it reaches.
    fn update_ending(&mut self, rules: &Rules, tick: &mut Tick) {
        let Some(ending) = &mut self.ending else {
            return;
        };
        ending.age += 1;
        self.frog.squash.tick(0.1);
        let Some(reach) = self.green_wave_radius() else {
            return;
        };
        self.moss.grow(self.frog.at, reach);
        for machine in &mut self.machines {
            machine.flash = 0;
            if machine.at.distance(self.frog.at) < reach {
                machine.health = 0.0;
            }
        }
        self.clear_wrecks(rules, tick);
        self.loot.attract_gems();
        self.collect_pickups(&self.build.stats(rules), rules, tick);
    }
}
