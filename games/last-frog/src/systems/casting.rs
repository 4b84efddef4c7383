//! Spells casting themselves.

use super::fan::fan_offset;
use super::fight::{Fight, SpellHit};
use crate::rules::catalog::Id;
use crate::rules::spells::Cast;
use crate::run::build::Known;
use crate::run::effects::StreakLook;
use crate::run::projectile::{Charge, Projectile};
use jamjack_api::prelude::*;
use std::f32::consts::TAU;

/// Ticks before a spell that found nothing to do looks again.
const RETRY: u32 = 6;
/// The most machines that one bolt of lightning jumps through.
const LONGEST_CHAIN: usize = 32;

impl Fight<'_> {
    pub fn cast_spells(&mut self) {
        for slot in 0..self.build.spells.len() {
            let known = &mut self.build.spells[slot];
            known.rest.tick();
            if known.rest.is_running() {
                continue;
            }
            let known = *known;
            let rest = if self.cast(known) {
                self.tick
                    .sound
                    .play(self.rules.spells.name(known.id))
                    .pitch(self.tick.rng.between(0.94, 1.06));
                self.cooldown(known)
            } else {
                RETRY
            };
            self.build.spells[slot].rest.start(rest);
        }
    }

    fn cooldown(&self, known: Known) -> u32 {
        (self.rules.spells[known.id].level(known.level).cooldown as f32 / self.stats.haste) as u32
    }

    /// What a spell makes at its level, and how strong.
    fn projectile_and_charge(&self, known: Known) -> (Id, Charge) {
        let spell = &self.rules.spells[known.id];
        let level = spell.level(known.level);
        let charge = Charge {
            spell: known.id,
            power: level.power * self.stats.power,
            area: level.area * self.stats.area,
            extra_hits: level.extra_hits,
        };
        (
            spell.projectile_at(known.level, &self.rules.projectiles),
            charge,
        )
    }

    /// Returns whether there was anything to cast it at.
    fn cast(&mut self, known: Known) -> bool {
        let spell = &self.rules.spells[known.id];
        let count = spell.level(known.level).count;
        let from = self.frog.at;
        if spell.cast == Cast::Shield {
            let grows = self.frog.bubbles < count;
            self.frog.bubbles += u32::from(grows);
            return grows;
        }
        let (kind, charge) = self.projectile_and_charge(known);
        let range = spell.range
            * if spell.cast == Cast::Lash {
                charge.area
            } else {
                1.0
            };
        let Some(nearest) = self.nearest(from, range) else {
            return false;
        };
        // Aimed spells go for a boss in range, unless something else is about to bite.
        let pressed = self.machines[nearest].at.distance(from) < range * 0.25;
        let target = self
            .crowd
            .boss_within(from, range)
            .filter(|_| !pressed)
            .unwrap_or(nearest);
        let aim = (self.machines[target].at - from).normalize_or(Vec2::X);
        for nth in 0..count {
            let around = aim.rotate(polar(nth as f32 * TAU / count as f32, 1.0));
            match spell.cast {
                Cast::Aimed(gap) => {
                    // The first always flies true, and the rest fan out on either side of it.
                    let places = fan_offset(nth, count | 1);
                    self.launch(kind, charge, from, aim.rotate(polar(places * gap, 1.0)));
                }
                Cast::Around => self.launch(kind, charge, from, around),
                Cast::Plant(scatter) => {
                    let spot = from + around * scatter * self.tick.rng.between(0.6, 1.0);
                    self.launch(kind, charge, spot, around);
                }
                Cast::Lob => {
                    let victim = self.pick_target(nth, target, range);
                    let landing = self.machines[victim].at.move_towards(from, 14.0);
                    let velocity = (landing - from) / self.rules.projectiles[kind].life as f32;
                    self.projectiles
                        .spawn(Projectile::new(kind, charge, from, velocity));
                }
                Cast::Lash => self.lash(kind, charge, around * range),
                Cast::Chain => {
                    let first = self.pick_target(nth, target, range);
                    self.chain(kind, charge, first);
                }
                Cast::Shield => {}
            }
        }
        true
    }

    /// The first of a volley goes to the target, and the others to any machine in range.
    fn pick_target(&mut self, nth: u32, target: usize, range: f32) -> usize {
        let others = self.crowd.near.within(self.frog.at, range);
        if nth == 0 {
            target
        } else {
            self.tick.rng.pick(others).unwrap_or(target)
        }
    }

    fn spell_hit(&self, kind: Id, charge: Charge, direction: Vec2) -> SpellHit {
        let kind = &self.rules.projectiles[kind];
        SpellHit {
            spell: charge.spell,
            damage: kind.damage * charge.power,
            knock: direction * kind.knock,
            tangle: kind.tangle,
            color: kind.color,
        }
    }

    fn lash(&mut self, kind: Id, charge: Charge, reach: Vec2) {
        let tongue = Segment::new(self.frog.at, self.frog.at + reach);
        let half_width = self.rules.projectiles[kind].radius * charge.area;
        let hit = self.spell_hit(kind, charge, reach.normalize_or_zero());
        for index in self.crowd.around(
            self.frog.at + reach * 0.5,
            reach.length() * 0.5 + half_width,
        ) {
            if self.touches(
                index,
                tongue.closest_point(self.machines[index].at),
                half_width,
            ) {
                self.strike(index, hit);
            }
        }
        self.fx.streak(
            StreakLook::Tongue,
            self.frog.at,
            self.frog.at + reach,
            hit.color,
        );
    }

    fn chain(&mut self, kind: Id, charge: Charge, first: usize) {
        let data = &self.rules.projectiles[kind];
        let hit = self.spell_hit(kind, charge, Vec2::ZERO);
        let links = (data.hits.unwrap_or(1) + charge.extra_hits) as usize;
        let mut struck = [usize::MAX; LONGEST_CHAIN];
        let mut from = self.machines[first].at + vec2(24.0, -190.0);
        let mut next = Some(first);
        for link in 0..links.min(LONGEST_CHAIN) {
            let Some(index) = next else { break };
            let to = self.machines[index].at;
            if self.machines[index].is_alive() {
                self.strike(index, hit);
            }
            self.fx.streak(StreakLook::Lightning, from, to, hit.color);
            struck[link] = index;
            from = to;
            next = self
                .crowd
                .near
                .nearest_where(to, data.radius * charge.area, |other| {
                    self.machines[other].is_alive() && !struck.contains(&other)
                });
        }
    }

    /// A bubble has taken a hit: it bursts outward, and the next starts to form.
    pub fn pop_bubble(&mut self) {
        self.fx.particles.emit("suds", self.frog.at);
        self.fx.camera.shake(2.0, 10);
        self.tick.sound.play("pop");
        let is_shield = |known: &Known| self.rules.spells[known.id].cast == Cast::Shield;
        let Some(slot) = self.build.spells.iter().position(is_shield) else {
            return;
        };
        let known = self.build.spells[slot];
        let (kind, charge) = self.projectile_and_charge(known);
        let cooldown = self.cooldown(known);
        self.launch(kind, charge, self.frog.at, Vec2::X);
        if known.rest.remaining() <= RETRY {
            self.build.spells[slot].rest.start(cooldown);
        }
    }
}
