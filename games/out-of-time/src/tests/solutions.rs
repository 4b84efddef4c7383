//! Every level, played to its door through real input.

use super::bot::{Bot, route, solve};
use super::setup::{Run, enter, level, play, puzzles, start, world};
use crate::Screen;
use crate::progress::Record;
use crate::rules::Tag;
use jamjack_api::prelude::*;
use jamjack_api::rand::SeedableRng;

const SLOPPY_RUNS: u64 = 40;

#[test]
fn every_route_works_for_imperfect_hands_and_can_earn_the_star() {
    let mut run = Run::new(0);
    let mut failures = Vec::new();
    for name in puzzles().into_iter().chain(["bun/secret".into()]) {
        let file = name.split('/').next().unwrap();
        let route = route(&name);
        let bot = std::iter::once(Bot::perfect()).chain((0..SLOPPY_RUNS).map(Bot::sloppy));
        let times: Result<Vec<_>, _> = bot
            .map(|mut bot| {
                enter(&mut run, file);
                solve(&mut run, &mut bot, &route)
            })
            .collect();
        match times {
            Ok(mut times) => {
                times.sort_unstable();
                let median = times[times.len() / 2] as f32 / 60.0;
                let par = level(&run, file).sheet.par;
                println!("{name:16} median {median:.1} s, par {par}");
                if median > par as f32 && name == file {
                    failures.push(format!("{name}: {median} s is over par"));
                }
            }
            Err(failure) => failures.push(format!("{name}: {failure}")),
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn freezing_bun_is_the_secret() {
    for (name, secret) in [("bun", false), ("bun/secret", true)] {
        let mut run = start("bun");
        solve(&mut run, &mut Bot::perfect(), &route(name)).unwrap();
        assert_eq!(run.game().progress.record("bun").unwrap().secret, secret);
    }
}

#[test]
fn the_whole_game_can_be_played_from_the_title_to_the_last_kiss() {
    let mut run = Run::new(0);
    let mut bot = Bot::sloppy(2);
    let reach = |run: &mut Run, number| {
        for _ in 0..40 {
            run.draw();
            if matches!(&run.game().screen, Screen::Play(play) if play.number == number) {
                return;
            }
            run.tap("confirm").step(19);
        }
        panic!("level {number} never opened");
    };
    let names = puzzles();
    for (number, name) in names.iter().enumerate() {
        reach(&mut run, number);
        solve(&mut run, &mut bot, &route(name))
            .unwrap_or_else(|failure| panic!("{name}: {failure}"));
    }
    reach(&mut run, names.len());
    run.offer_replay("whole");
    assert_eq!(run.game().progress.cleared(), names.len());
    assert!(run.score().unwrap() >= 100 * names.len() as i64);

    assert_eq!(
        world(&run)
            .tagged(&level(&run, "tomorrow"), Tag::Exit)
            .count(),
        0
    );
    let rounds = [
        ("U1", "right"),
        ("U1", "up"),
        ("R5", "right"),
        ("D2", "down"),
        ("L3 D2", "left"),
        ("", "down"),
        ("U2 L4 D1", "down"),
    ];
    for (walk, kiss) in rounds {
        kiss_after(&mut run, walk, kiss);
        assert_eq!(play(&run).stage.party, 0);
    }
    kiss_after(&mut run, "L2", "up");
    assert!(run.played("kiss") && run.played("firework"));
    run.draw();
    println!(
        "{} ticks from the title to the fireworks",
        run.tick().count()
    );
}

#[test]
fn any_input_in_any_level_draws() {
    let mut run = Run::new(0);
    let mut rng = Random::seed_from_u64(9);
    let actions = [
        "up", "down", "left", "right", "left", "right", "fire", "hurry", "undo",
    ];
    for name in puzzles().into_iter().chain(["tomorrow".into()]) {
        enter(&mut run, &name);
        for _ in 0..200 {
            run.release_all()
                .hold(actions.choose(&mut rng).unwrap())
                .step(rng.random_range(1..20));
            assert!(run.draw() > 50, "{name}");
        }
        // Lets a curtain that is closing finish before the next level is put in its place.
        run.release_all().step(300);
    }
}

fn kiss_after(run: &mut Run, walk: &str, toward: &str) {
    Bot::perfect().follow(run, walk).unwrap();
    run.step(12).tap(toward).step(12);
}

#[test]
fn demo() {
    let mut run = start("moss");
    let mut bot = Bot::sloppy(4);
    let (game, tick) = run.edit();
    for name in puzzles().iter().take_while(|name| *name != "downpour") {
        game.progress.finish(
            tick,
            name,
            Record {
                ticks: 3600,
                ..Record::default()
            },
        );
    }
    run.record_from_here();
    for name in ["moss", "maypole", "borrowed-stone"] {
        solve(&mut run, &mut bot, &route(name)).unwrap();
        run.step(60);
        if name != "borrowed-stone" {
            run.tap("confirm").step(34);
        }
    }
    run.keep_demo();
}
