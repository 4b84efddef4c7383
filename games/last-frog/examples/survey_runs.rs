//! Prints how the bot fares over whole runs, on as many seeds as `SEEDS` says, or 50.

#[path = "../src/tests/bot.rs"]
mod bot;
// Nothing can link to a `cdylib`, so the game's source is compiled in.
#[path = "../src/lib.rs"]
mod game;
#[path = "../src/tests/setup.rs"]
mod setup;

use bot::{Bot, TIME_LIMIT};
use game::rules::catalog::Id;
use game::run::build::learn;
use game::*;
use setup::{Play, edit_data, edit_run, rules, run, started, won};

fn main() -> std::io::Result<()> {
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    survey_standing_still();
    survey_dodging();
    survey_shield();
    survey_single_spells();
    Ok(())
}

fn survey_standing_still() {
    let bot = Bot {
        stands_still: true,
        ..Bot::default()
    };
    survey("standing still", started, bot, |_| {});
}

fn survey_dodging() {
    let rules = rules(&started(0));
    let mut shares = vec![Vec::new(); rules.spells.len()];
    let (wins, _) = survey("dodging", started, Bot::default(), |play| {
        let run = run(play);
        let level = run.growth.level;
        let kills = run.tally.kills;
        let left = run.machines.len();
        println!(
            "  won {:<5} {:>4.0} s, level {level}, {kills} scrapped, {left} left",
            won(play),
            run.seconds()
        );
        let total: f64 = run
            .build
            .spells
            .iter()
            .map(|known| run.tally.damage_by(known.id))
            .sum();
        for known in &run.build.spells {
            shares[usize::from(known.id)].push((run.tally.damage_by(known.id) / total, won(play)));
        }
    });
    for ((spell, _), runs) in rules.spells.iter().zip(shares) {
        let share = runs.iter().map(|run| run.0).sum::<f64>() / runs.len() as f64 * 100.0;
        let wins = runs.iter().filter(|run| run.1).count();
        println!(
            "{:<12} in {:>2} runs, {wins:>2} won, {share:.0}% of the damage",
            rules.spells.name(spell),
            runs.len()
        );
    }
    assert!(wins > 0 && wins < seeds().count());
}

fn survey_shield() {
    let shield = rules(&started(0)).spells.id("shield");
    // The same slot goes to Shield, or to each of the spells between the first and Shield in turn.
    let with_second = |seed: u64, spell: Id| {
        let mut play = started(seed);
        edit_run(&mut play, |run, _, _| learn(&mut run.build.spells, spell));
        play
    };
    let another = |seed| with_second(seed, 1 + (seed % u64::from(shield - 1)) as Id);
    let mut blocked = 0.0;
    let with = survey(
        "Shield",
        |seed| with_second(seed, shield),
        Bot::default(),
        |play| blocked += run(play).tally.blocked,
    );
    let without = survey(
        "another spell",
        another,
        Bot {
            never_takes: Some(shield),
            ..Bot::default()
        },
        |_| {},
    );
    println!(
        "bubbles took {:.0} damage a run",
        blocked / seeds().count() as f32
    );
    assert!(with.0 > without.0);
}

fn survey_single_spells() {
    let rules = rules(&started(0));
    let (_, unarmed) = survey("no spell", limited_to(None), Bot::default(), |_| {});
    let results: Vec<_> = std::thread::scope(|scope| {
        let surveys = rules.spells.iter().map(|(spell, _)| {
            let name = rules.spells.name(spell).to_owned();
            scope.spawn(move || survey(&name, limited_to(Some(spell)), Bot::default(), |_| {}))
        });
        surveys
            .collect::<Vec<_>>()
            .into_iter()
            .map(|survey| survey.join().unwrap())
            .collect()
    });
    assert!(
        results
            .iter()
            .all(|&(wins, lasted)| wins == 0 && lasted > unarmed)
    );
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("SEEDS")
        .ok()
        .and_then(|count| count.parse().ok())
        .unwrap_or(50)
}

/// Starts a run in which the frog has this spell or none, and can learn no other.
fn limited_to(spell: Option<Id>) -> impl Fn(u64) -> Play {
    move |seed| {
        let mut play = started(seed);
        edit_data(&mut play, "tuning", "spell_slots: 5", "spell_slots: 0");
        edit_run(&mut play, |run, _, _| {
            run.build.spells.clear();
            spell
                .into_iter()
                .for_each(|spell| learn(&mut run.build.spells, spell));
        });
        play
    }
}

/// Plays every seed, prints a line, and returns the wins and the median length in seconds.
fn survey(
    name: &str,
    start: impl Fn(u64) -> Play,
    bot: Bot,
    mut each: impl FnMut(&Play),
) -> (usize, u32) {
    let mut wins = 0;
    let mut seconds = Vec::new();
    for seed in seeds() {
        let mut play = start(seed);
        bot.play_until(&mut play, TIME_LIMIT);
        wins += usize::from(won(&play));
        seconds.push(run(&play).clock / 60);
        each(&play);
    }
    seconds.sort_unstable();
    let [least, median, most] =
        [0, seconds.len() / 2, seconds.len() - 1].map(|place| seconds[place]);
    println!(
        "{name:<16} won {wins:>2} of {}; lasted {least}, {median}, {most} s (least, median, most)",
        seconds.len()
    );
    (wins, median)
}
