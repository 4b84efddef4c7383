//! How machines move.

use crate::rules::Rules;
use crate::rules::machines::Gait;
use crate::run::machine::{Machine, Stance};
use jamjack_api::prelude::*;

/// The share of a knock that is left after a tick.
const KNOCK_KEPT: f32 = 0.84;
/// The share of its speed that a tangled machine keeps.
const TANGLED_SPEED: f32 = 0.45;

/// Moves every machine one step. One left further behind than `leash` comes back in ahead of the frog.
pub fn advance(machines: &mut [Machine], frog: Vec2, leash: f32, clock: u32, rules: &Rules) {
    for machine in machines {
        let kind = &rules.machines[machine.kind];
        let offset = frog - machine.at;
        let distance = offset.length().max(0.01);
        let toward = offset * (1.0 / distance);
        if distance > leash {
            machine.at = frog + toward * leash * 0.85;
        }
        if matches!(machine.stance, Stance::Advance | Stance::Halt) {
            machine.heading = toward;
        }
        let step = match (machine.stance, kind.gait) {
            (Stance::Halt | Stance::Aim(_), _) => Vec2::ZERO,
            (Stance::Charge(speed), _) => machine.heading * speed,
            (_, Gait::Weave(width)) => {
                let swing = (clock.wrapping_add(machine.quirk.into()) % 128) as f32 / 32.0 - 2.0;
                (toward + toward.perp() * (swing.abs() - 1.0) * width) * kind.speed
            }
            (_, Gait::Circle(range)) if distance < range => {
                toward.perp() * kind.speed * if machine.quirk < 128 { 0.6 } else { -0.6 }
            }
            _ => toward * kind.speed,
        };
        machine.before = machine.at;
        machine.at +=
            step * if machine.tangled > 0 {
                TANGLED_SPEED
            } else {
                1.0
            } + machine.knock;
        // Left to dwindle, a knock would become a denormal number, which is slow to multiply.
        machine.knock = if machine.knock.length_squared() > 1e-4 {
            machine.knock * KNOCK_KEPT
        } else {
            Vec2::ZERO
        };
        machine.flash = machine.flash.saturating_sub(1);
        machine.tangled = machine.tangled.saturating_sub(1);
    }
}
