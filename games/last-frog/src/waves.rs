//! When machines arrive: waves that spend a budget, and set pieces on the clock.

use crate::catalog::{Catalog, Id};
use crate::machines::{Machine, MachineKind};
use crate::rules::Rules;
use crate::run::Run;
use jamjack_api::prelude::*;
use serde::Deserialize;
use std::f32::consts::TAU;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waves {
    /// Ticks from one wave to the next.
    pub period: u32,
    /// What a wave may spend, by the second.
    pub budget: Curve,
    /// Multiplies the health of new machines, by the second.
    pub toughness: Curve,
    /// Multiplies their damage, by the second.
    pub ferocity: Curve,
    /// Multiplies the budget while a boss is alive.
    pub boss_share: f32,
    /// No more arrive while there are this many.
    pub most_machines: usize,
    /// How far a machine may fall behind.
    pub leash: f32,
    /// By the second.
    pub events: Timeline<Event>,
}

/// A difficulty. Its numbers multiply the waves' curves and the score.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Night {
    pub text: String,
    pub budget: f32,
    pub toughness: f32,
    pub ferocity: f32,
    pub points: i64,
}

#[derive(Deserialize)]
pub enum Event {
    Announce(String),
    /// A closing circle of one kind.
    Surround(String, u32),
    Boss(String),
}

impl Waves {
    pub fn check(&self, machines: &Catalog<MachineKind>) -> Result<(), String> {
        if self.period == 0 {
            return Err("the period must be at least 1".into());
        }
        self.events
            .steps()
            .iter()
            .try_for_each(|(_, event)| match event {
                Event::Surround(name, _) | Event::Boss(name) => machines.require(name),
                Event::Announce(_) => Ok(()),
            })
    }

    pub fn budget_at(&self, clock: u32) -> u32 {
        self.budget.at(clock as f32 / 60.0) as u32
    }
}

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
    pub fn send_waves(&mut self, rules: &Rules, tick: &mut Tick) {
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
                    let at = self.out_of_sight(out) + out * spread + tick.rng.in_circle(spread);
                    self.bring(kind, at, rules, &mut tick.rng);
                }
            }
        }
        if self.clock.is_multiple_of(60) {
            for event in waves.events.at(self.clock / 60) {
                self.stage(event, rules, tick);
            }
        }
    }

    fn stage(&mut self, event: &Event, rules: &Rules, tick: &mut Tick) {
        match event {
            Event::Announce(text) => {
                self.fx.announce(text);
                tick.sound.play("alarm");
            }
            Event::Surround(name, count) => {
                let radius = self.fx.camera.visible().size().length() * 0.5;
                for nth in 0..*count {
                    let at = self.frog.at + polar(nth as f32 * TAU / *count as f32, radius);
                    self.bring(rules.machines.id(name), at, rules, &mut tick.rng);
                }
            }
            Event::Boss(name) => {
                let at = self.out_of_sight(Vec2::NEG_Y) - Vec2::Y * 30.0;
                self.bring(rules.machines.id(name), at, rules, &mut tick.rng);
                self.fx.camera.shake(6.0, 60);
                tick.rumble(0.8, 40);
                tick.sound.play("roar");
            }
        }
    }

    /// Adds a machine, as tough as they are by now.
    pub fn bring(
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

    /// What the machines' damage is multiplied by now.
    pub fn ferocity(&self, rules: &Rules) -> f32 {
        rules.waves.ferocity.at(self.seconds()) * rules.nights[self.night].ferocity
    }

    /// The point just off the screen in a direction from the frog.
    fn out_of_sight(&self, direction: Vec2) -> Vec2 {
        let half = self.fx.camera.visible().size() * 0.5 + 20.0;
        self.frog.at + direction * (half / direction.abs()).min_element()
    }
}
