//! What the systems that trade blows share for one tick, and the one place where machines take damage.

use super::crowd::Crowd;
use crate::rules::Rules;
use crate::rules::catalog::Id;
use crate::rules::spells::Stats;
use crate::run::build::Build;
use crate::run::effects::Effects;
use crate::run::frog::Frog;
use crate::run::machine::{FLASH_TICKS, Machine};
use crate::run::projectile::Projectile;
use crate::run::tally::Tally;
use jamjack_api::prelude::*;

/// Indices into `machines` hold for the whole fight: the dead are only cleared away after it.
pub struct Fight<'a> {
    pub rules: &'a Rules,
    pub tick: &'a mut Tick,
    pub stats: Stats,
    pub crowd: Crowd<'a>,
    pub frog: &'a mut Frog,
    pub build: &'a mut Build,
    pub machines: &'a mut Pool<Machine>,
    pub projectiles: &'a mut Pool<Projectile>,
    pub fx: &'a mut Effects,
    pub tally: &'a mut Tally,
}

#[derive(Clone, Copy)]
pub struct SpellHit {
    pub spell: Id,
    pub damage: f32,
    pub knock: Vec2,
    /// Ticks for which it slows.
    pub tangle: u8,
    pub color: Color,
}

impl Fight<'_> {
    pub fn radius_of(&self, index: usize) -> f32 {
        self.rules.machines[self.machines[index].kind].radius
    }

    /// Whether a living machine overlaps this circle.
    pub fn touches(&self, index: usize, center: Vec2, radius: f32) -> bool {
        let machine = &self.machines[index];
        let reach = radius + self.radius_of(index);
        machine.is_alive() && machine.at.distance_squared(center) < reach * reach
    }

    pub fn nearest(&self, center: Vec2, reach: f32) -> Option<usize> {
        self.crowd
            .near
            .nearest_where(center, reach, |index| self.machines[index].is_alive())
    }

    pub fn strike(&mut self, index: usize, hit: SpellHit) {
        let lucky = self.tick.rng.chance(self.stats.luck);
        let damage = hit.damage
            * if lucky {
                self.rules.tuning.lucky_hit
            } else {
                1.0
            };
        let machine = &mut self.machines[index];
        let kind = &self.rules.machines[machine.kind];
        self.tally.credit(hit.spell, damage.min(machine.health));
        machine.health -= damage;
        machine.knock = (machine.knock + hit.knock / kind.weight).clamp_length_max(6.0);
        if kind.boss.is_none() {
            machine.tangled = machine.tangled.max(hit.tangle);
        }
        if machine.flash == 0 {
            machine.flash = FLASH_TICKS;
        }
        let above = machine.at + vec2(self.tick.rng.spread(kind.radius), -kind.radius - 4.0);
        self.fx.hit(machine.at, above, damage, lucky, hit.color);
    }
}
