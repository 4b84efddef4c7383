//! Bots play whole runs through real input.

use super::*;

const FIVE_MINUTES: u32 = 5 * 60 * 60;

/// The bot's run, or that of a player who touches nothing.
fn run(arena: usize, seed: u64, swinging: bool) -> Play {
    let mut play = enter_taught(arena, seed);
    if swinging {
        fly(&mut play, FIVE_MINUTES);
    } else {
        assert!(
            play.step_until(FIVE_MINUTES.into(), |game| !is_dreaming(game)),
            "doing nothing is safe"
        );
    }
    play
}

#[test]
fn a_swinging_bot_clearly_outscores_an_idle_one() {
    for arena in [GARDEN, AQUEDUCT, ORRERY] {
        for seed in 0..3 {
            let [idle, swinging] =
                [false, true].map(|swinging| run(arena, seed, swinging).game().dream.score.points);
            assert!(
                swinging > idle * 10,
                "arena {arena}, seed {seed}: {swinging} against {idle}"
            );
        }
    }
}

#[test]
fn the_best_of_twenty_runs_sees_the_whole_game() {
    let runs = (0..20).map(|seed| run(GARDEN, seed, true));
    let mut longest = runs.max_by_key(|play| play.game().dream.age).unwrap();
    assert!(
        longest.game().dream.age > 170 * 60,
        "{} ticks",
        longest.game().dream.age
    );
    longest.offer_replay("whole");
}

#[test]
fn the_swarm_keeps_five_thousand_moths_and_draws_their_ghosts() {
    let mut play = enter(SWARM, 1);
    fly(&mut play, 1200);
    let dream = &play.game().dream;
    assert!(dream.nightmares.all.len() == 5000 && dream.score.strikes > 1000);
    assert!(play.draw() > 6000);
    play.keep_replay("replays/swarm.replay.ron");
    play.edit().0.dream.age = 3590;
    assert!(
        play.step_until(11, |game| !is_dreaming(game)) && play.game().dream.dreamer.hearts == 3
    );
}

#[test]
fn demo() {
    let mut play = enter_taught(GARDEN, 4);
    // The sky turns from gold to rose a third of the way through.
    fly(&mut play, 1700);
    let before = play.record_from_here().game().dream.score.strikes;
    fly(&mut play, 1600);
    assert!(is_dreaming(play.game()) && play.game().dream.score.strikes > before + 25);
    play.keep_demo();
}

#[test]
#[ignore = "prints a table"]
fn survey() {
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

#[test]
#[ignore = "writes a replay of each arena and phase into the temporary folder, to take screenshots from"]
fn gallery() {
    let folder = std::env::temp_dir().join("twilight-dream-gallery");
    std::fs::create_dir_all(&folder).unwrap();
    for (arena, phase) in [GARDEN, AQUEDUCT, ORRERY]
        .into_iter()
        .flat_map(|arena| (0..6).map(move |phase| (arena, phase)))
    {
        let mut play = enter_taught(arena, 1);
        let phase_ticks = rules_of(&play).night.phase_ticks;
        let dream = &mut play.edit().0.dream;
        dream.age = (phase * phase_ticks).saturating_sub(1);
        dream.dreamer.hearts = 5;
        fly(play.record_from_here(), FIVE_MINUTES);
        play.step(100);
        std::fs::write(
            folder.join(format!("{arena}-{phase}.replay.ron")),
            play.replay_text(),
        )
        .unwrap();
    }
}
