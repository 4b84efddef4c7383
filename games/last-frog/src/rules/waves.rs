//! The curves and set pieces that make a run harder, and the nights that scale them.

use super::catalog::Catalog;
use super::machines::MachineKind;
use jamjack_api::prelude::*;
use serde::Deserialize;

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
