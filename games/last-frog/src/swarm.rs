//! The stress test: the ordinary systems, kept topped up with machines and projectiles.

use crate::catalog::Catalog;
use crate::fight::Fight;
use crate::machines::MachineKind;
use crate::projectiles::{Charge, ProjectileKind};
use crate::rules::Rules;
use crate::run::Run;
use jamjack_api::prelude::*;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SwarmTuning {
    pub machines: usize,
    pub projectiles: usize,
    /// The kinds to use, with their weights.
    pub machine_kinds: Vec<(String, f32)>,
    pub projectile_kinds: Vec<(String, f32)>,
    /// Multiplies the projectiles' damage.
    pub power: f32,
    /// From far off, and from near by.
    pub zoom: (f32, f32),
    /// Machines arrive between these distances.
    pub arrive: (f32, f32),
    pub leash: f32,
}

impl SwarmTuning {
    pub fn check(
        &self,
        machines: &Catalog<MachineKind>,
        projectiles: &Catalog<ProjectileKind>,
    ) -> Result<(), String> {
        self.machine_kinds
            .iter()
            .try_for_each(|(name, _)| machines.require(name))?;
        self.projectile_kinds
            .iter()
            .try_for_each(|(name, _)| projectiles.require(name))
    }
}

fn any<'a>(kinds: &'a [(String, f32)], rng: &mut Random) -> &'a str {
    rng.pick_weighted(kinds, |(_, weight)| *weight)
        .map_or("", |(name, _)| name)
}

impl Run {
    pub fn refill_swarm(&mut self, rules: &Rules, tick: &mut Tick) {
        let swarm = &rules.tuning.swarm;
        let rng = &mut tick.rng;
        self.close_up ^= tick.input.pressed("redraw");
        let zoom = if self.close_up {
            swarm.zoom.1
        } else {
            swarm.zoom.0
        };
        self.fx.camera.zoom = approach(self.fx.camera.zoom, zoom, self.fx.camera.zoom * 0.02);
        // The first fill covers the whole ring, and replacements join at its rim.
        let (near, far) = swarm.arrive;
        let nearest = if self.machines.is_empty() {
            near
        } else {
            far * 0.9
        };
        while self.machines.len() < swarm.machines {
            let at =
                self.frog.at + rng.direction() * rng.between(nearest * nearest, far * far).sqrt();
            self.bring(
                rules.machines.id(any(&swarm.machine_kinds, rng)),
                at,
                rules,
                rng,
            );
        }
    }
}

impl Fight<'_> {
    pub fn refill_projectiles(&mut self) {
        let swarm = &self.rules.tuning.swarm;
        let charge = Charge {
            spell: 0,
            power: swarm.power,
            area: 1.0,
            extra_hits: 0,
        };
        while self.projectiles.len() < swarm.projectiles {
            let kind = self
                .rules
                .projectiles
                .id(any(&swarm.projectile_kinds, &mut self.tick.rng));
            // Seven turning arms, so that it reads as one great spell.
            let arm = self.tick.rng.random_range(0..7) as f32 * std::f32::consts::TAU / 7.0;
            let out = polar(
                arm + (self.tick.count() % 6283) as f32 * 0.02 + self.tick.rng.spread(0.16),
                1.0,
            );
            let at = self.frog.at + out * self.tick.rng.between(20.0, 90.0);
            self.launch(kind, charge, at, out);
        }
    }
}
