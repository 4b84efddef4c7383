//! What machines do besides walking: performing the moves of their timelines.

use super::fan::fan_offset;
use crate::rules::Rules;
use crate::rules::machines::Move;
use crate::run::Run;
use crate::run::hazards::{Blast, Shot};
use crate::run::machine::Stance;
use jamjack_api::prelude::*;
use std::f32::consts::TAU;

impl Run {
    /// Advances the timeline of each machine that is in range or in the middle of an attack.
    pub fn run_attacks(&mut self, rules: &Rules, tick: &mut Tick) {
        for index in 0..self.machines.len() {
            let machine = &mut self.machines[index];
            let kind = &rules.machines[machine.kind];
            let Some(usual) = &kind.attacks else { continue };
            if kind.boss.is_some() && !machine.enraged && machine.health < machine.full_health * 0.5
            {
                // From the top, so that no charge comes without its warning.
                machine.enraged = true;
                machine.attack_clock = 0;
                machine.stance = Stance::Advance;
                self.fx.explosion(machine.at, 3.0);
                tick.sound.play("roar").pitch(1.3);
            }
            if machine.stance == Stance::Advance && machine.at.distance(self.frog.at) > kind.range {
                continue;
            }
            let timeline = kind
                .boss
                .as_ref()
                .filter(|_| machine.enraged)
                .map_or(usual, |boss| &boss.enraged);
            machine.attack_clock += 1;
            for step in timeline.at(machine.attack_clock - 1) {
                self.perform_move(index, step, rules, tick);
            }
        }
    }

    fn perform_move(&mut self, index: usize, step: &Move, rules: &Rules, tick: &mut Tick) {
        let ferocity = self.ferocity(rules);
        let machine = &mut self.machines[index];
        let kind = &rules.machines[machine.kind];
        let at = machine.at;
        let heading = machine.heading;
        let damage = kind.damage * ferocity;
        let mut fire = |angle: f32, speed: f32| {
            let direction = heading.rotate(polar(angle, 1.0));
            self.hazards.shots.spawn(Shot::new(
                at + direction * kind.radius,
                direction * speed,
                damage,
            ));
        };
        let sound = match *step {
            Move::Advance => return machine.stance = Stance::Advance,
            Move::Halt => return machine.stance = Stance::Halt,
            Move::Expire => return machine.health = 0.0,
            Move::Aim(length) => {
                machine.heading = (self.frog.at - at).normalize_or(heading);
                machine.stance = Stance::Aim(length);
                "aim"
            }
            Move::Charge(speed) => {
                machine.stance = Stance::Charge(speed);
                "charge"
            }
            Move::Fan { count, gap, speed } => {
                (0..count).for_each(|shot| fire(fan_offset(shot, count) * gap, speed));
                self.fx
                    .particles
                    .emit("muzzle", at + heading * (kind.radius + 4.0))
                    .toward(heading);
                "cannon"
            }
            Move::Ring { count, speed, turn } => {
                (0..count).for_each(|shot| fire((shot as f32 + turn) * TAU / count as f32, speed));
                "cannon"
            }
            Move::Shell {
                count,
                scatter,
                radius,
                fuse,
            } => {
                let ahead =
                    self.frog.at + self.frog.velocity.clamp_length_max(1.5) * fuse as f32 * 0.5;
                for shell in 0..count {
                    let miss = if shell == 0 {
                        Vec2::ZERO
                    } else {
                        tick.rng.in_circle(scatter)
                    };
                    self.hazards.blasts.spawn(Blast::new(
                        ahead + miss,
                        radius,
                        fuse + shell * 4,
                        damage,
                    ));
                }
                "mortar"
            }
            Move::Detonate { radius, fuse } => {
                machine.stance = Stance::Halt;
                self.hazards
                    .blasts
                    .spawn(Blast::new(at, radius, fuse, damage));
                "fuse"
            }
            Move::Summon(ref name, count) => {
                self.spawn_group(name, count, at, rules, &mut tick.rng);
                "summon"
            }
        };
        tick.sound
            .play(sound)
            .pan((at.x - self.frog.at.x) / 400.0)
            .pitch(if kind.boss.is_some() { 0.7 } else { 1.0 });
    }
}
