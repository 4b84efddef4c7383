//! Finds the route's timings again after a change to a map or to the tuning, and rewrites the
//! files in `route/`. `SECTION=name` picks sections.

// Nothing can link to a `cdylib`, so the game's source is compiled in.
#[path = "../src/lib.rs"]
mod game;
#[path = "../src/tests/route.rs"]
mod route;
#[path = "../src/tests/setup.rs"]
mod setup;

use game::stage::Stage;
use game::*;
use jamjack_api::prelude::*;
use jamjack_api::rand::SeedableRng;
use route::{Course, Leg, MARGIN};
use setup::{Play, each_section};
use std::fmt::Write;

/// Windows are measured no further than this to either side.
const WIDEST_WINDOW: i32 = 14;
const STARTS: u32 = 10;

fn main() -> std::io::Result<()> {
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    retime();
    Ok(())
}

/// Climbs toward the goal by changing a timing or two at a time.
fn search(course: &Course, from: &Stage, leg: &Leg, rng: &mut Random) -> Option<Leg> {
    let mut best = leg.clone();
    let mut nearest = f32::MAX;
    let mut trial = leg.clone();
    for _ in 0..150 * leg.timed().len().max(1) {
        match course.attempt(from, &trial) {
            Ok(_) => return Some(trial),
            Err(miss) if miss <= nearest + 2.0 => {
                best = trial;
                nearest = miss.min(nearest);
            }
            Err(_) => {}
        }
        trial = best.clone();
        let reach = if rng.chance(0.5) { 10 } else { 45 };
        for index in leg.timed() {
            let press = &mut trial.presses[index];
            if rng.chance(1.5 / leg.timed().len().max(2) as f32) {
                press.1 = (press.1 + rng.random_range(-reach..=reach)).max(MARGIN);
            }
        }
    }
    None
}

/// The narrowest margin of any press, with the rest as a tie-break.
fn margins(course: &Course, from: &Stage, leg: &Leg) -> (i32, i32) {
    let margins = leg
        .timed()
        .into_iter()
        .flat_map(|press| course.window(from, leg, press, MARGIN + 2));
    margins.fold((MARGIN + 2, 0), |(least, sum), margin| {
        (least.min(margin), sum + margin)
    })
}

/// Moves each press to the middle of its window, but does not dawdle where there is time to spare.
fn center(course: &Course, from: &Stage, mut leg: Leg) -> Leg {
    for press in leg.timed().repeat(3) {
        let [early, late] = course.window(from, &leg, press, WIDEST_WINDOW);
        leg = leg.mistimed(press, ((late - early) / 2).min(MARGIN + 4 - early));
    }
    leg
}

fn retime_leg(course: &Course, from: &Stage, leg: &Leg, rng: &mut Random) -> Option<(Leg, i32)> {
    let mut best: Option<(Leg, (i32, i32))> = None;
    for start in 0..STARTS * 3 {
        let seed = match &best {
            Some((leg, _)) if start % 3 != 0 => leg.jittered(6, rng),
            _ => leg.jittered(start.min(20) as i32, rng),
        };
        let Some(found) = search(course, from, &seed, rng) else {
            if best.is_none() && start >= STARTS {
                break;
            }
            continue;
        };
        let found = center(course, from, found);
        let ease = margins(course, from, &found);
        if best.as_ref().is_none_or(|(_, known)| ease > *known) {
            best = Some((found, ease));
        }
        if ease.0 > MARGIN || ease.0 == MARGIN && start > 5 {
            break;
        }
    }
    best.map(|(leg, ease)| (leg, ease.0))
}

fn retime() {
    let only = std::env::var("SECTION").unwrap_or_default();
    each_section(&Play::new(1), |map, course, mut stage| {
        if !only.split(',').any(|part| map.contains(part)) {
            return;
        }
        let mut legs = route::read(map);
        let mut rng = Random::seed_from_u64(1);
        for (number, leg) in legs.iter_mut().enumerate() {
            if course.attempt(&stage, leg).is_err() || margins(course, &stage, leg).0 < MARGIN {
                let Some((found, margin)) = retime_leg(course, &stage, leg, &mut rng) else {
                    println!(
                        "{map}: leg {number} has no way from {} to {}",
                        stage.player.feet(),
                        leg.to
                    );
                    break;
                };
                if margin < MARGIN {
                    let windows: Vec<_> = found
                        .timed()
                        .into_iter()
                        .map(|press| course.window(&stage, &found, press, 9))
                        .collect();
                    println!(
                        "{map}: leg {number} is too tight: {:?} have {windows:?}",
                        found.presses
                    );
                }
                *leg = found;
            }
            stage = course
                .attempt(&stage, leg)
                .expect("it was just found to work");
        }
        println!(
            "{map}: {} s, finished: {}",
            stage.ticks / 60,
            stage.finished
        );
        let mut text = String::from("[\n");
        for Leg {
            to,
            within,
            presses,
        } in &legs
        {
            writeln!(
                text,
                "    (to: ({}, {}), within: {within}, presses: {presses:?}),",
                to.x, to.y
            )
            .unwrap();
        }
        std::fs::write(route::path(map), text + "]\n").unwrap();
    });
}
