//! Lanterns: what the grapple catches. One burns down while it is held, so no swing lasts for ever.

use crate::rules::Rules;
use crate::torus::Spot;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lantern {
    pub at: Spot,
    pub velocity: Vec2,
    /// From 1 down to 0, when it goes out until it is full again.
    pub flame: f32,
    pub lit: bool,
}

/// Puts the lanterns where the arena has them at this `age`, and burns the one that is `held`.
pub fn update_all(
    lanterns: &mut Vec<Lantern>,
    rules: &Rules,
    corner: Spot,
    age: u32,
    held: Option<usize>,
) {
    let arena = rules.arena();
    let tuning = &rules.tuning.lanterns;
    let turning = arena.wheels.iter().flat_map(|wheel| {
        let turns = (age as f32 / wheel.period).fract();
        let spoke = move |n| (turns + n as f32 / wheel.lanterns as f32) * TAU;
        (0..wheel.lanterns).map(move |n| wheel.at + polar(spoke(n), wheel.radius))
    });
    let mut count = 0;
    for (index, place) in arena.lanterns.iter().copied().chain(turning).enumerate() {
        let at = arena.size.wrap(corner.moved(place));
        if index == lanterns.len() {
            lanterns.push(Lantern {
                at,
                velocity: Vec2::ZERO,
                flame: 1.0,
                lit: true,
            });
        }
        let lantern = &mut lanterns[index];
        lantern.velocity = arena.size.between(lantern.at, at);
        lantern.at = at;
        let change = if held == Some(index) {
            -1.0 / tuning.burn_ticks
        } else {
            1.0 / tuning.relight_ticks
        };
        lantern.flame = (lantern.flame + change).clamp(0.0, 1.0);
        lantern.lit = if lantern.lit {
            lantern.flame > 0.0
        } else {
            lantern.flame == 1.0
        };
        count += 1;
    }
    lanterns.truncate(count);
}
