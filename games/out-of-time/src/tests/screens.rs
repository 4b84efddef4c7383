//! Menus, controls, undo, saves and snapshots, through real input.

use super::bot::{Bot, route};
use super::setup::{Run, level, play, start, world};
use crate::Screen;
use crate::rules::{Fate, World};
use jamjack_api::prelude::*;

fn follow(run: &mut Run, route: &str) {
    Bot::perfect().follow(run, route).unwrap();
}

fn selected(run: &Run) -> Option<usize> {
    match &run.game().screen {
        Screen::Select(menu) => Some(menu.selected()),
        _ => None,
    }
}

#[test]
fn confirm_gets_from_the_title_into_play() {
    let mut run = Run::new(0);
    for _ in 0..2 {
        run.tap("confirm").step(20).draw();
    }
    assert_eq!(
        (play(&run).number, run.music().as_deref()),
        (0, Some("lullaby"))
    );
}

#[test]
fn a_step_starts_on_the_tick_of_its_press_and_an_early_tap_waits() {
    let mut run = start("out-of-time");
    let x = world(&run).hero.x;
    run.step(53).tap("right");
    assert_eq!(world(&run).hero.x, x + 1);
    run.step(2).tap("right").step(6);
    assert_eq!(world(&run).hero.x, x + 1);
    run.step(1);
    assert_eq!(world(&run).hero.x, x + 2);
    run.stick(vec2(0.9, 0.2)).step(10);
    assert_eq!(world(&run).hero.x, x + 3);
}

/// The search relies on this.
#[test]
fn mashing_never_gets_two_steps_into_one_beat() {
    let mut run = start("spiral");
    let mut steps = 0;
    let mut in_beat = 0;
    for tick in 0..600 {
        let before = *world(&run);
        run.set("hurry", tick % 50 > 20)
            .tap(["right", "left", "up", "fire", "right"][tick * 7 % 11 % 5]);
        in_beat += u32::from(world(&run).hero != before.hero);
        assert!(in_beat <= 1);
        if world(&run).beat != before.beat {
            steps += std::mem::take(&mut in_beat);
        }
    }
    assert!(steps > 20);
}

#[test]
fn hurrying_runs_the_clock_faster_but_not_the_hero() {
    let mut run = start("spiral");
    run.step(45).hold("hurry").step(50);
    assert_eq!(world(&run).beat, 20);
    let before = *world(&run);
    run.hold("right").step(50);
    assert_eq!(
        (
            world(&run).hero.x - before.hero.x,
            world(&run).beat - before.beat
        ),
        (5, 5)
    );
}

#[test]
fn undo_takes_back_a_shot_a_push_and_a_walk_and_restart_takes_back_all() {
    let mut run = start("long-haul");
    let mut past = Vec::new();
    for moves in ["F", "R1", "R1", "D1", "R4"] {
        past.push((world(&run).hero, world(&run).entities()[0]));
        follow(&mut run, moves);
    }
    let mut restarted = run.fork();
    for expected in past.into_iter().rev() {
        run.tap("undo").step(1);
        assert_eq!((world(&run).hero, world(&run).entities()[0]), expected);
    }
    restarted.tap("restart");
    assert_eq!(*world(&restarted), World::new(&level(&run, "long-haul")));
}

#[test]
fn one_press_undoes_being_hurt() {
    for press in ["undo", "confirm"] {
        let mut run = start("pins");
        follow(&mut run, "R1 @13");
        let safe = world(&run).hero;
        run.tap("right").step(40).draw();
        assert!(world(&run).fate == Fate::Hurt && run.played("hurt"));
        run.tap(press).step(30);
        assert_eq!((world(&run).fate, world(&run).hero), (Fate::Playing, safe));
    }
}

#[test]
fn the_level_select_remembers_progress_and_keeps_later_levels_shut() {
    let mut run = start("out-of-time");
    follow(&mut run, &route("out-of-time"));
    assert_eq!(run.score(), Some(150));

    let mut run = run.reopen(1);
    assert!(run.game().progress.record("out-of-time").unwrap().star);
    run.step(1).tap("down").tap("confirm").step(40).draw();
    assert_eq!(selected(&run), Some(1));
    run.tap("right")
        .tap("right")
        .tap("right")
        .tap("confirm")
        .step(40)
        .draw();
    assert_eq!(selected(&run), Some(4));
    run.tap("left").tap("confirm").step(40);
    assert_eq!(play(&run).number, 3);
    run.tap("menu").step(40);
    assert_eq!(selected(&run), Some(3));
}

#[test]
fn a_fork_plays_on_identically() {
    let mut run = start("midnight");
    follow(&mut run, "U1 R1 F R5");
    run.step(10).tap("fire");
    run.assert_fork_agrees(|run| _ = run.step(90).tap("undo").hold("left").step(90));
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut run = start("midnight");
    let pace = |run: &mut Run| {
        for tick in 0..1440 {
            run.set("right", tick % 40 == 0)
                .set("left", tick % 40 == 20)
                .set("fire", tick % 80 == 10);
            run.step(1).draw();
        }
    };
    // Long enough to see every glyph and particle once, the hint's included.
    (0..3).for_each(|_| pace(&mut run));
    run.assert_no_allocation(pace);
}
