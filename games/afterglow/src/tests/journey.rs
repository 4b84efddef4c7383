//! The whole game, played by the bot through real input: that it can be finished, even with mistimed presses.

use super::enter;
use super::route::{self, Bot, Course, Leg, MARGIN, Verb};
use super::setup::{Play, each_section};
use crate::journey::{Journey, Place};
use crate::level::Level;
use crate::line::{Depth, Line};
use crate::player::Intent;
use crate::screen::Screen;
use crate::stage::Stage;
use jamjack_api::prelude::*;
use jamjack_api::rand::SeedableRng;

const ROUTE: &str = "route/whole.replay.ron";

/// Plays the first `legs` of the section that is open, with the buttons.
pub fn follow_route(play: &mut Play, legs: usize) {
    let map = Journey::get(&play.tick().assets)
        .at(play.game().scene.place)
        .map
        .clone();
    for (number, leg) in route::read(&map).iter().enumerate().take(legs) {
        let mut bot = Bot::new(leg);
        let arrived = (0..600).any(|_| {
            let Intent {
                steer,
                jump_held,
                shift,
                blaze,
                ..
            } = bot.intent(&play.game().scene.stage);
            play.set("left", steer < 0.0)
                .set("right", steer > 0.0)
                .set("jump", jump_held);
            play.set("shift", shift).set("blaze", blaze).step(1);
            bot.has_arrived(&play.game().scene.stage)
        });
        assert!(arrived, "{map}: leg {number} fails; see examples/retime.rs");
    }
}

pub fn finish_section(play: &mut Play) {
    let place = play.game().scene.place;
    follow_route(play, usize::MAX);
    assert!(
        play.release_all()
            .step_until(100, |game| game.scene.place != place),
        "{place:?} does not end"
    );
}

/// Visits every leg with the stage as the route reaches it.
fn each_leg(mut visit: impl FnMut(&str, &Course, &Stage, &Leg)) {
    each_section(&Play::new(1), |map, course, mut stage| {
        for (number, leg) in route::read(map).iter().enumerate() {
            visit(&format!("{map}, leg {number}"), course, &stage, leg);
            stage = course
                .attempt(&stage, leg)
                .unwrap_or_else(|_| panic!("{map}: leg {number} fails"));
        }
    });
}

#[test]
fn the_bot_plays_the_committed_route() {
    let mut play = Play::new(1);
    play.step(30).tap("confirm");
    while matches!(play.game().screen, Screen::Play(_)) {
        finish_section(&mut play);
    }
    play.step(420).keep_replay(ROUTE);
}

#[test]
fn the_committed_route_finishes_the_game_in_over_six_minutes_without_a_fall() {
    let mut play = Play::replay(ROUTE, |_| {});
    let Screen::Ending(total) = play.game().screen else {
        panic!("the route does not reach the ending")
    };
    println!("{total:?}");
    assert!(total.ticks >= 6 * 60 * 60 && total.falls == 0, "{total:?}");
    assert_eq!(total.motes, total.motes_seen);
    assert!(play.game().records.sections.len() >= 15);
    assert_eq!(
        (play.score(), play.music().as_deref()),
        (Some(total.score()), Some("morning"))
    );
    assert_eq!(play.reopen(2).game().records.journey, Some(total));
    play.draw();
    assert_eq!(play.tap("retry").game().scene.place, Place::Section(0));
}

#[test]
fn every_press_may_be_five_ticks_early_or_late() {
    let mut presses = 0;
    each_leg(|name, course, stage, leg| {
        for press in leg.timed() {
            assert_eq!(
                course.window(stage, leg, press, MARGIN),
                [MARGIN; 2],
                "{name}: {:?}",
                leg.presses[press]
            );
            presses += 1;
        }
    });
    println!("{presses} presses");
}

#[test]
fn legs_survive_every_press_being_off_at_once() {
    const TRIES: usize = 20;
    let mut rng = Random::seed_from_u64(1);
    let mut rates = Vec::new();
    each_leg(|name, course, stage, leg| {
        let made = (0..TRIES)
            .filter(|_| {
                course
                    .attempt(stage, &leg.jittered(MARGIN, &mut rng))
                    .is_ok()
            })
            .count();
        rates.push((made, name.to_owned()));
    });
    rates.sort();
    let mean = rates.iter().map(|rate| rate.0).sum::<usize>() as f32 / (rates.len() * TRIES) as f32;
    println!(
        "{} legs, {mean:.3} made; the worst, out of {TRIES}: {:?}",
        rates.len(),
        &rates[..6]
    );
    assert!(mean > 0.98 && rates[0].0 >= TRIES * 2 / 3);
}

#[test]
fn every_ride_leaves_half_a_second_of_blaze_when_it_is_begun_at_the_lantern() {
    let mut short = Vec::new();
    each_leg(|name, course, stage, leg| {
        let level = course.level;
        let mut start = stage.clone();
        let mut leg = leg.clone();
        let lantern = level
            .lanterns
            .iter()
            .position(|foot| foot.distance(stage.player.feet()) < 80.0);
        let Some(lantern) = lantern else { return };
        let Some(first @ (Verb::Blaze, _)) = leg.presses.first_mut() else {
            return;
        };
        start.player.at.x = level.lanterns[lantern].x;
        start.player.velocity = Vec2::ZERO;
        start.lit[lantern] = true;
        first.1 = 0;
        let mut fuel = 0;
        let ridden = course.try_with(&start, &leg, |stage, intent| {
            fuel = if stage.player.blaze.ride.is_some() {
                stage.player.blaze.fuel.remaining()
            } else {
                fuel
            };
            intent
        });
        short.extend(
            (ridden.is_err() || fuel < 30).then(|| (name.to_owned(), ridden.is_ok(), fuel)),
        );
    });
    assert_eq!(short, []);
}

/// Which sections the route still finishes, in a changed level and with changed hands.
fn finished_with(
    change: impl Fn(&Level) -> Vec<Line>,
    hands: impl Fn(Intent) -> Intent,
) -> Vec<usize> {
    let mut finished = Vec::new();
    each_section(&Play::new(1), |map, course, stage| {
        let mut level = Level::new(course.level.start, change(course.level));
        level.lanterns = course.level.lanterns.clone();
        level.door = course.level.door;
        level.ember = course.level.ember;
        let course = Course {
            level: &level,
            ..*course
        };
        let end = route::read(map).iter().try_fold(stage, |stage, leg| {
            course.try_with(&stage, leg, |_, intent| hands(intent))
        });
        finished.push(end.is_ok_and(|stage| stage.finished));
    });
    (1..)
        .zip(finished)
        .filter_map(|(number, finished)| finished.then_some(number))
        .collect()
}

#[test]
fn from_the_third_section_on_the_route_needs_the_depths() {
    let whole = |level: &Level| level.lines.clone();
    assert_eq!(finished_with(whole, |intent| intent).len(), 20);
    assert_eq!(
        finished_with(whole, |intent| Intent {
            shift: false,
            ..intent
        }),
        [1, 2]
    );
    let middle = |level: &Level| {
        level
            .lines
            .iter()
            .copied()
            .filter(|line| line.depth == Depth::Middle)
            .collect()
    };
    assert_eq!(finished_with(middle, |intent| intent), [1, 2]);
}

#[test]
fn from_the_ember_on_the_route_needs_the_blaze() {
    let finished = finished_with(
        |level| level.lines.clone(),
        |intent| Intent {
            blaze: false,
            ..intent
        },
    );
    assert_eq!(finished, Vec::from_iter(1..=10));
}

#[test]
fn every_lantern_is_a_safe_place_to_come_back_to() {
    each_section(&Play::new(1), |map, course, fresh| {
        assert!(course.level.lanterns.len() >= 2, "{map}");
        for (index, &foot) in course.level.lanterns.iter().enumerate() {
            for side in [Depth::Near, Depth::Far] {
                let mut stage = Stage {
                    checkpoint: Some((index, side)),
                    ..fresh.clone()
                };
                for tick in 0..90 {
                    stage.update(
                        Intent {
                            retry: tick == 0,
                            ..Intent::default()
                        },
                        course.level,
                        course.tuning,
                    );
                }
                assert!(
                    stage.falls == 1 && stage.player.feet().distance(foot) < 0.5,
                    "{map}: lantern {index}"
                );
            }
        }
    });
}

#[test]
fn demo() {
    let mut play = enter(Place::Section(14));
    follow_route(play.step(50).record_from_here(), usize::MAX);
    assert!((20 * 60..=30 * 60).contains(&play.game().scene.ticks));
    play.step(10).keep_demo();
}

#[test]
fn every_par_leaves_the_route_a_second_or_two() {
    let play = Play::new(1);
    let mut index = 0;
    let journey = Journey::get(&play.tick().assets);
    each_section(&play, |map, course, stage| {
        let end = route::read(map)
            .iter()
            .fold(stage, |stage, leg| course.attempt(&stage, leg).unwrap());
        let seconds = end.ticks / 60;
        let par = journey.sections[index].par;
        assert!(
            (seconds + 1..=seconds + 3).contains(&par),
            "{map} takes {seconds} s, and its par is {par}"
        );
        index += 1;
    });
}

#[test]
fn the_fastest_crossing_earns_a_sun_and_is_raced_as_a_ghost() {
    let mut first = enter(Place::Section(0));
    finish_section(&mut first);
    let mut play = first.reopen(2);
    assert_eq!(
        play.game().records.suns(&Journey::get(&play.tick().assets)),
        1
    );
    play.step(1)
        .tap("down")
        .step(1)
        .tap("down")
        .step(1)
        .tap("confirm")
        .step(1)
        .tap("confirm");
    let gap = |play: &Play| {
        let scene = &play.game().scene;
        scene
            .rival
            .at(scene.stage.ticks)
            .expect("there is a ghost")
            .at
            .distance(scene.figure.anchor)
    };
    follow_route(&mut play, 6);
    assert!(gap(&play) < 6.0, "the same route keeps level with it");
    play.draw();
    assert!(matches!(
        play.release_all().tap("menu").game().screen,
        Screen::Sections(_)
    ));

    // A slower crossing leaves the ghost as it was.
    let mut slow = first.reopen(3);
    slow.step(1)
        .tap("down")
        .step(1)
        .tap("down")
        .step(1)
        .tap("confirm")
        .step(1)
        .tap("confirm")
        .step(240);
    assert!(gap(&slow) > 200.0);
    finish_section(&mut slow);
    assert!(gap(slow.step(1).tap("confirm").step(240)) > 200.0);
}
