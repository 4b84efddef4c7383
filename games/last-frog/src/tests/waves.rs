//! The budget, the tank's odds and the bosses' arrival.

use super::*;
use crate::systems::waves::buy;
use jamjack_api::rand::SeedableRng;

#[test]
fn a_wave_buys_only_what_it_can_afford_until_it_can_afford_nothing() {
    let rules = rules(&started(1));
    let cheapest = rules
        .machines
        .iter()
        .filter_map(|(_, kind)| kind.cost)
        .min()
        .unwrap();
    let mut rng = Random::seed_from_u64(1);
    for granted in 0..700 {
        let mut budget = granted;
        let mut spent = 0;
        while let Some(kind) = buy(&mut budget, &rules.machines, &mut rng) {
            spent += rules.machines[kind].cost.expect("bosses are not for sale");
        }
        assert!(
            spent + budget == granted && budget < cheapest,
            "{granted} left {budget}"
        );
    }
}

#[test]
fn the_first_wave_in_play_costs_its_budget_and_has_no_tank() {
    for seed in 0..10 {
        let mut play = started(seed);
        let rules = rules(play.step(1));
        let kinds = run(&play)
            .machines
            .iter()
            .map(|machine| &rules.machines[machine.kind]);
        let paid: f32 = kinds
            .map(|kind| kind.cost.unwrap() as f32 / kind.squad as f32)
            .sum();
        let budget = rules.waves.budget_at(0);
        assert!(
            (budget - 1..=budget).contains(&(paid.round() as u32)),
            "it paid {paid}"
        );
        assert!(rules.machines[rules.machines.id("tank")].cost.unwrap() > budget);
        let screen = run(&play).fx.camera.visible();
        assert!(
            run(&play)
                .machines
                .iter()
                .all(|machine| !screen.contains(machine.at))
        );
    }
}

#[test]
fn the_first_wave_that_can_afford_a_tank_picks_it_first_one_time_in_three() {
    let rules = rules(&started(1));
    let tank = rules.machines.id("tank");
    let mut budgets = (0..).map(|wave| rules.waves.budget_at(wave * rules.waves.period));
    let budget = budgets
        .find(|&budget| Some(budget) >= rules.machines[tank].cost)
        .unwrap();
    let affordable = rules
        .machines
        .iter()
        .filter(|(_, kind)| kind.cost.is_some_and(|cost| cost <= budget));
    assert_eq!(affordable.count(), 3);
    let mut rng = Random::seed_from_u64(1);
    let tanks = (0..30_000)
        .filter(|_| buy(&mut { budget }, &rules.machines, &mut rng) == Some(tank))
        .count();
    println!("{tanks} tanks in 30000 first picks");
    assert!((9_700..10_300).contains(&tanks), "{tanks}");
}

#[test]
fn the_budget_never_falls() {
    let waves = &rules(&started(1)).waves;
    assert!(
        (0..1800)
            .map(|second| waves.budget_at(second * 60))
            .is_sorted()
    );
}

#[test]
fn bosses_come_at_five_and_ten_minutes_with_their_music() {
    for (minute, title) in [(5, "THE HARVESTER"), (10, "THE OVERMIND")] {
        let mut play = arena(&[]);
        edit_run(&mut play, |run, _, _| run.clock = minute * MINUTE - 1);
        let rules = rules(play.step(1));
        assert!(run(&play).boss(&rules).is_none());
        assert_eq!(run(play.step(1)).boss(&rules).unwrap().1.title, title);
        assert_eq!(play.step(31).music().as_deref(), Some("foundry"));
    }
}

#[test]
#[should_panic(expected = "there is no \"harvestor\"; use one of mite, drone")]
fn a_misspelt_name_in_the_data_is_explained() {
    let mut play = started(1);
    edit_data(
        &mut play,
        "waves",
        "Boss(\"harvester\")",
        "Boss(\"harvestor\")",
    );
    play.step(1);
}
