//! Nightmares, combos, constellations and the phases.

use super::*;
use crate::dream::constellation::STARS;
use crate::dream::nightmares::Hunt;

/// Meets one nightmare head on at this speed.
fn ram(kind: Kind, speed: f32) -> Sandbox {
    let mut sandbox = Sandbox::new(GARDEN);
    sandbox
        .put(vec2(960.0, 500.0), Vec2::Y * speed)
        .add(kind, Vec2::Y * 110.0)
        .run(12, IDLE);
    sandbox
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
    let mut sandbox = Sandbox::new(GARDEN);
    sandbox.dream.score.combo = 9;
    sandbox.dream.score.fuse = 1.0;
    let mercy = sandbox.rules.tuning.dreamer.mercy_ticks;
    let mut pester = |ticks: u32| {
        for _ in 0..ticks {
            sandbox.dream.nightmares.all.clear();
            sandbox.add(Kind::Thorn, Vec2::X).hover(1);
        }
        (sandbox.dream.dreamer.hearts, sandbox.dream.score.combo)
    };
    assert_eq!(pester(mercy - 2), (2, 0));
    assert_eq!(pester(4), (1, 0));
}

#[test]
fn a_bite_scatters_the_pack() {
    let mut sandbox = Sandbox::new(GARDEN);
    sandbox
        .add(Kind::Moth, Vec2::X * 100.0)
        .add(Kind::Moth, Vec2::NEG_X)
        .hover(30);
    assert!(sandbox.dream.dreamer.hearts == 2 && sandbox.way_to(0).x > 250.0);
}

#[test]
fn a_combo_multiplies_the_score_and_runs_out_sooner_when_she_is_slow() {
    let mut sandbox = Sandbox::new(GARDEN);
    for _ in 0..5 {
        sandbox
            .put(vec2(960.0, 500.0), Vec2::Y * 15.0)
            .add(Kind::Moth, Vec2::Y * 30.0)
            .run(1, IDLE);
    }
    let points = sandbox.rules.bestiary.breed(Kind::Moth).points;
    assert_eq!(
        (sandbox.dream.score.combo, sandbox.dream.score.points),
        (5, points * 4 + points * 2)
    );
    let ticks = sandbox.rules.tuning.score.combo_ticks as u32 * 2 / 3;
    for _ in 0..ticks {
        sandbox.put(vec2(960.0, 500.0), Vec2::Y * 15.0).run(1, IDLE);
    }
    assert_eq!(sandbox.dream.score.combo, 5);
    sandbox.dream.score.fuse = 1.0;
    assert!(
        sandbox
            .hover(ticks)
            .saw(|event| *event == Event::ComboEnded(5))
    );
}

#[test]
fn nightmares_close_faster_on_a_slow_dreamer() {
    let [slow, fast] = [0.0, 15.0].map(|speed| {
        let mut sandbox = Sandbox::new(GARDEN);
        sandbox.add(Kind::Moth, vec2(700.0, 0.0));
        for _ in 0..100 {
            sandbox
                .put(vec2(960.0, 100.0), Vec2::Y * speed)
                .run(1, IDLE);
        }
        700.0 - sandbox.way_to(0).x
    });
    assert!(slow > fast * 1.3);
}

#[test]
fn a_jelly_bursts_into_moths() {
    let mut sandbox = Sandbox::new(GARDEN);
    sandbox
        .put(vec2(960.0, 500.0), Vec2::Y * 15.0)
        .add(Kind::Jelly, Vec2::Y * 90.0)
        .run(1, IDLE);
    assert_eq!(
        (sandbox.count(Kind::Jelly), sandbox.count(Kind::Moth)),
        (0, sandbox.rules.bestiary.breed(Kind::Jelly).brood as usize)
    );
}

#[test]
fn a_shrike_warns_and_then_keeps_to_its_line() {
    let mut sandbox = Sandbox::new(GARDEN);
    sandbox.add(Kind::Shrike, vec2(1000.0, 0.0));
    while !matches!(
        sandbox.dream.nightmares.all[0].hunt(&sandbox.rules.bestiary),
        Hunt::Warning(0.6..)
    ) {
        sandbox.hover(1);
    }
    sandbox.put(vec2(960.0, 400.0), Vec2::ZERO).hover(35);
    let velocity = sandbox.dream.nightmares.all[0].velocity;
    assert!(
        velocity.x < -15.0
            && velocity.y.abs() < 1.0
            && sandbox.saw(|event| matches!(event, Event::Darted(_)))
    );
}

#[test]
fn a_serpent_holds_together_and_a_cut_one_grows_a_second_head() {
    let Sandbox {
        mut dream, rules, ..
    } = Sandbox::new(GARDEN);
    let at = dream.dreamer.at.moved(vec2(1000.0, 0.0));
    dream
        .nightmares
        .spawn_group(Kind::Serpent, 8, at, &rules, &mut Random::seed_from_u64(1));
    let mut sandbox = Sandbox {
        dream,
        rules,
        events: Vec::new(),
    };
    sandbox.hover(90);
    assert!((1..8).all(|link| sandbox.way_to(link).distance(sandbox.way_to(link - 1)) < 50.0));
    sandbox.dream.nightmares.all.despawn_at(4);
    assert_eq!(
        sandbox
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
    let mut sandbox = Sandbox::new(GARDEN);
    sandbox.add(Kind::Watcher, vec2(600.0, 0.0)).hover(330);
    assert!(sandbox.way_to(0).length() > 400.0 && sandbox.dream.dreamer.hearts == 2);
}

#[test]
fn whole_constellations_burst_and_mend_a_heart() {
    let mut sandbox = Sandbox::new(GARDEN);
    let torus = sandbox.rules.arena().size;
    let per_heart = sandbox.rules.tuning.stars.per_heart;
    sandbox.dream.calm = false;
    sandbox.dream.dreamer.hearts = 1;
    for round in 1..=per_heart {
        while sandbox.dream.constellation.is_none() {
            sandbox.dream.dreamer.mercy.start(60);
            sandbox.hover(1);
        }
        let stars = sandbox.dream.constellation.clone().unwrap();
        sandbox.dream.nightmares.all.clear();
        for star in 0..STARS {
            sandbox.dream.dreamer.at = torus.wrap(stars.center.moved(stars.stars[star]));
            if star == 0 {
                sandbox.add(Kind::Thorn, stars.stars[STARS - 1] * 1.7 - stars.stars[0]);
            }
            sandbox.hover(1);
        }
        assert_eq!(
            (
                sandbox.dream.score.constellations,
                sandbox.count(Kind::Thorn)
            ),
            (round, 0)
        );
        assert_eq!(sandbox.dream.dreamer.hearts, 1 + round / per_heart);
    }
}

#[test]
fn later_constellations_are_guarded_and_fade_if_left() {
    let mut sandbox = Sandbox::new(GARDEN);
    let tuning = sandbox.rules.tuning.clone();
    sandbox.dream.calm = false;
    sandbox.dream.age = sandbox.rules.night.phase_ticks * 2 + 1;
    sandbox.dream.dreamer.mercy.start(9999);
    sandbox.hover(tuning.stars.gap_ticks);
    assert!(sandbox.dream.constellation.is_some() && sandbox.count(Kind::Thorn) == 2);
    assert!(
        sandbox
            .hover(tuning.stars.life_ticks)
            .dream
            .constellation
            .is_none()
    );
}

#[test]
fn each_phase_has_its_own_sky_and_the_night_brings_every_kind() {
    let mut sandbox = Sandbox::new(GARDEN);
    let night = sandbox.rules.night.clone();
    sandbox.dream.calm = false;
    sandbox.dream.dreamer.mercy.start(u32::MAX);
    let arrivals = [
        Kind::Moth,
        Kind::Jelly,
        Kind::Shrike,
        Kind::Serpent,
        Kind::Watcher,
    ];
    for (depth, kind) in arrivals.into_iter().enumerate() {
        assert!(
            sandbox.count(kind) == 0
                || sandbox
                    .dream
                    .nightmares
                    .all
                    .last()
                    .is_some_and(|last| last.age == 0)
        );
        assert!(
            sandbox.run(night.phase_ticks, IDLE).count(kind) > 0,
            "no {kind:?}"
        );
        assert_ne!(
            night.phase(depth).palette.sky,
            night.phase(depth + 1).palette.sky
        );
    }
    assert!(sandbox.count(Kind::Thorn) > 0 && night.haste(night.phases.len()) > night.haste(0));
}
