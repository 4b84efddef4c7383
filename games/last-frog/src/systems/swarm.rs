//! The stress test: the ordinary systems, kept topped up with machines and projectiles.

use super::fight::Fight;
use crate::rules::Rules;
use crate::run::Run;
use crate::run::projectile::Charge;
use jamjack_api::prelude::*;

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
            self.spawn_machine(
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
