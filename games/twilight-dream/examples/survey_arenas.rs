//! Prints how the bot fares in each arena, and which wishes it grants.

// Nothing can link to a `cdylib`, so the game's source is compiled in.
#[path = "../src/lib.rs"]
mod game;
#[path = "../src/tests/setup.rs"]
mod setup;

use game::dream::Dream;
use game::rules::wishes::Wish;
use game::*;
use setup::*;

fn main() -> std::io::Result<()> {
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    survey_of_arenas();
    survey_of_wishes();
    Ok(())
}

fn survey_of_arenas() {
    println!(
        "arena bot: median seconds, score, strikes, best combo, constellations (20 seeds); scores from..to"
    );
    for arena in [GARDEN, AQUEDUCT, ORRERY] {
        for swinging in [false, true] {
            let figures = |seed| {
                let play = run(arena, seed, swinging);
                let Dream { age, score, .. } = &play.game().dream;
                [
                    age / 60,
                    score.points as u32,
                    score.strikes,
                    score.best_combo,
                    score.constellations,
                ]
            };
            let runs: Vec<[u32; 5]> = (0..20).map(figures).collect();
            let columns = [0, 1, 2, 3, 4].map(|column| {
                let mut column: Vec<u32> = runs.iter().map(|run| run[column]).collect();
                column.sort_unstable();
                column
            });
            let medians = columns.each_ref().map(|column| column[10]);
            println!(
                "{arena} {}: {medians:?}; {}..{}",
                if swinging { "swinging" } else { "idle" },
                columns[1][0],
                columns[1][19]
            );
        }
    }
}

fn survey_of_wishes() {
    for arena in [GARDEN, AQUEDUCT, ORRERY, SWARM] {
        let dream = |seed| {
            let mut play = enter_taught(arena, seed);
            fly(&mut play, 18_000);
            play
        };
        let runs: Vec<Play> = (0..if arena == SWARM { 3 } else { 20 })
            .map(dream)
            .collect();
        for (index, Wish(words, feat)) in rules_of(&runs[0]).arena().wishes.iter().enumerate() {
            let granted = runs
                .iter()
                .filter(|play| play.game().dream.granted.has(index))
                .count();
            let best = runs
                .iter()
                .map(|play| feat.progress(&play.game().dream).0)
                .max()
                .unwrap_or(0);
            println!(
                "{arena} {words:36} {granted:2} of {}; at best {best}",
                runs.len()
            );
        }
    }
}
