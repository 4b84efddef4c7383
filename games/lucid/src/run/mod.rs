//! The state of one night's dream.

pub mod bullet;
pub mod clock;
pub mod dreamer;
pub mod effects;
pub mod enemy;
pub mod loot;

use crate::content::Content;
use crate::content::dungeon::{Dungeon, Place};
use crate::content::upgrades::Boons;
use crate::content::weapons::Weapon;
use crate::reality::Reality;
use crate::room::{Room, Side};
use bullet::{Bullet, Strike};
use clock::Clock;
use dreamer::Dreamer;
use effects::Effects;
use enemy::Enemy;
use jamjack_api::prelude::*;
use jamjack_api::rand::SeedableRng;
use loot::{Dust, Heart, Offer};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fate {
    Lost,
    Awake,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Phase {
    Playing,
    Leaving(Side, Countdown),
    Rising(Countdown),
    Ending(Fate, Countdown),
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub seed: u32,
    pub gentle: bool,
    /// For whatever the seed decides. Sparks and pitches use `tick.rng`.
    pub dice: Random,
    pub phase: Phase,
    pub fade_in: Countdown,
    pub depth: usize,
    pub dungeon: Dungeon,
    /// The index of the dreamer's place in the dungeon.
    pub here: usize,
    pub room: Room,
    /// The way to the dreamer from every tile.
    pub paths: FlowField,
    pub locked: bool,
    /// Ticks since the doors locked or opened.
    pub since_doors: u32,
    /// Waves still to come.
    pub waves: u32,
    /// How far the dark has come along the escape.
    pub darkness: Option<f32>,
    pub clock: Clock,
    pub dreamer: Dreamer,
    pub enemies: Pool<Enemy>,
    pub shots: Pool<Bullet>,
    pub hostile: Pool<Bullet>,
    pub strikes: Pool<Strike>,
    pub dust: Pool<Dust>,
    pub hearts: Pool<Heart>,
    pub offers: Vec<Offer>,
    pub effects: Effects,
    pub ticks: u32,
    pub kills: u32,
    pub score: u32,
}

impl Run {
    /// A run with no floor yet.
    pub fn new(seed: u32, gentle: bool, screen: Rect, content: &Content) -> Self {
        let mut run = Self {
            seed,
            gentle,
            dice: Random::seed_from_u64(seed.into()),
            phase: Phase::Playing,
            fade_in: Countdown::new(),
            depth: 0,
            dungeon: Dungeon::default(),
            here: 0,
            room: Room::default(),
            paths: FlowField::new(),
            locked: false,
            since_doors: 0,
            waves: 0,
            darkness: None,
            clock: Clock::default(),
            dreamer: Dreamer::new(content),
            enemies: Pool::with_capacity(32),
            shots: Pool::with_capacity(256),
            hostile: Pool::with_capacity(512),
            strikes: Pool::with_capacity(32),
            dust: Pool::with_capacity(128),
            hearts: Pool::with_capacity(16),
            offers: Vec::with_capacity(32),
            effects: Effects::new(screen),
            ticks: 0,
            kills: 0,
            score: 0,
        };
        run.dreamer.health = run.full_health(content);
        run
    }

    /// The score, after a gentle night's discount.
    pub fn points(&self, content: &Content) -> u32 {
        (self.score as f32
            * if self.gentle {
                content.tuning.gentle.score
            } else {
                1.0
            }) as u32
    }

    pub fn place(&self) -> &Place {
        &self.dungeon.places[self.here]
    }

    /// The weapon in hand, or the starting one if it has been removed from the file.
    pub fn weapon<'a>(&self, content: &'a Content) -> &'a Weapon {
        let starter = || &content.weapons[&content.tuning.dreamer.weapon];
        content
            .weapons
            .get(&self.dreamer.weapon)
            .unwrap_or_else(starter)
    }

    pub fn total_boons(&self, content: &Content) -> Boons {
        let found = self
            .dreamer
            .upgrades
            .iter()
            .filter_map(|name| content.upgrades.get(name));
        let active = found.filter(|upgrade| {
            upgrade
                .only_in
                .is_none_or(|only| only == self.clock.reality)
        });
        active.fold(Boons::default(), |sum, upgrade| sum + upgrade.gives)
    }

    pub fn full_health(&self, content: &Content) -> u32 {
        let extra = if self.gentle {
            content.tuning.gentle.hearts
        } else {
            0
        };
        (content.tuning.dreamer.hearts + extra + self.total_boons(content).hearts) * 2
    }

    pub fn thorns_are_out(&self, content: &Content) -> bool {
        self.clock.reality == Reality::Nightmare
            && self.clock.age > content.tuning.reality.thorn_delay
    }

    pub fn needs_heart(&self, content: &Content) -> bool {
        self.dreamer.health < self.full_health(content)
    }

    /// How long the present reality lasts if nothing disturbs it.
    pub fn reality_length(&self, content: &Content) -> u32 {
        let chase = content.floor(self.depth).chase.as_ref();
        chase.map_or(content.tuning.reality.lasts, |chase| chase.lasts)[self.clock.reality]
    }

    /// The ticks until the clock swaps reality, once it is time to warn of that.
    pub fn ticks_to_swap(&self, content: &Content) -> Option<u32> {
        let left = self.clock.timer.remaining(self.reality_length(content));
        (left <= content.tuning.reality.warning && !self.clock.timer.is_paused()).then_some(left)
    }

    pub fn nearest_enemy(&self, to: Vec2, reach: f32, except: &[Handle<Enemy>]) -> Option<usize> {
        let distance = |index: &usize| self.enemies[*index].at.distance(to);
        (0..self.enemies.len())
            .filter(|&index| {
                self.enemies[index].is_solid() && !except.contains(&self.enemies.handle_at(index))
            })
            .filter(|index| distance(index) < reach)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
