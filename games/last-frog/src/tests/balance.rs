//! Whole runs by the bot.

use super::bot::{Bot, TIME_LIMIT};
use super::*;

#[test]
fn the_dodging_bot_wins_some_runs_and_loses_others() {
    let outcome = |seed| {
        let mut play = started(seed);
        Bot::default().play_until(&mut play, TIME_LIMIT);
        won(&play)
    };
    let first = outcome(0);
    assert!((1..12).any(|seed| outcome(seed) != first));
}

#[test]
fn a_frog_that_stands_still_dies_within_three_minutes() {
    let bot = Bot {
        stands_still: true,
        ..Bot::default()
    };
    for seed in 0..50 {
        let mut play = started(seed);
        bot.play_until(&mut play, TIME_LIMIT);
        assert!(
            run(&play).ending.is_some() && run(&play).clock < 3 * MINUTE,
            "it lasted {}",
            run(&play).seconds()
        );
    }
}
