//! Enemies' paths, warnings and deaths.

use super::*;
use crate::reality::Reality;

#[test]
fn there_are_8_enemies_and_3_bosses_with_two_distinct_forms() {
    let play = empty_room();
    let species = content(&play).species;
    let bosses = species.values().filter(|species| species.boss).count();
    assert!(bosses >= 3 && species.len() - bosses >= 8);
    for forms in species.values().map(|species| &species.forms) {
        assert!(
            forms.dream.sprite != forms.nightmare.sprite
                && forms.dream.title != forms.nightmare.title
        );
    }
}

#[test]
fn every_attack_of_every_form_gives_a_warning_first() {
    let species = content(&empty_room()).species;
    for (name, reality) in species
        .keys()
        .flat_map(|name| Reality::BOTH.map(|reality| (name, reality)))
    {
        let mut play = empty_room();
        let form = &species[name].forms[reality];
        make_safe(&mut play);
        add(&mut play, name, vec2(60.0, 10.0));
        edit(&mut play, |run, _, _| {
            run.clock.reality = reality;
            run.enemies[0].health = 0.4;
            run.enemies[0].tantrums = 9;
        });
        let mut warned = 0;
        let mut made = 0;
        for tick in 0..4000 {
            let enemy = run(play.step(1)).enemies[0];
            match enemy.mind {
                _ if run(&play).clock.reality != reality => made += 1,
                Mind::WindingUp => warned += 1,
                Mind::Acting | Mind::Airborne if enemy.clock == 0 && warned > 0 => {
                    assert!(warned >= 25, "{name} warned for {warned} ticks");
                    warned = 0;
                    made += 1;
                }
                _ => assert!(
                    made > 0 || run(&play).hostile.is_empty() && enemy.mind == Mind::Roaming,
                    "{name}"
                ),
            }
            if made == form.attacks.len() {
                break;
            } else if tick % 9 == 0 {
                play.draw();
            }
        }
        assert_eq!(made, form.attacks.len(), "{name} in the {reality:?}");
    }
}

#[test]
fn walkers_find_their_way_out_of_a_trap() {
    for (species, wall) in [
        ("sheep", Cell::Block),
        ("dollop", Cell::Sky),
        ("teapot", Cell::Block),
    ] {
        let mut play = empty_room();
        edit(&mut play, |run, _, _| {
            let back = (3..=9).map(|y| ivec2(13, y));
            back.chain((13..=17).flat_map(|x| [ivec2(x, 3), ivec2(x, 9)]))
                .for_each(|cell| run.room.set(cell, wall));
        });
        add(&mut play, species, vec2(56.0, 0.0));
        assert!((0..2400).any(|_| play.step(1).played("hurt")), "{species}");
    }
}

#[test]
fn an_enemy_is_harmless_until_it_has_arrived() {
    let mut play = empty_room();
    edit(&mut play, |run, _, _| {
        _ = run.spawn(Name::new("flower"), MIDDLE)
    });
    assert!(!play.step(50).played("hurt"));
    assert!(play.step(10).played("hurt"));
}

#[test]
fn a_pudding_splits_by_its_form() {
    for (reality, dollops) in [(Reality::Dream, 2), (Reality::Nightmare, 3)] {
        let mut play = empty_room();
        add(&mut play, "pudding", vec2(90.0, 0.0));
        edit(&mut play, |run, _, _| {
            run.clock.reality = reality;
            run.enemies[0].health = 0.0;
        });
        assert_eq!(run(play.step(1)).enemies.len(), dollops);
    }
}

#[test]
fn a_boss_braces_against_a_flood_of_damage_and_then_relaxes() {
    let mut play = empty_room();
    make_safe(&mut play);
    add(&mut play, "moon", vec2(90.0, 0.0));
    let blow = |play: &mut Play| {
        edit(play, |run, _, content| {
            let before = run.enemies[0].health;
            run.damage_enemy(0, 150.0, Vec2::ZERO, content);
            before - run.enemies[0].health
        })
    };
    let first = blow(&mut play);
    let second = blow(&mut play);
    let later = blow(play.step(600));
    assert!(
        second < first * 0.7 && later > first * 0.95,
        "{first} {second} {later}"
    );
}

#[test]
fn chill_slows_a_walker() {
    let walked = |chill| {
        let mut play = empty_room();
        add(&mut play, "sheep", vec2(150.0, 0.0));
        edit(&mut play, |run, _, _| run.enemies[0].chill.start(chill));
        MIDDLE.x + 150.0 - run(play.step(60)).enemies[0].at.x
    };
    assert!((walked(100) / walked(0) - 0.5).abs() < 0.01);
}

#[test]
fn the_seed_picks_each_floors_boss() {
    let met: std::collections::BTreeSet<_> = (1..12)
        .map(|seed| {
            let mut play = started(seed);
            visit(&mut play, RoomKind::Boss);
            run(&play).enemies[0].species
        })
        .collect();
    assert_eq!(met, ["teddy", "horse"].map(Name::new).into());
}

#[test]
fn a_tide_comes_from_the_further_side_with_one_gap() {
    for side in [-1.0, 1.0] {
        let mut play = empty_room();
        make_safe(&mut play);
        add(&mut play, "whale", Vec2::Y * 60.0);
        edit(&mut play, |run, _, _| run.dreamer.at.x += side * 90.0);
        assert!((0..400).any(|_| play.step(1).played("tide")));
        let wall = &run(&play).hostile;
        assert!(
            wall.iter()
                .all(|one| one.velocity.x * side > 0.0 && (one.at.x - MIDDLE.x) * side < -170.0)
        );
        let gaps = wall
            .windows(2)
            .map(|pair| (pair[1].at.y - pair[0].at.y).abs());
        assert_eq!(
            gaps.filter(|&gap| gap > 11.0)
                .map(|gap| gap > 56.0)
                .collect::<Vec<_>>(),
            [true]
        );
    }
}

#[test]
fn a_gallop_leaves_bullets_along_its_path() {
    let mut play = empty_room();
    make_safe(&mut play);
    add(&mut play, "horse", Vec2::X * 120.0);
    assert!((0..400).any(|_| run(play.step(1)).hostile.len() >= 12));
    let (first, last) = (run(&play).hostile[0], run(&play).hostile[11]);
    assert!(
        (first.at.x - last.at.x).abs() > 40.0,
        "{} to {}",
        first.at,
        last.at
    );
    assert!(
        first.velocity.x.abs() < 0.3 && last.velocity.x.abs() < 0.3,
        "they drift out to the sides"
    );
}
