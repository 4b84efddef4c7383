//! The great nightmares, the wishes, and the scarves that wishes unlock.

use super::*;

/// Flies into the only great nightmare at this speed, once it is solid again.
fn ram(fixture: &mut Fixture, speed: f32) {
    let at = fixture
        .put(vec2(960.0, 500.0), Vec2::Y * speed)
        .dream
        .dreamer
        .at;
    let great = &mut fixture.dream.nightmares.all[0];
    great.at = at.moved(Vec2::Y * 90.0);
    great.reeling = 0;
    fixture.run(1, IDLE);
}

#[test]
fn the_queen_takes_a_strike_for_each_life_and_then_mends_a_heart() {
    let mut fixture = Fixture::new(GARDEN);
    fixture.add(Kind::Queen, Vec2::X * 900.0);
    for wound in 1..fixture.rules.bestiary.breed(Kind::Queen).lives {
        ram(&mut fixture, 15.0);
        let moths = fixture.count(Kind::Moth);
        assert!(
            fixture.run(3, IDLE).dream.nightmares.all[0].wounds == wound && moths > 0,
            "one pass, one wound"
        );
    }
    ram(&mut fixture, 15.0);
    assert!(
        fixture.count(Kind::Queen) == 0 && fixture.saw(|event| matches!(event, Event::Nova { .. }))
    );
    assert_eq!(fixture.dream.dreamer.hearts, 4);
}

#[test]
fn the_sleepless_weeps_rings_and_yields_only_to_white_heat() {
    let mut fixture = Fixture::new(GARDEN);
    let period = fixture.rules.bestiary.watcher_period;
    let ring = fixture.rules.bestiary.sleepless_ring;
    fixture.add(Kind::Sleepless, Vec2::X * 900.0).hover(period);
    assert_eq!(fixture.count(Kind::Tear), ring as usize);
    for (speed, wounds) in [(15.0, 0), (21.0, 1)] {
        ram(&mut fixture, speed);
        assert_eq!(fixture.dream.nightmares.all[0].wounds, wounds);
    }
}

#[test]
fn a_great_nightmare_comes_with_its_music_and_leaves_if_it_is_not_beaten() {
    let mut play = enter_taught(GARDEN, 1);
    let night = rules_of(&play).night;
    let dream = &mut play.edit().0.dream;
    dream.age = night.phase_ticks + night.visit_ticks - 5;
    dream.dreamer.mercy.start(u32::MAX);
    assert!(
        play.step(60).played("roar")
            && play.music().as_deref() == Some("vigil")
            && play.draw() > 100
    );
    assert!(play.step_until(2000, |game| {
        game.dream
            .nightmares
            .all
            .iter()
            .all(|one| one.kind != Kind::Queen)
    }));
    assert_eq!(play.step(20).music().as_deref(), Some("dusk"));
}

#[test]
fn wishes_are_granted_once_are_kept_and_unlock_scarves() {
    let mut play = Play::new(1);
    assert_eq!(
        play.step(1).tap("right").game().dream.scarf,
        0,
        "only the first scarf is free"
    );
    let mut play = enter_taught(GARDEN, 1);
    fly(&mut play, 5000);
    play.draw();
    let granted = play.game().dream.granted;
    let scarves = rules_of(&play).scarves;
    assert!(granted.count() >= scarves[1].wishes && play.played("wish"));

    let mut later = play.reopen(2);
    later
        .step(1)
        .mouse(crate::layout::SCARF_ROW.center())
        .step(1)
        .tap("click")
        .draw();
    assert_eq!(
        (
            later.game().dream.scarf,
            later.step(1).tap("left").game().dream.scarf
        ),
        (1, 0)
    );
    later.step(1).tap("right");
    let mut later = later.reopen(3);
    let dream = &later.step(1).tap("confirm").game().dream;
    assert_eq!((dream.scarf, dream.granted), (1, granted));
    assert_eq!(dream.dreamer.hearts as i32, 3 + scarves[1].hearts);
    fly(&mut later, 1500);
    assert!(!later.played("wish"));
}

#[test]
fn the_bot_behind_the_title_grants_nothing() {
    assert_eq!(Play::new(1).step(6000).game().records.wishes(), 0);
}

#[test]
fn each_scarf_changes_the_dream_and_there_are_wishes_enough_for_all() {
    let assets = Play::new(0).tick().assets.clone();
    let outcome = |scarf: usize| {
        let mut fixture = Fixture::under(Rules::read(&assets, GARDEN).wearing(scarf), GARDEN);
        fixture.dream.calm = false;
        for _ in 0..2400 {
            fixture.run(1, pilot::steer(&fixture.dream, &fixture.rules));
        }
        (fixture.dream.score.points, fixture.dream.dreamer.hearts)
    };
    let rules = Rules::read(&assets, GARDEN);
    let wishes: usize = rules.arenas.iter().map(|arena| arena.wishes.len()).sum();
    for (index, scarf) in rules.scarves.iter().enumerate().skip(1) {
        assert!(
            outcome(index) != outcome(0) && (scarf.wishes as usize) < wishes,
            "{}",
            scarf.name
        );
    }
}
