//! Whole runs: menus, bots, saves, snapshots and the demo.

use super::bot::{Bot, play_night};
use super::*;
use crate::run::Fate;

fn dungeon(play: &Play) -> Vec<(IVec2, Name)> {
    run(play)
        .dungeon
        .places
        .iter()
        .map(|place| (place.cell, place.layout))
        .collect()
}

#[test]
fn confirm_gets_into_play() {
    let mut play = Play::new(1);
    (0..3).for_each(|_| _ = play.tap("confirm").step(5).draw());
    assert!(run(&play).ticks > 0);
}

#[test]
fn a_typed_seed_builds_the_same_dungeon() {
    let first = started(8);
    let mut again = Play::new(9);
    again
        .step(1)
        .tap("down")
        .step(1)
        .tap("confirm")
        .type_text(&format!("{:06}", run(&first).seed))
        .draw();
    again.tap("confirm");
    assert_eq!(dungeon(&again), dungeon(&first));
    assert_ne!(dungeon(&started(9)), dungeon(&first));
}

#[test]
fn a_bot_escapes_a_whole_game_through_real_input_and_the_journal_remembers() {
    for seed in [1, 2] {
        let mut play = started(seed);
        play_night(&mut play, Bot::sharp());
        assert_eq!(results(&play).fate, Fate::Awake, "seed {seed}");
        play.offer_replay("whole");
        let score = results(&play).score;
        assert_eq!(play.score(), Some(score.into()));
        play.step(40).draw();
        let mut later = play.reopen(0);
        let journal = &later.game().journal;
        assert_eq!(
            (journal.nights, journal.escapes, journal.best_score),
            (1, 1, score)
        );
        assert!(journal.met.len() >= 22 && journal.fastest == Some(results(&play).ticks));
        later
            .step(1)
            .tap("down")
            .step(1)
            .tap("down")
            .step(1)
            .tap("confirm")
            .draw();
        assert!(matches!(later.game().scene, Scene::Journal(_)));
    }
}

#[test]
fn a_gentle_night_is_remembered_and_gives_more_hearts() {
    let mut play = Play::new(1);
    for _ in 0..crate::menus::GENTLE_ITEM {
        play.step(1).tap("down");
    }
    play.tap("confirm").draw();
    let mut later = play.reopen(1);
    later.step(1).tap("confirm");
    assert_eq!(
        run(&later).dreamer.health,
        run(&started(1)).dreamer.health + content(&later).tuning.gentle.hearts * 2
    );
}

#[test]
fn losing_shows_results_and_one_press_starts_again() {
    let mut play = started(1);
    visit(&mut play, RoomKind::Boss);
    assert!(play.step_until(20_000, |game| matches!(game.scene, Scene::Results(_))));
    assert_eq!(results(&play).fate, Fate::Lost);
    play.step(40).draw();
    play.tap("confirm");
    assert_eq!(
        run(&play).dreamer.health,
        content(&play).tuning.dreamer.hearts * 2
    );
}

/// A bot's run, up to the moment that `is_due`.
fn bot_until(seed: u64, is_due: impl Fn(&Run) -> bool) -> (Play, Bot) {
    let mut play = started(seed);
    let mut bot = Bot::sharp();
    while !is_due(run(&play)) {
        bot.play(&mut play);
    }
    (play, bot)
}

#[test]
fn a_fork_plays_on_identically() {
    let (mut play, mut bot) = bot_until(1, |run| run.hostile.len() > 8);
    play.assert_fork_agrees(|play| (0..1500).for_each(|_| _ = bot.play(play)));
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut play = empty_room();
    make_safe(&mut play);
    for (index, species) in ["clock", "teapot", "sheep", "cloud", "ghost"]
        .into_iter()
        .enumerate()
    {
        add(&mut play, species, polar(index as f32, 70.0));
    }
    edit(&mut play, |run, _, content| {
        run.dreamer.upgrades.extend(content.upgrades.keys());
        run.enemies.iter_mut().for_each(|enemy| enemy.health = 1e5);
    });
    let fight =
        |play: &mut Play, ticks| (0..ticks).for_each(|_| _ = play.hold("auto").step(1).draw());
    fight(&mut play, 4000);
    play.assert_no_allocation(|play| fight(play, 600));
}

#[test]
fn demo() {
    let is_duel =
        |run: &Run| run.depth == 1 && run.place().kind == RoomKind::Boss && run.since_doors > 240;
    let (mut play, mut bot) = bot_until(1, is_duel);
    let swaps = run(play.record_from_here()).clock.swaps;
    (0..1560).for_each(|_| _ = bot.play(&mut play));
    assert!(run(&play).clock.swaps > swaps && run(&play).depth == 1 && run(&play).locked);
    play.keep_demo();
}
