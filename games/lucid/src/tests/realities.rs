//! The swap, and everything that can cause it.

use super::*;
use crate::reality::Reality::{Dream, Nightmare};
use crate::run::bullet::Bullet;
use crate::run::loot::Prize;

#[test]
fn the_clock_warns_and_swaps_both_ways_with_the_music() {
    let mut play = started(1);
    let tuning = content(&play).tuning;
    for (reality, sound, music) in [
        (Dream, "heartbeat", "meadow"),
        (Nightmare, "chime", "meadow-nightmare"),
    ] {
        let calm = tuning.reality.lasts[reality]
            - tuning.reality.warning
            - run(&play).clock.timer.elapsed();
        assert!(!play.step(u64::from(calm) - 1).played(sound));
        assert!(play.step(tuning.reality.warning.into()).played(sound));
        assert_eq!(
            (run(&play).clock.reality, play.music().unwrap().as_str()),
            (reality, music)
        );
        assert_eq!(run(play.step(1)).clock.reality, reality.other());
    }
}

#[test]
fn a_reality_that_comes_back_takes_its_song_up_further_on() {
    let mut play = empty_room();
    let lasts = content(&play).tuning.reality.lasts;
    for (song, ticks) in [
        ("meadow-nightmare", 0),
        ("meadow", lasts[Dream]),
        ("meadow-nightmare", lasts[Nightmare]),
        ("meadow", 2 * lasts[Dream]),
    ] {
        edit(&mut play, |run, _, _| run.clock.swap(MIDDLE));
        assert_eq!(play.step(2).music().as_deref(), Some(song));
        assert!((play.tick().sound.music_time() - ticks as f32 / 60.0).abs() < 0.05);
    }
}

#[test]
fn an_enemy_keeps_its_share_of_health() {
    let mut play = empty_room();
    add_dummy(&mut play, vec2(80.0, 0.0));
    let species = content(&play).species;
    let forms = &species[&Name::new("flower")].forms;
    assert_ne!(forms.dream.health, forms.nightmare.health);
    edit(&mut play, |run, _, content| {
        run.damage_enemy(0, forms.dream.health / 4.0, Vec2::ZERO, content);
        run.clock.swap(MIDDLE);
    });
    assert_eq!(run(play.step(1)).enemies[0].health, 0.75);
    edit(&mut play, |run, _, content| {
        run.damage_enemy(0, forms.nightmare.health / 2.0, Vec2::ZERO, content)
    });
    assert_eq!(run(&play).enemies[0].health, 0.25);
}

#[test]
fn the_top_swaps_clears_bullets_and_must_recharge() {
    let mut play = empty_room();
    edit(&mut play, |run, _, _| {
        run.hostile
            .spawn(Bullet::new(Name::new("orb"), MIDDLE * 0.5, Vec2::X, 400.0))
    });
    play.tap("spin");
    assert!(run(&play).hostile.is_empty() && run(&play).clock.reality == Nightmare);
    assert_eq!(run(play.tap("spin")).clock.reality, Nightmare);
    for _ in 0..content(&play).tuning.reality.top_charge {
        add_dummy(&mut play, vec2(80.0, 0.0));
        edit(&mut play, |run, _, _| run.enemies[0].health = 0.0);
        play.step(4);
    }
    assert_eq!(run(play.tap("spin")).clock.reality, Dream);
}

#[test]
fn the_shrine_holds_the_nightmare_until_it_is_beaten_and_then_pays() {
    let mut play = started(3);
    visit(&mut play, RoomKind::Shrine);
    make_safe(&mut play);
    edit(&mut play, |run, _, _| run.dreamer.at = run.room.focus());
    play.tap("use");
    play.step(u64::from(content(&play).tuning.reality.lasts.nightmare) + 100);
    assert!(
        run(&play).locked && run(&play).clock.reality == Nightmare && run(&play).clock.swaps == 1
    );
    super::rooms::win_fight(&mut play);
    assert_eq!(run(&play).clock.reality, Dream);
    assert!(
        matches!(run(&play).offers[0].prize, Prize::Upgrade(_))
            && !run(&play).clock.timer.is_paused()
    );
}

#[test]
fn every_boss_swaps_reality_when_it_is_hurt() {
    for boss in ["teddy", "horse", "clock", "cake", "moon", "whale"] {
        let mut play = empty_room();
        make_safe(&mut play);
        add(&mut play, boss, vec2(90.0, 0.0));
        edit(&mut play, |run, _, _| run.enemies[0].health = 0.5);
        assert!(
            (0..120).any(|_| run(play.step(1)).clock.reality == Nightmare),
            "{boss}"
        );
    }
}

#[test]
fn flowers_become_thorns_after_a_moment() {
    let mut play = empty_room();
    edit(&mut play, |run, _, _| {
        run.room.set(ivec2(11, 6), Cell::Thorns)
    });
    assert!(!play.step(200).tap("spin").step(60).played("hurt"));
    assert!(play.step(20).played("hurt"));
}
