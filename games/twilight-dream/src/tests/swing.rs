//! The grapple and the body.

use super::*;
use crate::rules::bestiary::Heat;
use std::f32::consts::TAU;

/// A lantern of the garden with open air beneath it.
const LANTERN: Vec2 = vec2(1180.0, 240.0);

/// Hanging from that lantern at `offset`.
fn hanging(offset: Vec2, velocity: Vec2) -> Fixture {
    let mut fixture = Fixture::new(GARDEN);
    fixture
        .put(LANTERN + offset, velocity)
        .run(1, holding(-offset));
    assert_eq!(
        fixture
            .dream
            .dreamer
            .grapple
            .rope
            .and_then(|rope| rope.lantern),
        Some(0)
    );
    fixture
}

fn offset(fixture: &Fixture) -> Vec2 {
    -fixture.dream.way_to(LANTERN, &fixture.rules)
}

#[test]
fn a_small_swing_has_a_pendulums_period_and_comes_back_as_high() {
    let start = polar(TAU / 4.0 + 0.25, 200.0);
    let mut fixture = hanging(start, Vec2::ZERO);
    let path: Vec<Vec2> = (0..180)
        .map(|_| offset(fixture.run(1, holding(Vec2::Y))))
        .collect();
    let back = (100..180)
        .min_by(|&a, &b| path[a].x.total_cmp(&path[b].x))
        .unwrap();
    let period = TAU * (200.0 / fixture.rules.arena().gravity).sqrt();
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
    let mut fixture = hanging(vec2(-180.0, 0.0), Vec2::ZERO);
    let fastest = (0..70)
        .map(|_| {
            fixture
                .run(1, holding(Vec2::Y))
                .dream
                .dreamer
                .velocity
                .length()
        })
        .fold(0.0, f32::max);
    let ideal = (2.0 * fixture.rules.arena().gravity * 180.0).sqrt();
    assert!(
        (fastest / ideal - 1.0).abs() < 0.03,
        "{fastest} against {ideal}"
    );
}

#[test]
fn reeling_in_shortens_the_rope_and_quickens_the_swing() {
    let [(slack_length, slack_speed), (length, speed)] = [0.0, 1.0].map(|reel| {
        let mut fixture = hanging(vec2(-60.0, 290.0), vec2(10.0, 2.0));
        fixture.run(
            24,
            Controls {
                reel,
                ..holding(Vec2::Y)
            },
        );
        (
            offset(&fixture).length(),
            fixture.dream.dreamer.velocity.length(),
        )
    });
    assert!(
        length < slack_length - 70.0 && speed > slack_speed * 1.2,
        "{speed} against {slack_speed}"
    );
}

#[test]
fn letting_go_keeps_the_momentum() {
    let mut fixture = hanging(vec2(-200.0, 100.0), vec2(4.0, 8.0));
    let before = fixture.run(22, holding(Vec2::Y)).dream.dreamer.velocity;
    let after = fixture.run(1, IDLE).dream.dreamer.velocity;
    assert!(fixture.dream.dreamer.grapple.rope.is_none() && before.length() > 11.0);
    assert!(after.distance(before + Vec2::Y * fixture.rules.arena().gravity) < 0.1);
}

#[test]
fn the_aim_is_assisted_but_not_from_behind_or_beyond_reach() {
    let caught = |offset: Vec2, aim: Vec2| {
        let mut fixture = Fixture::new(GARDEN);
        fixture
            .put(LANTERN + offset, Vec2::ZERO)
            .run(1, holding(aim));
        fixture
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
    let mut fixture = Fixture::new(GARDEN);
    fixture
        .put(vec2(480.0, 860.0), Vec2::ZERO)
        .run(600, holding(Vec2::NEG_Y));
    assert!(
        fixture
            .dream
            .dreamer
            .grapple
            .rope
            .is_some_and(|rope| rope.lantern.is_none())
    );
}

#[test]
fn a_held_lantern_gutters_and_later_relights() {
    let mut fixture = hanging(vec2(0.0, 200.0), Vec2::ZERO);
    let tuning = fixture.rules.tuning.clone();
    fixture.run(tuning.lanterns.burn_ticks as u32 + 5, holding(Vec2::NEG_Y));
    assert!(fixture.dream.dreamer.grapple.rope.is_none() && !fixture.dream.lanterns[0].lit);
    assert!(
        fixture
            .hover(tuning.lanterns.relight_ticks as u32)
            .dream
            .lanterns[0]
            .lit
    );
}

#[test]
fn a_turning_lantern_carries_the_rope() {
    let mut fixture = Fixture::new(ORRERY);
    let first = fixture.dream.lanterns[6].at;
    fixture
        .put(
            fixture.dream.corner.to(first) + vec2(0.0, 150.0),
            Vec2::ZERO,
        )
        .run(90, holding(Vec2::NEG_Y));
    let rope = fixture.dream.dreamer.grapple.rope.unwrap();
    let lantern = fixture.dream.lanterns[6].at;
    assert!(first.to(lantern).length() > 150.0 && rope.anchor == lantern);
    assert!((129.0..151.0).contains(&fixture.dream.dreamer.at.to(lantern).length()));
}

#[test]
fn she_lands_on_an_island_and_never_gets_inside_one() {
    let mut fixture = Fixture::new(GARDEN);
    fixture
        .put(vec2(480.0, 200.0), Vec2::Y * 23.0)
        .run(300, IDLE);
    assert!(
        fixture.dream.dreamer.grounded
            && fixture.saw(|event| matches!(event, Event::Bounced { .. }))
    );
    for arena in [GARDEN, AQUEDUCT, ORRERY] {
        let mut fixture = Fixture::new(arena);
        let mut rng = Random::seed_from_u64(5);
        for _ in 0..600 {
            let wild = Controls {
                aim: rng.direction(),
                grapple: rng.chance(0.8),
                reel: rng.spread(1.5).round(),
                lean: rng.spread(1.0),
            };
            fixture.run(30, wild);
            assert!(
                !fixture
                    .dream
                    .terrain_around(fixture.dream.dreamer.at, &fixture.rules)
                    .is_near(0.0)
            );
        }
    }
}

#[test]
fn every_arena_lets_her_fall_for_ever_and_falling_alone_never_sets_her_ablaze() {
    for arena in [GARDEN, AQUEDUCT, ORRERY, SWARM] {
        let mut fixture = Fixture::new(arena);
        assert!(
            fixture.run(600, IDLE).events.is_empty() && fixture.dream.dreamer.heat() == Heat::Cold
        );
    }
}

#[test]
fn a_hoop_hurls_her_on_if_she_has_swung_lately() {
    let mut fixture = Fixture::new(AQUEDUCT);
    let hoop = fixture.rules.arena().hoops[0];
    fixture
        .put(hoop - Vec2::Y * 100.0, Vec2::Y * 8.0)
        .run(6, IDLE);
    assert_eq!(fixture.dream.dreamer.heat(), Heat::WhiteHot);
    fixture
        .hover(fixture.rules.tuning.dreamer.hoop_airtime)
        .put(hoop - Vec2::Y * 100.0, Vec2::Y * 8.0)
        .run(6, IDLE);
    assert_eq!(fixture.dream.dreamer.heat(), Heat::Cold);
}
