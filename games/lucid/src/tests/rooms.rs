//! Doors, prizes, floors and the escape.

use super::*;
use crate::room::TILE;
use crate::run::loot::Prize;
use crate::run::{Fate, Phase};

pub fn win_fight(play: &mut Play) {
    while run(play).locked {
        edit(play, |run, _, _| {
            run.enemies.iter_mut().for_each(|enemy| enemy.health = 0.0)
        });
        play.step(1);
    }
}

fn take(play: &mut Play, wanted: impl Fn(Prize) -> bool) {
    edit(play, |run, _, _| {
        run.dreamer.at = run
            .offers
            .iter()
            .rfind(|offer| wanted(offer.prize))
            .unwrap()
            .at
    });
    play.step(20).tap("use").step(10);
}

#[test]
fn doors_lock_until_the_room_is_cleared_and_stay_open_after() {
    let mut play = started(4);
    visit(&mut play, RoomKind::Fight);
    make_safe(&mut play);
    let here = run(&play).here;
    let (side, beyond) = run(&play).place().exits().next().unwrap();
    play.stick(side.step().as_vec2()).step(90);
    assert!(run(&play).here == here && !run(&play).enemies.is_empty());
    win_fight(&mut play);
    assert!((0..60).any(|_| run(play.step(1)).here == beyond));
    assert_eq!(
        cell_at(run(&play).dreamer.at, TILE),
        run(&play).room.doorstep(side.opposite())
    );
    win_fight(play.release_all());
    play.stick(-side.step().as_vec2());
    assert!((0..60).any(|_| run(play.step(1)).here == here));
    assert!(run(play.step(5)).enemies.is_empty() && !run(&play).locked);
}

#[test]
fn treasure_is_a_choice_and_a_new_weapon_keeps_the_old() {
    let mut play = started(5);
    visit(&mut play, RoomKind::Treasure);
    assert!(run(&play).offers.len() >= 2);
    take(&mut play, |prize| matches!(prize, Prize::Weapon(_)));
    assert!(run(&play).offers.is_empty() && &*run(&play).dreamer.weapon != "wand");
    assert_eq!(&*run(play.tap("switch")).dreamer.weapon, "wand");
    visit(&mut play, RoomKind::Treasure);
    take(&mut play, |prize| matches!(prize, Prize::Upgrade(_)));
    assert_eq!(run(&play).dreamer.upgrades.len(), 1);
}

#[test]
fn the_shop_wants_paying() {
    let mut play = started(6);
    visit(&mut play, RoomKind::Shop);
    let stock = run(&play).offers.len();
    let price = content(&play).tuning.loot.upgrade_price;
    for (dust, left, bought) in [(price - 1, price - 1, 0), (price + 3, 3, 1)] {
        edit(&mut play, |run, _, _| run.dreamer.dust = dust);
        take(&mut play, |prize| matches!(prize, Prize::Upgrade(_)));
        assert_eq!(
            (run(&play).dreamer.dust, run(&play).offers.len()),
            (left, stock - bought)
        );
    }
}

#[test]
fn a_heart_waits_until_it_is_needed() {
    let mut play = empty_room();
    edit(&mut play, |run, _, _| run.drop_heart(MIDDLE));
    assert_eq!(run(play.step(5)).hearts.len(), 1);
    edit(&mut play, |run, _, _| run.dreamer.health = 3);
    assert_eq!(
        (run(play.step(1)).dreamer.health, run(&play).hearts.len()),
        (5, 0)
    );
}

#[test]
fn a_shot_breaks_a_crate_for_good() {
    let mut play = empty_room();
    edit(&mut play, |run, _, _| {
        run.room.set(ivec2(14, 6), Cell::Crate)
    });
    let run = run(play.aim(Vec2::X).step(14));
    assert_eq!(
        (run.room.cell(ivec2(14, 6)), &run.place().broken[..]),
        (Cell::Floor, &[ivec2(14, 6)][..])
    );
}

#[test]
fn three_bosses_lead_to_the_escape_where_the_dark_takes_a_dawdler() {
    let mut play = started(7);
    for depth in 0..3 {
        assert_eq!(run(&play).depth, depth);
        visit(&mut play, RoomKind::Boss);
        win_fight(&mut play);
        take(&mut play, |prize| prize == Prize::Exit);
        play.step(70).draw();
    }
    assert!(run(&play).darkness.is_some());
    assert!((0..3000).any(|_| matches!(run(play.step(1)).phase, Phase::Ending(Fate::Lost, _))));
}
