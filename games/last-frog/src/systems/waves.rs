//! When machines arrive: waves that spend a budget, and set pieces on the clock.

use crate::rules::Rules;
use crate::rules::catalog::{Catalog, Id};
use crate::rules::machines::MachineKind;
use crate::rules::waves::Event;
use crate::run::Run;
use jamjack_api::prelude::*;
use std::f32::consts::TAU;

/// Picks evenly among the kinds that `budget` can afford, and pays for the pick.
pub fn buy(budget: &mut u32, machines: &Catalog<MachineKind>, rng: &mut Random) -> Option<Id> {
    let priced = machines
        .iter()
        .filter_map(|(id, kind)| Some((id, kind.cost?)));
    let left = *budget;
    let (id, cost) = rng.pick(priced.filter(|&(_, cost)| cost <= left))?;
    *budget -= cost;
    Some(id)
}

impl Run {
    pub fn spawn_waves(&mut self, rules: &Rules, tick: &mut Tick) {
        let waves = &rules.waves;
        if self.clock.is_multiple_of(waves.period) {
            let share = if self.boss(rules).is_some() {
                waves.boss_share
            } else {
                1.0
            };
            let mut budget = (waves.budget_at(self.clock) as f32
                * share
                * rules.nights[self.night].budget) as u32;
            while self.machines.len() < waves.most_machines
                && let Some(kind) = buy(&mut budget, &rules.machines, &mut tick.rng)
            {
                let squad = rules.machines[kind].squad;
                let out = tick.rng.direction();
                let spread = (squad as f32).sqrt() * 14.0;
                for _ in 0..squad {
                    let at = self.offscreen_point(out) + out * spread + tick.rng.in_circle(spread);
                    self.spawn_machine(kind, at, rules, &mut tick.rng);
                }
            }
        }
        if self.clock.is_multiple_of(60) {
            for event in waves.events.at(self.clock / 60) {
                self.start_event(event, rules, tick);
            }
        }
    }

    fn start_event(&mut self, event: &Event, rules: &Rules, tick: &mut Tick) {
        match event {
            Event::Announce(text) => {
                self.fx.announce(text);
                tick.sound.play("alarm");
            }
            Event::Surround(name, count) => {
                let radius = self.fx.camera.visible().size().length() * 0.5;
                for nth in 0..*count {
                    let at = self.frog.at + polar(nth as f32 * TAU / *count as f32, radius);
                    self.spawn_machine(rules.machines.id(name), at, rules, &mut tick.rng);
                }
            }
            Event::Boss(name) => {
                let at = self.offscreen_point(Vec2::NEG_Y) - Vec2::Y * 30.0;
                self.spawn_machine(rules.machines.id(name), at, rules, &mut tick.rng);
                self.fx.camera.shake(6.0, 60);
                tick.rumble(0.8, 40);
                tick.sound.play("roar");
            }
        }
    }

    /// The point just off the screen in a direction from the frog.
    fn offscreen_point(&self, direction: Vec2) -> Vec2 {
        let half = self.fx.camera.visible().size() * 0.5 + 20.0;
        self.frog.at + direction * (half / direction.abs()).min_element()
    }
}
