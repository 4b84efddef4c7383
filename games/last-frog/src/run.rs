//! One run: its state, and the order in which the systems take a tick.

use crate::catalog::Id;
use crate::crowd::Crowd;
use crate::effects::Effects;
use crate::fight::Fight;
use crate::frog::Frog;
use crate::hazards::Hazards;
use crate::loot::Loot;
use crate::machines::{self, Boss, Machine};
use crate::moss::Moss;
use crate::projectiles::Projectile;
use crate::rules::Rules;
use crate::spells::{Build, Stats, learn};
use crate::upgrades::{Growth, Offer};
use crate::view::{DepthOrder, SCREEN};
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// How fast the green spreads after a win, in pixels a tick, and how far.
pub const BLOOM_SPEED: f32 = 3.5;
const BLOOM_REACH: f32 = 780.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    /// The game proper, which the last boss ends.
    Main,
    Endless,
    /// The stress test.
    Swarm,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    pub kills: u32,
    pub bosses: u32,
    /// Damage that bubbles took.
    pub blocked: f32,
    /// By spell.
    damage: Vec<f64>,
}

impl Tally {
    pub fn credit(&mut self, spell: Id, damage: f32) {
        if let Some(total) = self.damage.get_mut(usize::from(spell)) {
            *total += f64::from(damage);
        }
    }

    pub fn damage_by(&self, spell: Id) -> f64 {
        self.damage.get(usize::from(spell)).copied().unwrap_or(0.0)
    }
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
    grid: Grid,
    #[serde(skip)]
    bosses: Vec<usize>,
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
            tally: Tally {
                damage: vec![0.0; rules.spells.len()],
                ..Tally::default()
            },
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

    pub fn update(&mut self, rules: &Rules, tick: &mut Tick) {
        self.fx.camera.tick();
        if self.fx.stop.tick(&mut tick.input) {
            return;
        }
        if self.ending.is_some() {
            self.linger(rules, tick);
        } else if self.offer.is_some() {
            return self.choose(rules, tick);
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
        self.frog.hop(
            self.moss.covers(self.frog.at),
            &rules.tuning.frog,
            &stats,
            &mut self.fx,
            tick,
        );
        let leash = if self.mode == Mode::Swarm {
            rules.tuning.swarm.leash
        } else {
            self.send_waves(rules, tick);
            self.attack(rules, tick);
            rules.waves.leash
        };
        machines::advance(&mut self.machines, self.frog.at, leash, self.clock, rules);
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
        self.gather(&stats, rules, tick);
        self.level_up(rules, tick);
    }

    fn fight(&mut self, stats: Stats, rules: &Rules, tick: &mut Tick) {
        let ferocity = self.ferocity(rules);
        let crowd = Crowd::gather(&mut self.grid, &mut self.bosses, &mut self.machines, rules);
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
            fight.threaten(hazards, ferocity);
        }
    }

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

    /// After a win, a wave of green spreads from the frog and takes every machine that it reaches.
    fn linger(&mut self, rules: &Rules, tick: &mut Tick) {
        let Some(ending) = &mut self.ending else {
            return;
        };
        ending.age += 1;
        self.frog.squash.tick(0.1);
        let Some(reach) = self.bloom() else { return };
        self.moss.grow(self.frog.at, reach);
        for machine in &mut self.machines {
            machine.flash = 0;
            if machine.at.distance(self.frog.at) < reach {
                machine.health = 0.0;
            }
        }
        self.clear_wrecks(rules, tick);
        self.loot.draw_in_gems();
        self.gather(&self.build.stats(rules), rules, tick);
    }

    /// The radius of the green wave, while it spreads.
    pub fn bloom(&self) -> Option<f32> {
        let reach = self.ending.as_ref().filter(|ending| ending.won)?.age as f32 * BLOOM_SPEED;
        (reach < BLOOM_REACH).then_some(reach)
    }

    pub fn go_endless(&mut self, rules: &Rules) {
        self.mode = Mode::Endless;
        self.ending = None;
        self.frog.heal(self.build.stats(rules).health);
        self.fx.announce("The factories wake again");
    }
}
