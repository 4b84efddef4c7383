//! Nightmares, combos, constellations and the phases.

use super::*;
use crate::dream::constellation::STARS;
use crate::dream::nightmares::Hunt;

/// Meets one nightmare head on at this speed.
fn ram(kind: Kind, speed: f32) -> Fixture {
    let mut fixture = Fixture::new(GARDEN);
    fixture
        .put(vec2(960.0, 500.0), Vec2::Y * speed)
        .add(kind, Vec2::Y * 110.0)
        .run(12, IDLE);
    fixture
}

#[test]
fn speed_decides_who_breaks() {
    let outcome = |kind, speed| {
        let Dream { score, dreamer, .. } = ram(kind, speed).dream;
        (score.strikes, dreamer.hearts)
    };
    assert_eq!(outcome(Kind::Moth, 15.0), (1, 3));
    assert_eq!(outcome(Kind::Moth, 9.0), (0, 2));
    assert_eq!(outcome(Kind::Thorn, 15.0), (0, 2));
    assert_eq!(outcome(Kind::Thorn, 21.0), (1, 3));
}

#[test]
fn a_bite_ends_the_combo_and_is_followed_by_mercy() {
    let mut fixture = Fixture::new(GARDEN);
    fixture.dream.score.combo = 9;
    fixture.dream.score.fuse = 1.0;
    let mercy = fixture.rules.tuning.dreamer.mercy_ticks;
    let mut pester = |ticks: u32| {
        for _ in 0..ticks {
            fixture.dream.nightmares.all.clear();
            fixture.add(Kind::Thorn, Vec2::X).hover(1);
        }
        (fixture.dream.dreamer.hearts, fixture.dream.score.combo)
    };
    assert_eq!(pester(mercy - 2), (2, 0));
    assert_eq!(pester(4), (1, 0));
}

#[test]
fn a_bite_scatters_the_pack() {
    let mut fixture = Fixture::new(GARDEN);
    fixture
        .add(Kind::Moth, Vec2::X * 100.0)
        .add(Kind::Moth, Vec2::NEG_X)
        .hover(30);
    assert!(fixture.dream.dreamer.hearts == 2 && fixture.way_to(0).x > 250.0);
}

#[test]
fn a_combo_multiplies_the_score_and_runs_out_sooner_when_she_is_slow() {
    let mut fixture = Fixture::new(GARDEN);
    for _ in 0..5 {
        fixture
            .put(vec2(960.0, 500.0), Vec2::Y * 15.0)
            .add(Kind::Moth, Vec2::Y * 30.0)
            .run(1, IDLE);
    }
    let points = fixture.rules.bestiary.breed(Kind::Moth).points;
    assert_eq!(
        (fixture.dream.score.combo, fixture.dream.score.points),
        (5, points * 4 + points * 2)
    );
    let ticks = fixture.rules.tuning.score.combo_ticks as u32 * 2 / 3;
    for _ in 0..ticks {
        fixture.put(vec2(960.0, 500.0), Vec2::Y * 15.0).run(1, IDLE);
    }
    assert_eq!(fixture.dream.score.combo, 5);
    fixture.dream.score.fuse = 1.0;
    assert!(
        fixture
            .hover(ticks)
            .saw(|event| *event == Event::ComboEnded(5))
    );
}

#[test]
fn nightmares_close_faster_on_a_slow_dreamer() {
    let [slow, fast] = [0.0, 15.0].map(|speed| {
        let mut fixture = Fixture::new(GARDEN);
        fixture.add(Kind::Moth, vec2(700.0, 0.0));
        for _ in 0..100 {
            fixture
                .put(vec2(960.0, 100.0), Vec2::Y * speed)
                .run(1, IDLE);
        }
        700.0 - fixture.way_to(0).x
    });
    assert!(slow > fast * 1.3);
}

#[test]
fn a_jelly_bursts_into_moths() {
    let mut fixture = Fixture::new(GARDEN);
    fixture
        .put(vec2(960.0, 500.0), Vec2::Y * 15.0)
        .add(Kind::Jelly, Vec2::Y * 90.0)
        .run(1, IDLE);
    assert_eq!(
        (fixture.count(Kind::Jelly), fixture.count(Kind::Moth)),
        (0, fixture.rules.bestiary.breed(Kind::Jelly).brood as usize)
    );
}

#[test]
fn a_shrike_warns_and_then_keeps_to_its_line() {
    let mut fixture = Fixture::new(GARDEN);
    fixture.add(Kind::Shrike, vec2(1000.0, 0.0));
    while !matches!(
        fixture.dream.nightmares.all[0].hunt(&fixture.rules.bestiary),
        Hunt::Warning(0.6..)
    ) {
        fixture.hover(1);
    }
    fixture.put(vec2(960.0, 400.0), Vec2::ZERO).hover(35);
    let velocity = fixture.dream.nightmares.all[0].velocity;
    assert!(
        velocity.x < -15.0
            && velocity.y.abs() < 1.0
            && fixture.saw(|event| matches!(event, Event::Darted(_)))
    );
}

#[test]
fn a_serpent_holds_together_and_a_cut_one_grows_a_second_head() {
    let Fixture {
        mut dream, rules, ..
    } = Fixture::new(GARDEN);
    let at = dream.dreamer.at.moved(vec2(1000.0, 0.0));
    dream
        .nightmares
        .spawn_group(Kind::Serpent, 8, at, &rules, &mut Random::seed_from_u64(1));
    let mut fixture = Fixture {
        dream,
        rules,
        events: Vec::new(),
    };
    fixture.hover(90);
    assert!((1..8).all(|link| fixture.way_to(link).distance(fixture.way_to(link - 1)) < 50.0));
    fixture.dream.nightmares.all.despawn_at(4);
    assert_eq!(
        fixture
            .hover(1)
            .dream
            .nightmares
            .all
            .iter()
            .filter(|link| link.leader.is_none())
            .count(),
        2
    );
}

#[test]
fn a_watcher_keeps_away_and_its_tears_hurt() {
    let mut fixture = Fixture::new(GARDEN);
    fixture.add(Kind::Watcher, vec2(600.0, 0.0)).hover(330);
    assert!(fixture.way_to(0).length() > 400.0 && fixture.dream.dreamer.hearts == 2);
}

#[test]
fn whole_constellations_burst_and_mend_a_heart() {
    let mut fixture = Fixture::new(GARDEN);
    let torus = fixture.rules.arena().size;
    let per_heart = fixture.rules.tuning.stars.per_heart;
    fixture.dream.calm = false;
    fixture.dream.dreamer.hearts = 1;
    for round in 1..=per_heart {
        while fixture.dream.constellation.is_none() {
            fixture.dream.dreamer.mercy.start(60);
            fixture.hover(1);
        }
        let stars = fixture.dream.constellation.clone().unwrap();
        fixture.dream.nightmares.all.clear();
        for star in 0..STARS {
            fixture.dream.dreamer.at = torus.wrap(stars.center.moved(stars.stars[star]));
            if star == 0 {
                fixture.add(Kind::Thorn, stars.stars[STARS - 1] * 1.7 - stars.stars[0]);
            }
            fixture.hover(1);
        }
        assert_eq!(
            (
                fixture.dream.score.constellations,
                fixture.count(Kind::Thorn)
            ),
            (round, 0)
        );
        assert_eq!(fixture.dream.dreamer.hearts, 1 + round / per_heart);
    }
}

#[test]
fn later_constellations_are_guarded_and_fade_if_left() {
    let mut fixture = Fixture::new(GARDEN);
    let tuning = fixture.rules.tuning.clone();
    fixture.dream.calm = false;
    fixture.dream.age = fixture.rules.night.phase_ticks * 2 + 1;
    fixture.dream.dreamer.mercy.start(9999);
    fixture.hover(tuning.stars.gap_ticks);
    assert!(fixture.dream.constellation.is_some() && fixture.count(Kind::Thorn) == 2);
    assert!(
        fixture
            .hover(tuning.stars.life_ticks)
            .dream
            .constellation
            .is_none()
    );
}

#[test]
fn each_phase_has_its_own_sky_and_the_night_brings_every_kind() {
    let mut fixture = Fixture::new(GARDEN);
    let night = fixture.rules.night.clone();
    fixture.dream.calm = false;
    fixture.dream.dreamer.mercy.start(u32::MAX);
    let arrivals = [
        Kind::Moth,
        Kind::Jelly,
        Kind::Shrike,
        Kind::Serpent,
        Kind::Watcher,
    ];
    for (depth, kind) in arrivals.into_iter().enumerate() {
        assert!(
            fixture.count(kind) == 0
                || fixture
                    .dream
                    .nightmares
                    .all
                    .last()
                    .is_some_and(|last| last.age == 0)
        );
        assert!(
            fixture.run(night.phase_ticks, IDLE).count(kind) > 0,
            "no {kind:?}"
        );
        assert_ne!(
            night.phase(depth).palette.sky,
            night.phase(depth + 1).palette.sky
        );
    }
    assert!(fixture.count(Kind::Thorn) > 0 && night.haste(night.phases.len()) > night.haste(0));
}
