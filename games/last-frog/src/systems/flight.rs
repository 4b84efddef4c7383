//! Moves projectiles and lands their hits: one system, varied by data.

use super::fight::{Fight, SpellHit};
use crate::rules::catalog::Id;
use crate::rules::projectiles::{Flight, ProjectileKind};
use crate::run::projectile::{Charge, Projectile};
use jamjack_api::prelude::*;
use std::f32::consts::TAU;

/// How far a homing projectile sees, and the ticks between its looks.
const SIGHT: f32 = 130.0;
const LOOK_EVERY: u32 = 10;

impl Fight<'_> {
    /// Sends a projectile from `at` along the unit vector `direction`.
    pub fn launch(&mut self, kind: Id, charge: Charge, at: Vec2, direction: Vec2) {
        let data = &self.rules.projectiles[kind];
        let speed = if matches!(data.flight, Flight::Orbit(_)) {
            1.0
        } else {
            data.speed
        };
        self.projectiles
            .spawn(Projectile::new(kind, charge, at, direction * speed));
    }

    pub fn fly_projectiles(&mut self) {
        // Backwards, so that a despawn moves in only what has had its turn or has just been born.
        for index in (0..self.projectiles.len()).rev() {
            let mut projectile = self.projectiles[index];
            let kind = &self.rules.projectiles[projectile.kind];
            let before = projectile.at;
            projectile.age += 1;
            let home = self.steer(&mut projectile, kind);
            let spent = self.collide(&mut projectile, kind, before);
            if spent || home || projectile.age >= kind.life {
                self.projectiles.despawn_at(index);
                self.burst_projectile(&projectile, kind);
            } else {
                self.projectiles[index] = projectile;
            }
        }
    }

    /// Moves it. Returns whether it has come back to the frog.
    fn steer(&self, projectile: &mut Projectile, kind: &ProjectileKind) -> bool {
        match kind.flight {
            Flight::Orbit(distance) => {
                let unfurled =
                    (projectile.age.min(kind.life.saturating_sub(projectile.age)) as f32 / 12.0)
                        .min(1.0);
                projectile.velocity = projectile.velocity.rotate(polar(kind.speed, 1.0));
                projectile.at = self.frog.at
                    + projectile.velocity * distance * projectile.charge.area * unfurled;
                return false;
            }
            Flight::Return if projectile.age > kind.life / 8 => {
                let back = self.frog.at - projectile.at;
                let wanted = back.normalize_or_zero() * kind.speed * 1.2;
                projectile.velocity = approach(projectile.velocity, wanted, kind.speed / 22.0);
                if back.length() < kind.speed * 2.0 {
                    return true;
                }
            }
            _ if kind.homing > 0.0 => match self.machines.get(projectile.target) {
                Some(prey) => {
                    projectile.velocity =
                        steer(projectile.velocity, prey.at - projectile.at, kind.homing)
                }
                None if projectile.age.is_multiple_of(LOOK_EVERY) => {
                    let prey = self.nearest(projectile.at, SIGHT);
                    projectile.target = prey
                        .map(|index| self.machines.handle_at(index))
                        .unwrap_or_default();
                }
                None => {}
            },
            _ => {}
        }
        projectile.at += projectile.velocity;
        false
    }

    /// Strikes the machines that it has just met. Returns whether it is used up.
    ///
    /// A machine that it also touched a tick ago is passed over, so nothing has to remember its victims.
    fn collide(
        &mut self,
        projectile: &mut Projectile,
        kind: &ProjectileKind,
        before: Vec2,
    ) -> bool {
        let afresh = match kind.flight {
            Flight::Lob => return false,
            Flight::Patch(period) if !(projectile.age - 1).is_multiple_of(period) => return false,
            Flight::Patch(_) => true,
            _ => projectile.age == 1,
        };
        let Charge {
            spell,
            power,
            extra_hits,
            ..
        } = projectile.charge;
        let [radius_before, radius] =
            [1, 0].map(|ago| projectile.radius_at(projectile.age - ago, kind));
        for index in self.crowd.around(projectile.at, radius) {
            if !self.touches(index, projectile.at, radius) {
                continue;
            }
            let machine = &self.machines[index];
            let reach = radius_before + self.radius_of(index);
            if !afresh && machine.before.distance_squared(before) < reach * reach {
                continue;
            }
            let away = match kind.flight {
                Flight::Straight => projectile.velocity,
                Flight::Wave => machine.at - projectile.at,
                _ => machine.at - self.frog.at,
            };
            let knock = away.normalize_or_zero() * kind.knock;
            let damage = kind.damage * power;
            self.strike(
                index,
                SpellHit {
                    spell,
                    damage,
                    knock,
                    tangle: kind.tangle,
                    color: kind.color,
                },
            );
            projectile.hits += 1;
            projectile.target = Handle::default();
            if kind
                .hits
                .is_some_and(|most| projectile.hits >= most + extra_hits)
            {
                return true;
            }
        }
        false
    }

    fn burst_projectile(&mut self, projectile: &Projectile, kind: &ProjectileKind) {
        if let Some(effect) = &kind.end_effect {
            self.fx
                .particles
                .emit(effect, projectile.at)
                .scale(projectile.charge.area)
                .tint(kind.color);
            self.tick.sound.play(effect);
        }
        for (name, count) in &kind.bursts_into {
            let child = self.rules.projectiles.id(name);
            let start = self.tick.rng.angle();
            for nth in 0..*count {
                let direction = polar(start + nth as f32 * TAU / *count as f32, 1.0);
                self.launch(child, projectile.charge, projectile.at, direction);
            }
        }
    }
}
