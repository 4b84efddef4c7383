//! The screens, the devices, the saves, and what the host relies on.

use super::*;
use crate::lessons::Topic;
use crate::records::{ROWS, Record, Records};

#[test]
fn one_press_of_confirm_starts_a_dream_and_one_more_restarts_it() {
    let mut play = enter_taught(AQUEDUCT, 1);
    assert!(play.step_until(20_000, |game| !is_dreaming(game)));
    assert!(
        !is_dreaming(play.tap("confirm").game()),
        "a press in the heat of the moment is ignored"
    );
    play.step(60).draw();
    play.tap("confirm");
    assert!(
        is_dreaming(play.game())
            && play.game().dream.arena == AQUEDUCT
            && play.game().dream.age == 0
    );
}

#[test]
fn a_run_is_reported_and_its_score_and_time_are_kept() {
    let mut play = enter(ORRERY, 1);
    fly(&mut play, 1500);
    assert!(
        play.release_all()
            .step_until(30_000, |game| !is_dreaming(game))
    );
    let Dream { score, age, .. } = &play.game().dream;
    let record = Record {
        score: score.points,
        ticks: *age,
        combo: score.best_combo,
    };
    assert_eq!(play.score(), Some(record.score as i64));

    let mut later = play.reopen(2);
    assert_eq!(
        (
            later.game().records.table("orrery"),
            later.game().records.table("garden")
        ),
        (&[record][..], &[][..])
    );
    assert!(
        later.step(1).tap("confirm").game().lesson.is_none(),
        "the lessons are given once"
    );
}

#[test]
fn a_table_keeps_the_best_few_in_order() {
    let mut records = Records::default();
    let rows = [30, 50, 10, 40, 20, 5, 60].map(|score| {
        records.add_record(
            "a",
            Record {
                score,
                ..Record::default()
            },
        )
    });
    assert_eq!(
        rows,
        [Some(0), Some(0), Some(2), Some(1), Some(3), None, Some(0)]
    );
    assert!(
        records.table("a").len() == ROWS
            && records.table("a").is_sorted_by(|a, b| a.score > b.score)
    );
}

#[test]
fn the_lessons_hold_the_nightmares_back_until_she_can_swing() {
    let mut play = enter(GARDEN, 1);
    play.step(600).draw();
    assert!(play.game().dream.nightmares.all.is_empty());
    assert_eq!(
        play.game().lesson.map(|lesson| lesson.topic),
        Some(Topic::Catch)
    );
    fly(&mut play, 900);
    assert!(
        play.game().dream.age > 0 && !play.game().lesson.is_some_and(|lesson| lesson.needs_calm())
    );
}

#[test]
fn the_mouse_the_stick_and_the_keys_alone_can_each_aim() {
    let side_caught = |aim: &dyn Fn(&mut Play)| {
        let mut play = enter(GARDEN, 1);
        let dream = &mut play.step(1).edit().0.dream;
        dream.dreamer.at = dream.corner.moved(vec2(970.0, 300.0));
        aim(&mut play);
        let dreamer = &play.hold("grapple").step(1).game().dream.dreamer;
        dreamer
            .at
            .to(dreamer.grapple.rope.expect("it caught").anchor)
            .x
            .signum()
    };
    for (side, key) in [(-1.0, "left"), (1.0, "right")] {
        assert_eq!(
            side_caught(&|play| _ = play.mouse(vec2(640.0 + side * 200.0, 200.0))),
            side
        );
        assert_eq!(side_caught(&|play| _ = play.aim(vec2(side, -0.8))), side);
        assert_eq!(side_caught(&|play| _ = play.hold(key)), side);
    }
}

#[test]
fn a_fork_in_mid_play_goes_on_identically() {
    let mut play = enter_taught(ORRERY, 3);
    play.edit().0.dream.age = 3 * 2100 - 1;
    fly(&mut play, 400);
    play.assert_fork_agrees(|play| fly(play, 400));
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut play = enter_taught(AQUEDUCT, 2);
    let dream = &mut play.edit().0.dream;
    dream.age = 5 * 2100 - 1;
    dream.dreamer.hearts = 60;
    let frames = |play: &mut Play, count: u32| {
        for _ in 0..count {
            fly(play, 1);
            play.draw();
        }
    };
    // Lists grow to their largest, and each image and glyph is fetched once.
    frames(&mut play, 5000);
    play.assert_no_allocation(|play| frames(play, 1800));
    assert!(is_dreaming(play.game()));
}

#[test]
fn every_phase_of_every_arena_draws_and_has_its_music() {
    for arena in [GARDEN, AQUEDUCT, ORRERY] {
        let mut play = enter_taught(arena, 1);
        let night = rules_of(&play).night;
        for (depth, phase) in (0..).zip(&night.phases) {
            let dream = &mut play.edit().0.dream;
            dream.age = (depth * night.phase_ticks).saturating_sub(1);
            dream.dreamer.hearts = 5;
            fly(&mut play, night.visit_ticks - 5);
            assert!(play.draw() > 100 && play.music().as_ref() == Some(&phase.music));
        }
        assert!(
            [
                "catch", "release", "reel", "wind", "kindle", "chime", "toll", "star"
            ]
            .iter()
            .all(|sound| play.played(sound))
        );
    }
}

#[test]
fn editing_the_arenas_in_mid_swing_applies_at_once() {
    let mut play = enter_taught(ORRERY, 1);
    while play.game().dream.dreamer.grapple.rope.is_none() {
        fly(&mut play, 1);
    }
    let bare = r#"[(id: "bare", name: "", motto: "", size: (1200, 1200), gravity: 0.3, start: (0, 0), portrait: 9, islands: [], lanterns: [])]"#;
    play.save_data("arenas", bare).step(400).draw();
    assert!(
        play.game().dream.lanterns.is_empty() && play.game().dream.dreamer.grapple.rope.is_none()
    );
}
