//! The state of one run.

pub mod build;
pub mod cards;
mod depth;
pub mod effects;
pub mod frog;
pub mod hazards;
pub mod loot;
pub mod machine;
pub mod moss;
pub mod projectile;
pub mod tally;

use crate::rules::Rules;
use crate::rules::catalog::Id;
use crate::rules::machines::Boss;
use crate::screen::SCREEN;
use build::{Build, learn};
use cards::{Growth, Offer};
use depth::DepthOrder;
use effects::Effects;
use frog::Frog;
use hazards::Hazards;
use jamjack_api::prelude::*;
use loot::Loot;
use machine::Machine;
use moss::Moss;
use projectile::Projectile;
use serde::{Deserialize, Serialize};
use tally::Tally;

/// How fast the green spreads after a win, in pixels a tick, and how far.
pub const GREEN_WAVE_SPEED: f32 = 3.5;
const GREEN_WAVE_REACH: f32 = 780.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    /// The game proper, which the last boss ends.
    Main,
    Endless,
    /// The stress test.
    Swarm,
}

#[derive(Serialize, Deserialize)]
pub struct Ending {
    pub won: bool,
    pub age: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub mode: Mode,
    /// The difficulty.
    pub night: Id,
    /// Ticks of play, which leaves out choosing and hit-stop.
    pub clock: u32,
    pub frog: Frog,
    pub build: Build,
    pub growth: Growth,
    pub offer: Option<Offer>,
    pub machines: Pool<Machine>,
    pub projectiles: Pool<Projectile>,
    pub hazards: Hazards,
    pub loot: Loot,
    pub moss: Moss,
    pub fx: Effects,
    pub tally: Tally,
    pub ending: Option<Ending>,
    /// Whether the stress test is seen from near by.
    pub close_up: bool,
    pub grid: Grid,
    #[serde(skip)]
    pub bosses: Vec<usize>,
    #[serde(skip)]
    pub depth: DepthOrder,
}

impl Run {
    pub fn new(mode: Mode, night: Id, first_spell: Id, rules: &Rules) -> Self {
        let mut run = Self {
            mode,
            night,
            clock: 0,
            frog: Frog::new(),
            build: Build::default(),
            growth: Growth {
                level: 1,
                ..Growth::default()
            },
            offer: None,
            machines: Pool::with_capacity(rules.waves.most_machines + 256),
            projectiles: Pool::with_capacity(512),
            hazards: Hazards::new(),
            loot: Loot::new(&rules.tuning.loot),
            moss: Moss::new(),
            fx: Effects::new(SCREEN),
            tally: Tally::new(rules.spells.len()),
            ending: None,
            close_up: false,
            grid: Grid::new(),
            bosses: Vec::with_capacity(8),
            depth: DepthOrder::default(),
        };
        learn(&mut run.build.spells, first_spell);
        run.moss.grow(Vec2::ZERO, 52.0);
        run
    }

    pub fn seconds(&self) -> f32 {
        self.clock as f32 / 60.0
    }

    pub fn score(&self, rules: &Rules) -> i64 {
        let (second, kill, boss) = rules.tuning.points;
        let points = i64::from(self.clock / 60) * second
            + i64::from(self.tally.kills) * kill
            + i64::from(self.tally.bosses) * boss;
        points * rules.nights[self.night].points
    }

    /// The boss that is alive, or one of them.
    pub fn boss<'a>(&'a self, rules: &'a Rules) -> Option<(&'a Machine, &'a Boss)> {
        self.machines
            .iter()
            .find_map(|machine| Some((machine, rules.machines[machine.kind].boss.as_ref()?)))
    }

    /// The radius of the green wave, while it spreads.
    pub fn green_wave_radius(&self) -> Option<f32> {
        let reach = self.ending.as_ref().filter(|ending| ending.won)?.age as f32 * GREEN_WAVE_SPEED;
        (reach < GREEN_WAVE_REACH).then_some(reach)
    }

    /// What the machines' damage is multiplied by now.
    pub fn ferocity(&self, rules: &Rules) -> f32 {
        rules.waves.ferocity.at(self.seconds()) * rules.nights[self.night].ferocity
    }
}
