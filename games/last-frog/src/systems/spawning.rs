//! Adding machines to a run.

use crate::rules::Rules;
use crate::rules::catalog::Id;
use crate::run::Run;
use crate::run::machine::Machine;
use jamjack_api::prelude::*;

impl Run {
    /// Adds a machine, as tough as they are by now.
    pub fn spawn_machine(
        &mut self,
        kind: Id,
        at: Vec2,
        rules: &Rules,
        rng: &mut Random,
    ) -> Handle<Machine> {
        let toughness =
            rules.waves.toughness.at(self.seconds()) * rules.nights[self.night].toughness;
        self.machines.spawn(Machine::new(
            kind,
            at,
            rules.machines[kind].health * toughness,
            rng,
        ))
    }

    /// Throws new machines out from `at`, as far as there is room for them.
    pub fn spawn_group(
        &mut self,
        name: &str,
        count: u32,
        at: Vec2,
        rules: &Rules,
        rng: &mut Random,
    ) {
        let room = rules
            .waves
            .most_machines
            .saturating_sub(self.machines.len());
        for _ in 0..room.min(count as usize) {
            let out = rng.direction();
            let handle = self.spawn_machine(rules.machines.id(name), at + out * 6.0, rules, rng);
            if let Some(machine) = self.machines.get_mut(handle) {
                machine.knock = out * 3.0;
            }
        }
    }
}
