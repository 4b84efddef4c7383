//! Fans, weapons as data, kinds of bullet and upgrades.

use super::*;
use crate::reality::Reality;
use crate::run::bullet::Bullet;
use crate::run::loot::Prize;
use crate::systems::fan::fan;
use proptest::prelude::*;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_fan_of_1_to_12_is_even_and_centred(aim in -3.2..3.2_f32, spread in 0.0..=360.0_f32) {
        for count in 1..=12 {
            let angles: Vec<f32> = fan(aim, spread, count).collect();
            prop_assert_eq!(angles.len(), count as usize);
            for (left, right) in angles.iter().zip(angles.iter().rev()) {
                prop_assert!(((left + right) / 2.0 - aim).abs() < 1e-5);
            }
            for pair in angles.windows(2) {
                prop_assert!((pair[1] - pair[0] - spread.to_radians() / count as f32).abs() < 1e-5);
            }
        }
    }
}

/// A weapons.ron with a wand and one weapon that the game has never heard of.
fn with_trumpet(count: u32, bullet: &str) -> String {
    let entry = |name: &str, count, bullet: &str| {
        format!(
            r#""{name}": (title: "{name}", fire_rate: 7, range: 90, spread: 60, count: {count}, damage: 13,
                speed: 2, bullet: "{bullet}", sprite: "pipe", animation: "bubble", sound: "toll")"#
        )
    };
    format!(
        "{{ {}, {} }}",
        entry("wand", 1, "star"),
        entry("trumpet", count, bullet)
    )
}

fn arm(play: &mut Play, weapon: &str) {
    edit(play, |run, _, _| run.dreamer.weapon = Name::new(weapon));
}

fn volley(play: &mut Play) -> Vec<Bullet> {
    edit(play, |run, _, _| {
        run.shots.clear();
        run.dreamer.reload = 0.0;
    });
    run(play.aim(Vec2::X).step(1).release_all()).shots.to_vec()
}

#[test]
fn a_new_weapon_needs_only_an_edit_to_the_running_game() {
    let mut play = started(2);
    play.step(30)
        .save_data("weapons", &with_trumpet(4, "marble"));
    visit(&mut play, RoomKind::Treasure);
    let trumpet = Prize::Weapon(Name::new("trumpet"));
    edit(&mut play, |run, _, _| {
        run.dreamer.at = run
            .offers
            .iter()
            .find(|one| one.prize == trumpet)
            .unwrap()
            .at
    });
    play.tap("use").step(1);
    let shots = volley(&mut play);
    assert_eq!(
        (shots.len(), &*shots[0].kind, shots[0].damage),
        (4, "marble", 13.0)
    );
    assert!(play.played("toll") && play.draw() > 0);
}

#[test]
fn real_shots_of_1_to_12_bullets_are_centred_on_the_aim() {
    let mut play = empty_room();
    for count in 1..=12 {
        arm(
            play.save_data("weapons", &with_trumpet(count, "star")),
            "trumpet",
        );
        let shots = volley(&mut play);
        assert_eq!(shots.len(), count as usize);
        for (shot, mirrored) in shots.iter().zip(shots.iter().rev()) {
            assert!(
                shot.velocity.x > 0.0 && (shot.velocity.y + mirrored.velocity.y).abs() < 1e-4,
                "{count}"
            );
        }
    }
}

#[test]
#[should_panic(expected = "weapons.ron: \"trumpet\" names \"brass\", which is not in bullets.ron")]
fn a_weapon_with_an_unknown_bullet_is_reported() {
    empty_room()
        .save_data("weapons", &with_trumpet(1, "brass"))
        .step(1);
}

#[test]
fn fire_rate_and_range_are_as_written() {
    let mut play = empty_room();
    play.save_data("weapons", &with_trumpet(1, "star"))
        .aim(Vec2::X);
    let mut fired = 0;
    let mut furthest = 0.0_f32;
    for _ in 0..600 {
        let run = run(play.step(1));
        fired += u32::from(run.dreamer.since_shot == 0);
        furthest = run
            .shots
            .iter()
            .fold(furthest, |most, shot| most.max(shot.at.x - MIDDLE.x));
    }
    assert_eq!(fired, 70);
    assert!((90.0..=99.0).contains(&furthest), "{furthest}");
}

#[test]
fn a_shot_of_endless_range_is_forgotten_once_out_of_sight() {
    let mut play = empty_room();
    volley(play.save_data(
        "weapons",
        &with_trumpet(1, "star").replace("range: 90", "range: inf"),
    ));
    assert_eq!(run(play.step(80)).shots.len(), 1);
    assert!(run(play.step(80)).shots.is_empty());
}

#[test]
fn every_weapon_fires_its_own_bullet_and_kills() {
    let weapons = content(&empty_room()).weapons;
    let kinds: std::collections::BTreeSet<Name> =
        weapons.values().map(|weapon| weapon.bullet).collect();
    assert!(kinds.len() >= 10 && kinds.len() == weapons.len());
    for name in weapons.keys() {
        let mut play = empty_room();
        arm(&mut play, name);
        add_dummy(&mut play, vec2(36.0, 0.0));
        play.hold("auto");
        (0..24).for_each(|_| _ = play.step(10).draw());
        assert_eq!(run(&play).kills, 1, "{name}");
    }
}

#[test]
fn the_mouse_aims_at_the_pointer() {
    let mut play = empty_room();
    let pointer = run(play.step(60))
        .effects
        .camera
        .to_screen(MIDDLE + vec2(0.0, -50.0));
    let shot = run(play.mouse(pointer).hold("primary").step(1)).shots[0];
    assert!(shot.velocity.normalize().y < -0.99);
}

#[test]
fn every_upgrade_does_something_and_at_least_12_change_the_weapon() {
    let trace = |upgrade: Option<Name>| {
        let mut play = empty_room();
        edit(&mut play, |run, _, _| run.dreamer.upgrades.extend(upgrade));
        let fired = Reality::BOTH.map(|reality| {
            edit(&mut play, |run, _, _| run.clock.reality = reality);
            let shots = volley(&mut play);
            let shot = shots[0];
            let stats = [
                shot.damage,
                shot.range,
                shot.size,
                shot.velocity.length(),
                run(&play).dreamer.reload,
            ];
            (shots.len(), stats, shot.traits)
        });
        let dashed = run(play.tap("dash")).shots.len();
        (fired, (dashed, run(&play).full_health(&content(&play))))
    };
    let plain = trace(None);
    let upgrades = content(&empty_room()).upgrades;
    let traces: Vec<_> = upgrades.keys().map(|&name| trace(Some(name))).collect();
    assert!(traces.iter().all(|trace| *trace != plain));
    assert!(traces.iter().filter(|trace| trace.0 != plain.0).count() >= 12);
}

/// Which of three dummies one volley wounds: the first is ahead, and the others are where they are put.
fn wounded(weapon: &str, others: [Vec2; 2]) -> [bool; 3] {
    let mut play = empty_room();
    arm(&mut play, weapon);
    [vec2(50.0, 0.0), others[0], others[1]]
        .into_iter()
        .for_each(|offset| add_dummy(&mut play, offset));
    edit(&mut play, |run, _, _| {
        run.enemies.iter_mut().for_each(|enemy| enemy.health = 9.0)
    });
    volley(&mut play);
    let run = run(play.step(90));
    [0, 1, 2].map(|index| run.enemies[index].health < 9.0)
}

#[test]
fn shots_pierce_burst_leap_and_rebound_as_their_kinds_say() {
    let behind = vec2(110.0, 0.0);
    let beside = vec2(50.0, 28.0);
    let far_beside = vec2(50.0, 80.0);
    assert_eq!(wounded("wand", [behind, beside]), [true, false, false]);
    assert_eq!(wounded("prism", [behind, beside]), [true, true, false]);
    assert_eq!(wounded("rocket", [far_beside, beside]), [true, false, true]);
    assert_eq!(wounded("teacup", [far_beside, beside]), [true, true, true]);
    let mut play = empty_room();
    arm(&mut play, "marbles");
    edit(&mut play, |run, _, _| {
        run.room.set(ivec2(14, 6), Cell::Block)
    });
    volley(&mut play);
    assert!(run(play.step(12)).shots[0].velocity.x < 0.0);
}

#[test]
fn the_crescent_comes_home_and_the_pillow_swats() {
    let mut play = empty_room();
    arm(&mut play, "boomerang");
    volley(&mut play);
    assert!(run(play.step(45)).shots[0].returning);
    assert!(run(play.step(60)).shots.is_empty());
    arm(&mut play, "pillow");
    edit(&mut play, |run, _, _| {
        run.hostile.spawn(Bullet::new(
            Name::new("orb"),
            run.dreamer.at + Vec2::X * 40.0,
            Vec2::NEG_X,
            200.0,
        ));
    });
    volley(&mut play);
    assert!(run(play.step(10)).hostile.is_empty() && !play.played("hurt"));
}
