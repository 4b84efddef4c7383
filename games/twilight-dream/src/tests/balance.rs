//! Bots play whole runs through real input.

use super::*;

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
