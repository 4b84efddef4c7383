//! A bot that swings: it plays behind the title screen, and in the tests.

use crate::controls::Controls;
use crate::dream::Dream;
use crate::rules::Rules;
use crate::rules::bestiary::Heat;
use jamjack_api::prelude::*;

/// The least time between ropes, which is about what a hand needs.
const FLIGHT_TICKS: u32 = 20;
const SHORTEST_SWING: u32 = 18;
const LONGEST_SWING: u32 = 95;
/// It reels in until it is this fast.
const CRUISE: f32 = 17.5;

pub fn steer(dream: &Dream, rules: &Rules) -> Controls {
    let dreamer = &dream.dreamer;
    let torus = rules.arena().size;
    let speed = dreamer.velocity.length();
    let heading = dreamer.velocity.normalize_or(Vec2::Y);
    let lined_up = |way: Vec2| {
        way.dot(heading) > 0.0 && way.length() < 520.0 && way.perp_dot(heading).abs() < 50.0
    };
    let mut prey_ahead = false;
    let mut danger_ahead = false;
    for nightmare in dream.nightmares.all.iter().take(300) {
        if lined_up(torus.between(dreamer.at, nightmare.at)) {
            let breaks = dreamer.heat() >= rules.bestiary.breed(nightmare.kind).breaks_at;
            prey_ahead = prey_ahead || breaks;
            danger_ahead = danger_ahead || !breaks;
        }
    }
    let stars = || {
        dream
            .constellation
            .iter()
            .flat_map(|stars| stars.left(dreamer.at, torus))
    };
    let stone_ahead = || {
        dream
            .terrain_around(dreamer.at, rules)
            .edges()
            .any(|edge| edge.raycast(Vec2::ZERO, heading * 300.0).is_some())
    };
    let inviting =
        (prey_ahead || stars().any(|(_, way)| lined_up(way))) && !danger_ahead && !stone_ahead();
    let lean = dreamer.velocity.x.signum();

    if let Some(rope) = dreamer.grapple.rope {
        let gathering = stars().any(|(_, way)| way.length() < 170.0 && way.dot(heading) > 0.0);
        let ready =
            rope.age > SHORTEST_SWING && dreamer.heat() > Heat::Cold && inviting && !gathering;
        let grapple = !ready && rope.age < LONGEST_SWING;
        let reel = f32::from(speed < CRUISE && !(gathering && dreamer.heat() > Heat::Cold));
        return Controls {
            aim: heading,
            grapple,
            reel,
            lean,
        };
    }
    // A lantern off to the side turns her without a jolt.
    let ways = dream
        .lanterns
        .iter()
        .filter(|lantern| lantern.lit && lantern.flame > 0.4);
    let best = ways
        .map(|lantern| {
            let way = torus.between(dreamer.at, lantern.at);
            let starred = dream
                .constellation
                .as_ref()
                .is_some_and(|stars| stars.center == lantern.at);
            (
                way.normalize_or_zero().dot(heading).abs() - f32::from(starred) * 0.4,
                way,
            )
        })
        .filter(|(_, way)| (150.0..rules.tuning.grapple.reach).contains(&way.length()))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let coasting =
        dreamer.airtime < FLIGHT_TICKS || (inviting && speed > rules.tuning.dreamer.ablaze_speed);
    let grapple = !coasting && best.is_some_and(|(jolt, _)| jolt < 0.45 || speed < 6.0);
    Controls {
        aim: best.map_or(heading, |(_, way)| way.normalize()),
        grapple,
        reel: 0.0,
        lean,
    }
}
