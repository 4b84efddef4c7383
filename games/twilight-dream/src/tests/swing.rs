//! The grapple and the body.

use super::*;
use crate::rules::bestiary::Heat;
use std::f32::consts::TAU;

/// A lantern of the garden with open air beneath it.
const LANTERN: Vec2 = vec2(1180.0, 240.0);

/// Hanging from that lantern at `offset`.
fn hanging(offset: Vec2, velocity: Vec2) -> Sandbox {
    let mut sandbox = Sandbox::new(GARDEN);
    sandbox
        .put(LANTERN + offset, velocity)
        .run(1, holding(-offset));
    assert_eq!(
        sandbox
            .dream
            .dreamer
            .grapple
            .rope
            .and_then(|rope| rope.lantern),
        Some(0)
    );
    sandbox
}

fn offset(sandbox: &Sandbox) -> Vec2 {
    -sandbox.dream.way_to(LANTERN, &sandbox.rules)
}

#[test]
fn a_small_swing_has_a_pendulums_period_and_comes_back_as_high() {
    let start = polar(TAU / 4.0 + 0.25, 200.0);
    let mut sandbox = hanging(start, Vec2::ZERO);
    let path: Vec<Vec2> = (0..180)
        .map(|_| offset(sandbox.run(1, holding(Vec2::Y))))
        .collect();
    let back = (100..180)
        .min_by(|&a, &b| path[a].x.total_cmp(&path[b].x))
        .unwrap();
    let period = TAU * (200.0 / sandbox.rules.arena().gravity).sqrt();
    assert!(
        (back as f32 - period).abs() < 3.0,
        "{back} ticks against {period}"
    );
    assert!(
        path[back].distance(start) < 2.0 && path.iter().all(|at| (at.length() - 200.0).abs() < 0.5)
    );
}

#[test]
fn a_drop_turns_height_into_speed() {
    let mut sandbox = hanging(vec2(-180.0, 0.0), Vec2::ZERO);
    let fastest = (0..70)
        .map(|_| {
            sandbox
                .run(1, holding(Vec2::Y))
                .dream
                .dreamer
                .velocity
                .length()
        })
        .fold(0.0, f32::max);
    let ideal = (2.0 * sandbox.rules.arena().gravity * 180.0).sqrt();
    assert!(
        (fastest / ideal - 1.0).abs() < 0.03,
        "{fastest} against {ideal}"
    );
}

#[test]
fn reeling_in_shortens_the_rope_and_quickens_the_swing() {
    let [(slack_length, slack_speed), (length, speed)] = [0.0, 1.0].map(|reel| {
        let mut sandbox = hanging(vec2(-60.0, 290.0), vec2(10.0, 2.0));
        sandbox.run(
            24,
            Controls {
                reel,
                ..holding(Vec2::Y)
            },
        );
        (
            offset(&sandbox).length(),
            sandbox.dream.dreamer.velocity.length(),
        )
    });
    assert!(
        length < slack_length - 70.0 && speed > slack_speed * 1.2,
        "{speed} against {slack_speed}"
    );
}

#[test]
fn letting_go_keeps_the_momentum() {
    let mut sandbox = hanging(vec2(-200.0, 100.0), vec2(4.0, 8.0));
    let before = sandbox.run(22, holding(Vec2::Y)).dream.dreamer.velocity;
    let after = sandbox.run(1, IDLE).dream.dreamer.velocity;
    assert!(sandbox.dream.dreamer.grapple.rope.is_none() && before.length() > 11.0);
    assert!(after.distance(before + Vec2::Y * sandbox.rules.arena().gravity) < 0.1);
}

#[test]
fn the_aim_is_assisted_but_not_from_behind_or_beyond_reach() {
    let caught = |offset: Vec2, aim: Vec2| {
        let mut sandbox = Sandbox::new(GARDEN);
        sandbox
            .put(LANTERN + offset, Vec2::ZERO)
            .run(1, holding(aim));
        sandbox
            .dream
            .dreamer
            .grapple
            .rope
            .and_then(|rope| rope.lantern)
            == Some(0)
    };
    assert!(caught(vec2(-200.0, 200.0), polar(-TAU / 8.0 + 0.35, 1.0)));
    assert!(!caught(vec2(-200.0, 200.0), vec2(-1.0, 1.0)));
    assert!(!caught(vec2(-200.0, 520.0), vec2(200.0, -520.0)));
}

#[test]
fn the_hook_holds_in_stone() {
    let mut sandbox = Sandbox::new(GARDEN);
    sandbox
        .put(vec2(480.0, 860.0), Vec2::ZERO)
        .run(600, holding(Vec2::NEG_Y));
    assert!(
        sandbox
            .dream
            .dreamer
            .grapple
            .rope
            .is_some_and(|rope| rope.lantern.is_none())
    );
}

#[test]
fn a_held_lantern_gutters_and_later_relights() {
    let mut sandbox = hanging(vec2(0.0, 200.0), Vec2::ZERO);
    let tuning = sandbox.rules.tuning.clone();
    sandbox.run(tuning.lanterns.burn_ticks as u32 + 5, holding(Vec2::NEG_Y));
    assert!(sandbox.dream.dreamer.grapple.rope.is_none() && !sandbox.dream.lanterns[0].lit);
    assert!(
        sandbox
            .hover(tuning.lanterns.relight_ticks as u32)
            .dream
            .lanterns[0]
            .lit
    );
}

#[test]
fn a_turning_lantern_carries_the_rope() {
    let mut sandbox = Sandbox::new(ORRERY);
    let first = sandbox.dream.lanterns[6].at;
    sandbox
        .put(
            sandbox.dream.corner.to(first) + vec2(0.0, 150.0),
            Vec2::ZERO,
        )
        .run(90, holding(Vec2::NEG_Y));
    let rope = sandbox.dream.dreamer.grapple.rope.unwrap();
    let lantern = sandbox.dream.lanterns[6].at;
    assert!(first.to(lantern).length() > 150.0 && rope.anchor == lantern);
    assert!((129.0..151.0).contains(&sandbox.dream.dreamer.at.to(lantern).length()));
}

#[test]
fn she_lands_on_an_island_and_never_gets_inside_one() {
    let mut sandbox = Sandbox::new(GARDEN);
    sandbox
        .put(vec2(480.0, 200.0), Vec2::Y * 23.0)
        .run(300, IDLE);
    assert!(
        sandbox.dream.dreamer.grounded
            && sandbox.saw(|event| matches!(event, Event::Bounced { .. }))
    );
    for arena in [GARDEN, AQUEDUCT, ORRERY] {
        let mut sandbox = Sandbox::new(arena);
        let mut rng = Random::seed_from_u64(5);
        for _ in 0..600 {
            let wild = Controls {
                aim: rng.direction(),
                grapple: rng.chance(0.8),
                reel: rng.spread(1.5).round(),
                lean: rng.spread(1.0),
            };
            sandbox.run(30, wild);
            assert!(
                !sandbox
                    .dream
                    .terrain_around(sandbox.dream.dreamer.at, &sandbox.rules)
                    .is_near(0.0)
            );
        }
    }
}

#[test]
fn every_arena_lets_her_fall_for_ever_and_falling_alone_never_sets_her_ablaze() {
    for arena in [GARDEN, AQUEDUCT, ORRERY, SWARM] {
        let mut sandbox = Sandbox::new(arena);
        assert!(
            sandbox.run(600, IDLE).events.is_empty() && sandbox.dream.dreamer.heat() == Heat::Cold
        );
    }
}

#[test]
fn a_hoop_hurls_her_on_if_she_has_swung_lately() {
    let mut sandbox = Sandbox::new(AQUEDUCT);
    let hoop = sandbox.rules.arena().hoops[0];
    sandbox
        .put(hoop - Vec2::Y * 100.0, Vec2::Y * 8.0)
        .run(6, IDLE);
    assert_eq!(sandbox.dream.dreamer.heat(), Heat::WhiteHot);
    sandbox
        .hover(sandbox.rules.tuning.dreamer.hoop_airtime)
        .put(hoop - Vec2::Y * 100.0, Vec2::Y * 8.0)
        .run(6, IDLE);
    assert_eq!(sandbox.dream.dreamer.heat(), Heat::Cold);
}
