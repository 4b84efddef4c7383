//! What each kind of spell does.

use super::*;
use crate::rules::spells::Cast;
use crate::run::projectile::{Charge, Projectile};

/// The damage that a spell does in 15 seconds to a crowd that keeps closing in.
fn damage_to_a_crowd(spell: &str, level: usize) -> f64 {
    let mut play = arena(&[(spell, level)]);
    for nth in 0..120 {
        dummy(&mut play, polar(nth as f32 * 2.4, 40.0 + nth as f32));
    }
    edit_run(&mut play, |run, _, _| {
        run.frog.mercy.start(MINUTE);
        run.machines
            .iter_mut()
            .for_each(|machine| machine.stance = crate::run::machine::Stance::Advance);
    });
    (0..30).for_each(|_| _ = play.step(30).draw());
    assert!(play.played(spell));
    run(&play).tally.damage_by(rules(&play).spells.id(spell))
}

#[test]
fn every_spell_has_five_levels_and_each_does_more_than_the_last() {
    let rules = rules(&started(1));
    assert!(rules.spells.len() >= 8 && rules.passives.len() >= 6);
    for (id, spell) in rules.spells.iter() {
        assert_eq!(spell.levels.len(), 5);
        if spell.cast != Cast::Shield {
            let damage =
                [1, 2, 3, 4, 5].map(|level| damage_to_a_crowd(rules.spells.name(id), level));
            println!("{:<14} {damage:.0?}", spell.title);
            assert!(
                damage[0] > 0.0 && damage.is_sorted_by(|a, b| a < b),
                "{}: {damage:?}",
                spell.title
            );
        }
    }
}

/// Throws one projectile to the right from the frog.
fn throw(play: &mut Play, kind: &str, extra_hits: u32) {
    edit_run(play, |run, rules, _| {
        let kind = rules.projectiles.id(kind);
        let charge = Charge {
            spell: 0,
            power: 1.0,
            area: 1.0,
            extra_hits,
        };
        run.projectiles.spawn(Projectile::new(
            kind,
            charge,
            Vec2::ZERO,
            Vec2::X * rules.projectiles[kind].speed,
        ));
    });
}

#[test]
fn homing_turns_a_miss_into_a_hit() {
    for (homing, hits) in [("homing: 0.11", true), ("homing: 0", false)] {
        let mut play = arena(&[]);
        edit_data(&mut play, "projectiles", "homing: 0.11", homing);
        let behind = dummy(&mut play, vec2(-40.0, -70.0));
        throw(&mut play, "firefly", 0);
        assert_eq!(damage_to(play.step(170), behind) > 0.0, hits);
    }
}

#[test]
fn a_homing_projectile_finds_another_target_when_its_own_is_gone() {
    let mut play = arena(&[]);
    let near = dummy(&mut play, vec2(90.0, 0.0));
    let far = dummy(&mut play, vec2(40.0, -100.0));
    throw(&mut play, "firefly", 0);
    assert!(run(play.step(12)).projectiles[0].target == near);
    edit_run(&mut play, |run, _, _| run.machines.despawn(near));
    assert!(damage_to(play.step(120), far) > 0.0);
}

#[test]
fn a_piercing_bolt_hits_each_machine_once_until_it_is_spent() {
    let mut play = arena(&[]);
    let row = [40.0, 80.0, 120.0].map(|x| dummy(&mut play, Vec2::X * x));
    throw(&mut play, "spit", 1);
    let rules = rules(play.step(40));
    let damage = rules.projectiles[rules.projectiles.id("spit")].damage;
    assert_eq!(
        row.map(|machine| damage_to(&play, machine)),
        [damage, damage, 0.0]
    );
    assert!(run(&play).projectiles.is_empty());
}

#[test]
fn lightning_jumps_through_three_and_the_tongue_keeps_to_its_line() {
    let places = [
        vec2(30.0, 0.0),
        vec2(70.0, 0.0),
        vec2(70.0, -40.0),
        vec2(70.0, -85.0),
    ];
    for (spell, struck) in [
        ("storm", [true, true, true, false]),
        ("tongue", [true, true, false, false]),
    ] {
        let mut play = arena(&[(spell, 1)]);
        let machines = places.map(|at| dummy(&mut play, at));
        play.step(2);
        assert_eq!(
            machines.map(|machine| damage_to(&play, machine) > 0.0),
            struck,
            "{spell}"
        );
    }
}

#[test]
fn a_dragonfly_cuts_on_the_way_out_and_on_the_way_back() {
    let mut play = arena(&[]);
    let machine = dummy(&mut play, vec2(60.0, 0.0));
    throw(&mut play, "dragonfly", 0);
    let out = damage_to(play.step(25), machine);
    assert!(
        out > 0.0
            && damage_to(play.step(90), machine) == out * 2.0
            && run(&play).projectiles.is_empty()
    );
}

#[test]
fn the_shield_takes_a_hit_throws_the_crowd_back_and_grows_again() {
    let mut play = arena(&[("shield", 1)]);
    assert_eq!(run(play.step(1)).frog.bubbles, 1);
    let biter = dummy(&mut play, vec2(9.0, 0.0));
    let after = run(play.step(60));
    assert!(after.frog.bubbles == 0 && after.frog.wounds == 0.0 && after.tally.blocked > 0.0);
    assert!(after.machines[0].at.x > 30.0 && damage_to(&play, biter) > 0.0);
    assert_eq!(run(play.step(1080)).frog.bubbles, 1);
}

#[test]
fn saving_a_data_file_changes_the_running_game() {
    let mut play = arena(&[("tongue", 1)]);
    let machine = dummy(&mut play, vec2(40.0, 0.0));
    edit_data(
        &mut play,
        "projectiles",
        "\"#ff8fb4\", damage: ",
        "\"#ff8fb4\", damage: 10",
    );
    assert!(damage_to(play.step(2), machine) > 1000.0);
}
