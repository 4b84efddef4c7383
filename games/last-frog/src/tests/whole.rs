//! The game from title to ending: screens, saves, snapshots, allocation, the stress mode and the demo.

use super::bot::Bot;
use super::*;
use crate::run::Mode;
use jamjack_harness::allocations_during;

/// The bot, `seconds` into the first run in which it is still alive then.
fn under_way(seconds: u32) -> Play {
    let mut runs = (0..20).map(|seed| {
        let mut play = started(seed);
        Bot::default().play_until(&mut play, seconds * 60);
        play
    });
    runs.find(|play| run(play).ending.is_none())
        .expect("the bot gets that far")
}

fn die(play: &mut Play) {
    edit_run(play, |run, _, _| run.frog.wounds = 1e4);
    (0..8).for_each(|_| _ = play.step(20).draw());
}

#[test]
fn pressing_confirm_gets_into_play() {
    let mut play = Play::new(1);
    assert!(play.step(1).draw() > 100 && play.music().as_deref() == Some("dawn"));
    (0..4).for_each(|_| _ = play.tap("confirm").step(10).draw());
    assert!(
        run(&play).mode == Mode::Main
            && run(&play).clock > 30
            && play.music().as_deref() == Some("rust")
    );
}

#[test]
fn the_bot_wins_a_whole_game_through_real_input_and_endless_follows() {
    let mut runs = (0..20).map(started).map(|mut play| {
        while run(&play).ending.is_none() {
            let next = run(&play).clock + 300;
            Bot::default().play_until(&mut play, next);
            play.draw();
        }
        play
    });
    let mut play = runs
        .find(|play| run(play).ending.as_ref().unwrap().won)
        .expect("some run is won");
    play.offer_replay("whole");
    let clock = run(&play).clock;
    let moss = run(&play).moss.area();
    assert!(clock > 10 * MINUTE && run(&play).tally.bosses == 2);
    (0..16).for_each(|_| _ = play.release_all().step(20).draw());
    assert!(
        run(&play).machines.is_empty()
            && run(&play).moss.area() > moss
            && play.score().unwrap() > 10_000
    );
    let mut later = play.reopen(1);
    later
        .tap("down")
        .tap("down")
        .tap("right")
        .tap("up")
        .tap("up")
        .tap("confirm")
        .step(1);
    assert_eq!(
        (later.game().records.wins, run(&later).night),
        (1, 1),
        "a win opens a harder night"
    );
    let first = &run(&later).machines[0];
    assert!(first.health > rules(&later).machines[first.kind].health);

    Bot::default().play_until(play.tap("confirm"), clock + 600);
    assert!(run(&play).mode == Mode::Endless && !run(&play).machines.is_empty());
    while run(&play).offer.is_some() {
        Bot::default().act(&mut play);
    }
    die(&mut play);
    assert_eq!((play.game().records.runs, play.game().records.wins), (1, 1));
}

#[test]
fn death_is_recorded_and_one_press_restarts() {
    let mut play = started(1);
    die(play.step(300));
    assert_eq!(play.score(), Some(play.reopen(2).game().records.best_score));
    assert!(play.score().unwrap() >= 50);
    let run = run(play.tap("confirm"));
    assert!(run.clock == 0 && run.ending.is_none() && run.frog.wounds == 0.0);
}

#[test]
fn a_mastered_spell_can_start_later_runs() {
    let mut play = arena(&[("storm", 5), ("lilies", 4), ("shield", 5)]);
    die(&mut play);
    let first_spell = |presses: usize| {
        let mut later = play.reopen(2);
        later.tap("down");
        (0..presses).for_each(|_| _ = later.tap("right"));
        let mut later = later.reopen(3);
        let spell = run(later.tap("confirm")).build.spells[0].id;
        rules(&later).spells.name(spell).to_owned()
    };
    assert_eq!([0, 1, 2].map(first_spell), ["spit", "storm", "spit"]);
}

#[test]
fn a_snapshot_holds_everything() {
    under_way(220).assert_fork_agrees(|play| Bot::default().play_until(play, 250 * 60));
}

/// Of `ticks` in which the frog cannot die, how many allocate in `update` or `draw`.
fn ticks_that_allocate(
    play: &mut Play,
    ticks: u32,
    mut before: impl FnMut(&mut Play, u32),
) -> usize {
    let allocates = |&tick: &u32| {
        before(play, tick);
        edit_run(play, |run, _, _| run.frog.wounds = 1.0);
        allocations_during(|| _ = play.step(1).draw()) > 0
    };
    (0..ticks).filter(allocates).count()
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let spells = [
        "spit",
        "fireflies",
        "tongue",
        "storm",
        "frogspawn",
        "toadstools",
        "shield",
    ];
    let mut play = arena(&spells.map(|spell| (spell, 5)));
    let feed = |play: &mut Play, tick: u32, squad: u32| {
        let kind = ["mite", "tank", "sentry", "boiler", "hive"][tick as usize / 6 % 5];
        if tick.is_multiple_of(6) {
            (0..squad).for_each(|nth| _ = place(play, kind, polar((tick + nth) as f32, 150.0)));
        }
        edit_run(play, |run, _, _| run.growth.experience = 0.0);
    };
    edit_data(&mut play, "tuning", "[(1, 5), ", "[(1, 50000), ");
    // Images and glyphs are fetched once, and the kit's lists grow until they fit the busiest moment.
    ticks_that_allocate(&mut play, 2400, |play, tick| feed(play, tick, 3));
    ticks_that_allocate(&mut play, 1200, |play, tick| feed(play, tick, 1));
    let kills = run(&play).tally.kills;
    assert_eq!(
        ticks_that_allocate(&mut play, 400, |play, tick| feed(play, tick, 1)),
        0
    );
    assert!(run(&play).tally.kills > kills + 50);
}

#[test]
fn a_growing_crowd_rarely_allocates() {
    let mut play = under_way(400);
    let choose = |play: &mut Play, _| {
        while run(play).offer.is_some() {
            Bot::default().act(play);
        }
    };
    ticks_that_allocate(&mut play, 1200, choose);
    let count = ticks_that_allocate(&mut play, MINUTE, choose);
    println!("{count} ticks of a minute allocated");
    assert!(count < 36);
}

#[test]
fn the_swarm_test_holds_its_numbers() {
    let mut play = Play::new(1);
    play.tap("down")
        .tap("down")
        .tap("down")
        .tap("confirm")
        .step(90);
    for direction in ["right", "down", "left", "up"] {
        for _ in 0..150 {
            let run = run(play.hold(direction).step(1));
            assert_eq!((run.machines.len(), run.projectiles.len()), (20_000, 4_000));
        }
        assert!(play.release_all().draw() > 20_000, "most of it is in view");
    }
    assert!(run(&play).tally.kills > 1000);
    play.keep_replay("swarm.replay.ron");
    assert!(play.tap("cancel").game().run.is_none() && play.game().records.runs == 0);
}

#[test]
fn demo() {
    let mut takes = (1..20).map(started).map(|mut play| {
        Bot::default().play_until(&mut play, 390 * 60);
        let start = play.record_from_here().tick().count();
        while play.tick().count() < start + 25 * 60 {
            Bot::default().act(&mut play);
        }
        play
    });
    let mut play = takes
        .find(|play| run(play).ending.is_none())
        .expect("the bot gets that far");
    assert!(play.replay_text().len() < 200_000);
    play.keep_demo();
}
