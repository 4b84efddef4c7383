//! Whole runs: menus, bots, saves, snapshots and the demo.

use super::bot::Bot;
use super::*;
use crate::journal::Results;
use crate::run::Fate;

/// Forty minutes.
const LONGEST: u32 = 144_000;

fn results(play: &Play) -> &Results {
    let Scene::Results(results) = &play.game().scene else {
        panic!("the run is not over")
    };
    results
}

/// Lets a bot play to the end, and returns the wounds that it took on each floor.
fn night(play: &mut Play, mut bot: Bot) -> [u32; 4] {
    let mut wounds = [0; 4];
    let mut health = 0;
    while bot.play(play) {
        if let Scene::Dreaming(run) = &play.game().scene {
            assert!(
                run.ticks < LONGEST,
                "stuck in {} with seed {}",
                run.place().layout,
                run.seed
            );
            wounds[run.depth] += u32::from(run.dreamer.health < health);
            health = run.dreamer.health;
        }
        if play.tick().count().is_multiple_of(97) {
            play.draw();
        }
    }
    wounds
}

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
    let first = asleep(8);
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
    assert_ne!(dungeon(&asleep(9)), dungeon(&first));
}

#[test]
fn a_bot_escapes_a_whole_game_through_real_input_and_the_journal_remembers() {
    for seed in [1, 2] {
        let mut play = asleep(seed);
        night(&mut play, Bot::sharp());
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
        run(&asleep(1)).dreamer.health + content(&later).tuning.gentle.hearts * 2
    );
}

#[test]
fn losing_shows_results_and_one_press_starts_again() {
    let mut play = asleep(1);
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
    let mut play = asleep(seed);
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
    let mut play = stage();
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

#[test]
#[ignore = "a survey of balance: run it with --ignored --nocapture"]
fn survey() {
    for (name, bot) in [
        ("sharp", Bot::sharp as fn() -> Bot),
        ("sleepy", Bot::sleepy),
    ] {
        for seed in 1..=10 {
            let mut play = asleep(seed);
            let wounds = night(&mut play, bot());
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

#[test]
#[ignore = "a survey of balance: run it with --ignored --nocapture"]
fn survey_of_weapons() {
    for &weapon in content(&asleep(1)).weapons.keys() {
        let mut ticks = 0;
        let mut wounds = 0;
        for seed in 1..=3 {
            let mut play = asleep(seed);
            let mut bot = Bot::sharp();
            while run(&play).depth == 0 && run(&play).ticks < LONGEST {
                edit(&mut play, |run, _, _| {
                    run.offers
                        .retain(|offer| offer.prize == crate::loot::Prize::Exit);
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

#[test]
#[ignore = "a survey of balance: run it with --ignored --nocapture"]
fn survey_of_bosses() {
    let mut fights = std::collections::BTreeMap::<Name, [u32; 3]>::new();
    for seed in 1..=20 {
        let mut play = asleep(seed);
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
