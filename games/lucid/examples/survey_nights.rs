//! Prints how the bots fare: over whole nights, with each weapon, and against each boss.

#[path = "../src/tests/bot.rs"]
mod bot;
// Nothing can link to a `cdylib`, so the game's source is compiled in.
#[path = "../src/lib.rs"]
mod game;
#[path = "../src/tests/setup.rs"]
mod setup;

use bot::{Bot, TIME_LIMIT, play_night};
use game::journal::Results;
use game::name::Name;
use game::run::loot::Prize;
use game::scene::Scene;
use game::*;
use setup::{content, edit, results, run, started};
use std::collections::BTreeMap;

fn main() -> std::io::Result<()> {
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    survey_of_nights();
    survey_of_weapons();
    survey_of_bosses();
    Ok(())
}

/// Slow to react, and often not looking.
fn sleepy_bot() -> Bot {
    Bot {
        period: 13,
        reaction: 18,
        stray: 0.45,
        lapses: 0.35,
        ..Bot::sharp()
    }
}

fn survey_of_nights() {
    for (name, bot) in [("sharp", Bot::sharp as fn() -> Bot), ("sleepy", sleepy_bot)] {
        for seed in 1..=10 {
            let mut play = started(seed);
            let wounds = play_night(&mut play, bot());
            let Results {
                fate,
                depth,
                ticks,
                weapon,
                upgrades,
                ..
            } = results(&play);
            let minutes = *ticks as f32 / 3600.0;
            let floor = depth + 1;
            let found = upgrades.len();
            println!(
                "{name} {seed:2} {fate:?} floor {floor} {minutes:.1} min {wounds:?} {weapon} +{found}"
            );
        }
    }
}

fn survey_of_weapons() {
    for &weapon in content(&started(1)).weapons.keys() {
        let mut ticks = 0;
        let mut wounds = 0;
        for seed in 1..=3 {
            let mut play = started(seed);
            let mut bot = Bot::sharp();
            while run(&play).depth == 0 && run(&play).ticks < TIME_LIMIT {
                edit(&mut play, |run, _, _| {
                    run.offers.retain(|offer| offer.prize == Prize::Exit);
                    run.dreamer.weapon = weapon;
                    run.dreamer.health = 10;
                });
                bot.play(&mut play);
                wounds += 10 - run(&play).dreamer.health;
            }
            ticks += run(&play).ticks;
        }
        println!(
            "{weapon:10} {:.1} min a floor, {wounds} wounds in three",
            ticks as f32 / 3.0 / 3600.0
        );
    }
}

fn survey_of_bosses() {
    let mut fights = BTreeMap::<Name, [u32; 3]>::new();
    for seed in 1..=20 {
        let mut play = started(seed);
        let mut bot = Bot::sharp();
        let mut health = 0;
        let species = content(&play).species;
        while bot.play(&mut play) && matches!(play.game().scene, Scene::Dreaming(_)) {
            let run = run(&play);
            if let Some(boss) = run
                .enemies
                .iter()
                .find(|enemy| species[&enemy.species].boss)
            {
                let [count, ticks, wounds] = fights.entry(boss.species).or_default();
                *count += u32::from(run.since_doors == 1);
                *ticks += 1;
                *wounds += u32::from(run.dreamer.health < health);
            }
            health = run.dreamer.health;
        }
    }
    for (boss, [count, ticks, wounds]) in fights {
        println!(
            "{boss:6} {count:2} fights, {} s and {:.1} wounds each",
            ticks / count / 60,
            wounds as f32 / count as f32
        );
    }
}
