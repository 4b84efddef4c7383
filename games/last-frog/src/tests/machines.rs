//! How machines move, attack and fall, and what the frog can do about it.

use super::*;
use crate::run::machine::Stance;

#[test]
fn every_kind_can_hurt_a_frog_that_does_nothing_and_can_be_drawn() {
    let rules = rules(&started(1));
    assert!(
        rules
            .machines
            .iter()
            .filter(|(_, kind)| kind.cost.is_some())
            .count()
            >= 8
    );
    for (kind, _) in rules.machines.iter() {
        let mut play = arena(&[]);
        place(&mut play, rules.machines.name(kind), vec2(120.0, 0.0));
        let hurt = play.step_until(900, |game| game.run.as_ref().unwrap().frog.wounds > 0.0);
        assert!(
            hurt && play.played("hurt"),
            "{} is harmless",
            rules.machines.name(kind)
        );
        play.draw();
    }
}

#[test]
fn a_heap_of_machines_pushes_apart() {
    let mut play = arena(&[]);
    (0..60).for_each(|_| _ = dummy(&mut play, vec2(0.0, -120.0)));
    let machines = &run(play.step(120)).machines;
    for (index, one) in machines.iter().enumerate() {
        assert!(
            machines[..index]
                .iter()
                .all(|other| one.at.distance(other.at) > 11.0)
        );
    }
}

#[test]
fn a_dead_machines_place_in_the_pool_is_used_again() {
    let mut play = arena(&[]);
    let first = place(&mut play, "mite", vec2(200.0, 0.0));
    let memory = run(&play).machines.as_ptr();
    for _ in 0..3000 {
        edit_run(&mut play, |run, _, _| run.machines[0].health = 0.0);
        assert!(run(play.step(1)).machines.is_empty());
        let next = place(&mut play, "mite", vec2(200.0, 0.0));
        assert!(
            run(&play).machines.index_of(next) == Some(0) && !run(&play).machines.contains(first)
        );
    }
    assert_eq!(
        (run(&play).machines.as_ptr(), run(&play).tally.kills),
        (memory, 3000)
    );
}

#[test]
fn a_wreck_leaves_its_cargo_and_grows_moss() {
    let mut play = arena(&[]);
    let at = vec2(160.0, -64.0);
    place(&mut play, "hive", at);
    assert!(!run(&play).moss.covers(at));
    edit_run(&mut play, |run, _, _| run.machines[0].health = 0.0);
    assert_eq!(run(play.step(1)).machines.len(), 8);
    assert!(run(&play).moss.covers(at));
}

#[test]
fn a_charge_is_marked_first_and_does_not_turn() {
    let mut play = arena(&[]);
    place(&mut play, "buzzsaw", vec2(100.0, 0.0));
    assert!(matches!(
        run(play.step(30)).machines[0].stance,
        Stance::Aim(_)
    ));
    let run = run(play.hold("up").step(50));
    assert!(
        run.machines[0].at.x < 0.0 && run.machines[0].at.y.abs() < 1.0 && run.frog.wounds == 0.0
    );
}

#[test]
fn a_boss_is_enraged_below_half_health() {
    let mut play = arena(&[]);
    place(&mut play, "harvester", vec2(200.0, 0.0));
    assert!(!run(play.step(110)).machines[0].enraged);
    edit_run(&mut play, |run, _, _| run.machines[0].health *= 0.49);
    let boss = &run(play.step(1)).machines[0];
    assert!(boss.enraged && boss.stance == Stance::Advance);
}

#[test]
fn a_straggler_comes_back_on_the_other_side() {
    let mut play = arena(&[]);
    place(&mut play, "mite", vec2(-900.0, 0.0));
    assert!(run(play.step(1)).machines[0].at.x > 340.0);
}

#[test]
fn a_hit_is_followed_by_mercy() {
    let mut play = arena(&[]);
    dummy(&mut play, Vec2::X);
    let once = run(play.step(1)).frog.wounds;
    assert!(once > 0.0 && run(play.step(30)).frog.wounds == once);
    assert!(run(play.step(20)).frog.wounds > once);
}

#[test]
fn a_leap_clears_a_machine_and_then_needs_a_rest() {
    let mut play = arena(&[]);
    dummy(&mut play, vec2(35.0, 0.0));
    let landed = run(play.tap("leap").step(40)).frog.at;
    assert!(landed.x > 60.0 && run(&play).frog.wounds == 0.0);
    assert_eq!(run(play.tap("leap").step(20)).frog.at, landed);
}

#[test]
fn ruins_block_the_frog_and_moss_speeds_it() {
    let mut play = arena(&[]);
    let on_moss = run(play.hold("right").step(12)).frog.velocity.x;
    assert!(run(play.step(60)).frog.velocity.x < on_moss);
    let ruin = rules(&play).ruins.around(Vec2::ZERO).next().unwrap().1;
    edit_run(&mut play, |run, _, _| {
        run.frog.at = ruin.center - Vec2::X * 40.0
    });
    assert!(run(play.step(60)).frog.at.x < ruin.center.x - ruin.radius);
}
