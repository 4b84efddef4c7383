//! What a dead machine leaves behind.

use crate::rules::Rules;
use crate::rules::machines::Prize;
use crate::run::machine::Machine;
use crate::run::{Mode, Run};
use jamjack_api::prelude::*;

impl Run {
    /// Takes the dead out of the pool, and leaves loot and moss where they fell.
    pub fn clear_wrecks(&mut self, rules: &Rules, tick: &mut Tick) {
        for index in (0..self.machines.len()).rev() {
            if !self.machines[index].is_alive() {
                let machine = self.machines.despawn_at(index);
                self.scrap(&machine, rules, tick);
            }
        }
    }

    fn scrap(&mut self, machine: &Machine, rules: &Rules, tick: &mut Tick) {
        let kind = &rules.machines[machine.kind];
        let at = machine.at;
        self.tally.kills += 1;
        self.fx.wreck(at, kind.radius);
        if self.mode == Mode::Swarm {
            return;
        }
        self.moss.grow(at, kind.radius * 1.5);
        self.loot.drop(
            Prize::Gem(kind.experience),
            at,
            &rules.tuning.loot,
            &mut tick.rng,
        );
        for &(prize, chance) in &kind.drops {
            if tick.rng.chance(chance) {
                let spot = at + tick.rng.direction() * kind.radius;
                self.loot
                    .drop(prize, spot, &rules.tuning.loot, &mut tick.rng);
            }
        }
        if let Some((name, count)) = &kind.cargo {
            self.spawn_group(name, *count, at, rules, &mut tick.rng);
        }
        if let Some(boss) = &kind.boss {
            self.tally.bosses += 1;
            self.hazards.clear();
            self.moss.grow(at, 110.0);
            self.fx.boss_destroyed(at, tick);
            if boss.last && self.mode == Mode::Main {
                self.end(true, tick);
            }
        }
    }
}
