//! Loot, levels and cards.

use super::*;
use crate::rules::machines::Prize;
use crate::run::build::{Build, level_of};
use crate::run::cards::{Card, DEAL_TICKS, Offer};
use jamjack_api::rand::SeedableRng;

fn drop_at(play: &mut Play, prize: Prize, at: Vec2) {
    edit_run(play, |run, rules, tick| {
        run.loot.drop(prize, at, &rules.tuning.loot, &mut tick.rng)
    });
}

/// Every slot filled, at its top level.
fn max_out(build: &mut Build, rules: &Rules) {
    *build = Build::default();
    for _ in 0..5 {
        (0..rules.tuning.upgrades.spell_slots).for_each(|id| learn(&mut build.spells, id as u8));
        (0..rules.tuning.upgrades.passive_slots)
            .for_each(|id| learn(&mut build.passives, id as u8));
    }
}

#[test]
fn heal_is_offered_at_random_and_more_often_when_hurt() {
    let play = started(1);
    let rules = rules(&play);
    let mut rng = Random::seed_from_u64(1);
    let [unhurt, hurt] = [0.0, 0.8].map(|hurt| {
        let offers = (0..2000).map(|_| Offer::deal(&run(&play).build, hurt, &rules, &mut rng));
        offers
            .filter(|offer| offer.cards().any(|card| card == Card::Heal))
            .count()
    });
    println!(
        "Heal is in {unhurt} of 2000 first offers unhurt, and {hurt} at a fifth of full health"
    );
    assert!(unhurt > 50 && hurt > unhurt * 3 && hurt < 2000);
}

#[test]
fn a_frog_with_one_spell_is_always_offered_another() {
    let play = started(1);
    let rules = rules(&play);
    let mut rng = Random::seed_from_u64(1);
    for _ in 0..200 {
        let first = Offer::deal(&run(&play).build, 0.0, &rules, &mut rng)
            .cards()
            .next();
        assert!(matches!(first, Some(Card::Spell(1..))), "{first:?}");
    }
}

#[test]
fn heal_is_the_fallback_when_all_else_is_maxed() {
    let mut play = arena(&[]);
    // Even with no chance of being drawn.
    edit_data(
        &mut play,
        "tuning",
        "heal_weight: (0.35, 6)",
        "heal_weight: (0, 0)",
    );
    edit_run(&mut play, |run, rules, tick| {
        max_out(&mut run.build, rules);
        assert!(
            Offer::deal(&run.build, 0.0, rules, &mut tick.rng)
                .cards()
                .eq([Card::Heal])
        );
        run.frog.wounds = 50.0;
        run.growth.owed = 1;
    });
    let run = run(play.step(1));
    assert!(run.frog.wounds == 0.0 && run.build.heals == 1 && run.offer.is_none());
}

#[test]
fn offers_are_three_different_cards_that_never_overfill_the_build() {
    let mut play = arena(&[("spit", 1)]);
    edit_run(&mut play, |run, rules, tick| {
        for taken in 0..200 {
            let cards: Vec<_> = Offer::deal(&run.build, 0.0, rules, &mut tick.rng)
                .cards()
                .collect();
            assert!(taken > 20 || cards.len() == 3);
            assert!((1..cards.len()).all(|place| !cards[..place].contains(&cards[place])));
            run.apply_card(cards[0], rules, tick);
        }
        assert_eq!((run.build.spells.len(), run.build.passives.len()), (5, 4));
        assert!(
            run.build
                .spells
                .iter()
                .chain(&run.build.passives)
                .all(|known| known.level == 5)
        );
    });
}

#[test]
fn a_level_stops_the_clock_until_a_card_is_chosen() {
    let mut play = arena(&[]);
    drop_at(&mut play, Prize::Gem(5), vec2(30.0, 0.0));
    assert!(play.step_until(60, |game| game.run.as_ref().unwrap().offer.is_some()));
    let clock = run(&play).clock;
    assert!(
        run(play.tap("confirm")).offer.is_some(),
        "a press while the cards fly in chooses nothing"
    );
    for _ in 0..5 {
        play.step(DEAL_TICKS.into()).tap("redraw").draw();
    }
    let second = run(&play).offer.as_ref().unwrap().cards().nth(1).unwrap();
    assert_eq!(
        (
            run(&play).clock,
            run(&play).growth.level,
            run(&play).growth.redraws_used
        ),
        (clock, 2, 3)
    );
    let run = run(play.tap("right").tap("confirm").step(1));
    let level = match second {
        Card::Spell(id) => level_of(&run.build.spells, id),
        Card::Passive(id) => level_of(&run.build.passives, id),
        Card::Heal => run.build.heals as usize,
    };
    assert_eq!((level, run.clock), (1, clock + 1));
}

#[test]
fn every_card_can_be_drawn_and_its_text_fits() {
    let mut play = arena(&[]);
    let rules = rules(&play);
    let spells = rules
        .spells
        .iter()
        .flat_map(|(_, spell)| &spell.levels)
        .map(|level| &level.text);
    for text in spells.chain(rules.passives.iter().map(|(_, passive)| &passive.text)) {
        assert!(
            play.tick()
                .assets
                .measure(text, TextStyle::new().wrap(122.0))
                .y
                <= 44.0,
            "{text}"
        );
    }
    for _ in 0..80 {
        edit_run(&mut play, |run, rules, tick| {
            run.offer = Some(Offer::deal(&run.build, 0.5, rules, &mut tick.rng))
        });
        assert!(play.draw() > 100);
    }
}

#[test]
fn every_passive_changes_the_frog() {
    let rules = rules(&started(1));
    let plain = format!("{:?}", Build::default().stats(&rules));
    for (id, passive) in rules.passives.iter() {
        let mut build = Build::default();
        learn(&mut build.passives, id);
        assert_ne!(
            format!("{:?}", build.stats(&rules)),
            plain,
            "{}",
            passive.title
        );
    }
}

#[test]
fn gems_merge_past_the_limit_and_the_moon_brings_in_all_their_worth() {
    let mut play = arena(&[]);
    edit_data(&mut play, "tuning", "[(1, 5), ", "[(1, 5000), ");
    (0..1000).for_each(|nth| drop_at(&mut play, Prize::Gem(2), polar(nth as f32, 200.0)));
    assert_eq!(
        run(play.step(1)).loot.gems.len(),
        rules(&play).tuning.loot.most_gems
    );
    drop_at(&mut play, Prize::Moon, Vec2::ZERO);
    assert_eq!(run(play.step(90)).growth.experience, 2000.0);
}

#[test]
fn a_fly_heals_and_a_lotus_is_a_free_upgrade() {
    let mut play = arena(&[]);
    edit_run(&mut play, |run, _, _| run.frog.wounds = 40.0);
    drop_at(&mut play, Prize::Fly, Vec2::ZERO);
    assert_eq!(run(play.step(20)).frog.wounds, 15.0);
    drop_at(&mut play, Prize::Lotus, Vec2::ZERO);
    let run = run(play.step(20));
    assert!(run.offer.is_some() && run.growth.level == 1);
}
