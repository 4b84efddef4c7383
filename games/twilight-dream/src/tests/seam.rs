//! Nothing can tell where the seam is.

use super::*;
use crate::lessons::{Lesson, Topic};
use crate::torus::{STEPS, Spot, each_image};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Moves everything in the world by `offset`, which leaves the seam somewhere else.
fn shift(dream: &mut Dream, offset: Vec2, rules: &Rules) {
    let slide = |spot: &mut Spot| *spot = rules.arena().size.wrap(spot.moved(offset));
    let before = dream.dreamer.at;
    slide(&mut dream.corner);
    slide(&mut dream.dreamer.at);
    dream
        .lanterns
        .iter_mut()
        .for_each(|lantern| slide(&mut lantern.at));
    dream
        .nightmares
        .all
        .iter_mut()
        .for_each(|nightmare| slide(&mut nightmare.at));
    dream
        .constellation
        .iter_mut()
        .for_each(|stars| slide(&mut stars.center));
    if let Some(rope) = &mut dream.dreamer.grapple.rope {
        rope.anchor = rope.anchor.moved(before.to(dream.dreamer.at));
    }
}

/// Everything about a dream, with each place measured from the arena's corner.
fn play_of(dream: &Dream, rules: &Rules) -> impl PartialEq + std::fmt::Debug + use<> {
    let place = |spot| rules.arena().size.between(dream.corner, spot);
    let dreamer = &dream.dreamer;
    let rope = dreamer.grapple.rope.map(|rope| dreamer.at.to(rope.anchor));
    let nightmares: Vec<_> = dream
        .nightmares
        .all
        .iter()
        .map(|each| (each.kind, place(each.at), each.velocity))
        .collect();
    let stars = dream
        .constellation
        .as_ref()
        .map(|stars| (place(stars.center), stars.taken));
    (
        place(dreamer.at),
        dreamer.velocity,
        rope,
        dreamer.hearts,
        nightmares,
        stars,
        dream.score.clone(),
        dream.events.clone(),
    )
}

fn in_box(spot: Spot, rules: &Rules) -> bool {
    rules.arena().size.wrap(spot) == spot
}

#[test]
fn shifting_the_whole_world_by_any_offset_gives_the_same_play() {
    let assets = Play::new(0).tick().assets.clone();
    let config = ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    };
    let swings_across = std::cell::Cell::new(0);
    let steps = -1_000_000..1_000_000;
    proptest!(config, |(arena in 0..3usize, seed: u64, phase in 0..6u32, when in 0..300, x in steps.clone(), y in steps)| {
        let rules = Rules::read(&assets, arena);
        let [mut plain, mut shifted] = [(); 2].map(|()| {
            let mut dream = Dream::new(arena, &rules, seed);
            dream.age = phase * rules.night.phase_ticks;
            dream.dreamer.hearts = 50;
            dream
        });
        for tick in 0..1200 {
            if tick == when {
                shift(&mut shifted, ivec2(x, y).as_vec2() / STEPS, &rules);
            }
            let controls = pilot::steer(&plain, &rules);
            let before = shifted.dreamer.at;
            plain.step(controls, &rules);
            shifted.step(controls, &rules);
            prop_assert_eq!(play_of(&plain, &rules), play_of(&shifted, &rules));
            let wrapped = before.to(shifted.dreamer.at) != shifted.dreamer.moved;
            swings_across.set(swings_across.get() + u32::from(wrapped && shifted.dreamer.grapple.rope.is_some()));
        }
    });
    assert!(
        swings_across.get() > 100,
        "only {} swings crossed the seam",
        swings_across.get()
    );
}

#[test]
fn an_hour_of_falling_stays_finite_and_in_the_box() {
    let mut fixture = Fixture::new(GARDEN);
    fixture
        .add(Kind::Moth, vec2(500.0, 0.0))
        .add(Kind::Jelly, vec2(-500.0, 300.0));
    let Fixture {
        mut dream, rules, ..
    } = fixture;
    let mut wraps = 0;
    for _ in 0..60 * 60 * 60 {
        let before = dream.dreamer.at;
        dream.dreamer.mercy.start(9);
        dream.step(IDLE, &rules);
        assert!(
            in_box(dream.dreamer.at, &rules)
                && dream.dreamer.velocity.y <= rules.tuning.dreamer.fall_speed
        );
        assert!(
            dream
                .nightmares
                .all
                .iter()
                .all(|each| in_box(each.at, &rules) && each.velocity.is_finite())
        );
        wraps += u32::from(dream.dreamer.at.1 < before.1);
    }
    assert!(
        wraps > 1500,
        "she fell through the world only {wraps} times"
    );
    assert_eq!(
        (dream.nightmares.all.len(), dream.dreamer.at.0),
        (2, Spot::default().moved(rules.arena().start).0)
    );
}

#[test]
fn the_picture_stays_near_the_dreamer_however_long_she_falls() {
    let mut play = enter(GARDEN, 1);
    for _ in 0..60 * 60 * 5 {
        play.edit().0.lesson = Some(Lesson::on(Topic::Catch));
        play.step(1);
    }
    let scene = &play.game().scene;
    assert!(
        scene.camera.center.length() < 300.0
            && scene.trail.iter().all(|(at, _)| at.length() < 400.0)
    );
    assert!(scene.scrolls.iter().all(|scroll| scroll.length() < 5000.0));
}

#[test]
fn the_grapple_reaches_across_the_seam_and_its_anchor_shifts_as_she_wraps() {
    let mut fixture = Fixture::new(GARDEN);
    fixture
        .put(vec2(1860.0, 400.0), vec2(7.0, 14.0))
        .run(1, holding(vec2(248.0, -140.0)));
    let rope_of = |fixture: &Fixture| {
        fixture
            .dream
            .dreamer
            .grapple
            .rope
            .expect("she holds the rope")
    };
    assert!(
        !in_box(rope_of(&fixture).anchor, &fixture.rules),
        "the anchor is an image beyond the seam"
    );
    let length = |fixture: &Fixture| {
        fixture
            .dream
            .dreamer
            .at
            .to(rope_of(fixture).anchor)
            .length()
    };
    let first = length(&fixture);
    for _ in 0..28 {
        assert!((length(fixture.run(1, holding(Vec2::X))) - first).abs() < 0.1);
    }
    let rope = rope_of(&fixture);
    assert_eq!(
        rope.anchor,
        fixture.dream.lanterns[rope.lantern.unwrap()].at,
        "now it is the lantern itself"
    );
}

#[test]
fn a_nightmare_follows_through_the_seam_and_never_turns_back() {
    let mut fixture = Fixture::new(GARDEN);
    fixture
        .put(vec2(150.0, 560.0), Vec2::ZERO)
        .add(Kind::Moth, vec2(-500.0, 0.0))
        .hover(20);
    assert!(
        fixture.dream.nightmares.all[0].at.0 > fixture.dream.dreamer.at.0,
        "it starts on the far side of the box"
    );
    while fixture.way_to(0).length() > 90.0 {
        let before = fixture.way_to(0).x;
        assert!(fixture.hover(1).way_to(0).x > before);
    }
    assert!(fixture.dream.nightmares.all[0].at.0 < fixture.dream.dreamer.at.0);
}

#[test]
fn strikes_and_bites_count_across_the_seam() {
    let mut fixture = Fixture::new(GARDEN);
    fixture
        .put(vec2(2020.0, 560.0), Vec2::X * 15.0)
        .add(Kind::Moth, Vec2::X * 60.0)
        .run(1, IDLE);
    assert_eq!(
        (
            fixture.dream.score.strikes,
            fixture.dream.dreamer.at.0 > 2000 * 256
        ),
        (1, true)
    );

    let mut fixture = Fixture::new(GARDEN);
    fixture
        .put(vec2(960.0, 1335.0), Vec2::ZERO)
        .add(Kind::Moth, Vec2::Y * 20.0)
        .hover(1);
    assert!(fixture.saw(|event| *event == Event::Hurt));
}

#[test]
fn a_ghost_looks_the_same_just_before_and_after_it_becomes_the_nearest_image() {
    let torus = Fixture::new(SWARM).rules.arena().size;
    let half = torus.size() / 2.0;
    let view = Rect::centered(Vec2::ZERO, torus.size() * 1.9);
    let looks = |x: f32| {
        let mut looks = Vec::new();
        let way = torus.between(
            Spot::default(),
            torus.wrap(Spot::default().moved(vec2(x, 40.0))),
        );
        each_image(way, torus.size(), view, |at| {
            looks.push((at, torus.presence(at)))
        });
        (way, looks)
    };
    let (way_before, before) = looks(half.x - 0.5);
    let (way_after, after) = looks(half.x + 0.5);
    assert!(
        way_before.x > 0.0 && way_after.x < 0.0,
        "another image has become the nearest"
    );
    assert_eq!((before.len(), after.len()), (2, 2));
    for (before, after) in before.into_iter().zip(after) {
        assert!(before.0.distance(after.0) <= 1.0 && (before.1 - after.1).abs() < 0.01);
    }
    assert_eq!(
        (torus.presence(Vec2::ZERO), torus.presence(half * 1.2)),
        (1.0, 0.0)
    );
}

/// The end-to-end image test plays these, and compares the frames at their ends.
#[test]
fn the_seam_replays_end_two_ticks_after_a_wrap() {
    type Crossing = fn(Vec2, &Dream) -> bool;
    let crossings: [(&str, Crossing); 2] = [
        ("wrap-in-flight", |jump, dream| {
            jump.y.abs() > 1000.0 && dream.dreamer.airtime > 3
        }),
        ("wrap-on-the-rope", |jump, dream| {
            jump.x.abs() > 1000.0 && dream.dreamer.grapple.rope.is_some_and(|rope| rope.age > 10)
        }),
    ];
    for (name, crossed) in crossings {
        let mut play = enter(GARDEN, 2);
        let mut quiet = 0;
        fly(&mut play, 600);
        let found = (0..6000).any(|_| {
            let before = play.game().dream.dreamer.at;
            fly(&mut play, 1);
            let dream = &play.game().dream;
            // A strike's hit-stop would make some neighbouring frames nearly equal.
            quiet = if dream.events.is_empty() {
                quiet + 1
            } else {
                0
            };
            quiet > 6 && crossed(before.to(dream.dreamer.at), dream)
        });
        assert!(found, "the bot never made a {name}");
        play.step(2)
            .keep_replay(format!("replays/{name}.replay.ron"));
    }
}
