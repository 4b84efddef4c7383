//! What machines do besides walking: the moves that their timelines are written in.

use crate::hazards::{Blast, Shot};
use crate::machines::Stance;
use crate::rules::Rules;
use crate::run::Run;
use jamjack_api::prelude::*;
use serde::Deserialize;
use std::f32::consts::TAU;

#[derive(Deserialize)]
pub enum Move {
    Advance,
    Halt,
    /// Stops, fixes its heading, and marks this much of the way.
    Aim(f32),
    /// Rushes along its heading at this speed.
    Charge(f32),
    /// Shots along its heading, `gap` radians apart.
    Fan {
        count: u32,
        gap: f32,
        speed: f32,
    },
    /// Shots all round, starting `turn` of the way from one to the next.
    Ring {
        count: u32,
        speed: f32,
        turn: f32,
    },
    /// Marks the ground where the frog is going, and elsewhere within `scatter`, then blasts it.
    Shell {
        count: u32,
        scatter: f32,
        radius: f32,
        fuse: u32,
    },
    Summon(String, u32),
    /// Stands still and blows itself up after `fuse` ticks. The blast comes even if it is scrapped first.
    Detonate {
        radius: f32,
        fuse: u32,
    },
    /// Scraps itself.
    Expire,
}

impl Run {
    /// Advances the timeline of each machine that is in range or in the middle of an attack.
    pub fn attack(&mut self, rules: &Rules, tick: &mut Tick) {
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
                self.perform(index, step, rules, tick);
            }
        }
    }

    fn perform(&mut self, index: usize, step: &Move, rules: &Rules, tick: &mut Tick) {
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
                (0..count).for_each(|shot| fire(fanned(shot, count) * gap, speed));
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
                self.release(name, count, at, rules, &mut tick.rng);
                "summon"
            }
        };
        tick.sound
            .play(sound)
            .pan((at.x - self.frog.at.x) / 400.0)
            .pitch(if kind.boss.is_some() { 0.7 } else { 1.0 });
    }

    /// Throws new machines out from `at`, as far as there is room for them.
    pub fn release(&mut self, name: &str, count: u32, at: Vec2, rules: &Rules, rng: &mut Random) {
        let room = rules
            .waves
            .most_machines
            .saturating_sub(self.machines.len());
        for _ in 0..room.min(count as usize) {
            let out = rng.direction();
            let handle = self.bring(rules.machines.id(name), at + out * 6.0, rules, rng);
            if let Some(machine) = self.machines.get_mut(handle) {
                machine.knock = out * 3.0;
            }
        }
    }
}

/// How many places the `nth` of `count` things is from their middle.
pub fn fanned(nth: u32, count: u32) -> f32 {
    nth as f32 - (count as f32 - 1.0) * 0.5
}
