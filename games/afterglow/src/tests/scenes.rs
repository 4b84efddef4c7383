//! The effects, the screens, saves and snapshots.

use super::enter;
use super::journey::{finish_section, follow_route};
use super::setup::Play;
use crate::draw::{echo_offset, pieces};
use crate::flicker::brightness;
use crate::journey::Place;
use crate::level::Level;
use crate::line::{Depth, Line, Material};
use crate::screen::Screen;
use crate::tuning::Look;
use jamjack_api::prelude::*;
use jamjack_harness::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn confirm_gets_into_play_and_the_menu_key_gets_out() {
    let mut play = Play::new(1);
    play.step(5).draw();
    assert_eq!(play.tap("confirm").game().scene.place, Place::Section(0));
    let start = play.game().scene.stage.player.at;
    assert!(
        play.stick(Vec2::X * 0.6)
            .step(30)
            .game()
            .scene
            .stage
            .player
            .at
            .x
            > start.x + 55.0
    );
    assert_eq!(play.tap("menu").game().scene.place, Place::Title);
}

#[test]
fn progress_is_saved_and_opens_sections() {
    let mut play = Play::new(1);
    finish_section(play.tap("confirm"));
    let bookmark = play.game().records.bookmark;
    assert_eq!(
        play.reopen(2).tap("confirm").game().scene.place,
        Place::Section(1)
    );

    let mut later = play.reopen(3);
    for action in ["down", "down", "confirm", "right", "right", "confirm"] {
        later.tap(action).step(1).draw();
    }
    assert!(matches!(later.game().screen, Screen::Sections(_)) && later.played("refuse"));
    finish_section(later.tap("left").step(1).tap("confirm"));
    assert_eq!(
        (
            later.game().records.sections.len(),
            later.game().records.bookmark
        ),
        (2, bookmark)
    );
}

#[test]
fn a_fork_in_mid_ride_plays_on_alike() {
    let mut play = enter(Place::Section(19));
    follow_route(&mut play, 1);
    play.tap("blaze")
        .step(40)
        .assert_fork_agrees(|play| _ = play.tap("shift").step(20).tap("jump").step(300));
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut play = enter(Place::Section(19));
    let lap = |play: &mut Play| {
        for tick in 0..900 {
            play.set("right", true)
                .set("jump", tick % 50 > 25)
                .set("shift", tick % 70 == 0)
                .set("blaze", tick % 300 == 90);
            play.step(1).draw();
        }
    };
    // Buffers grow, and each sound and letter is fetched, the first time that they are needed.
    (0..4).for_each(|_| lap(&mut play));
    play.assert_no_allocation(lap);
    assert!(play.game().scene.stage.falls > 0 && play.played("ignite"));
}

#[test]
fn the_line_underfoot_is_drawn_underfoot_at_every_depth() {
    let look = Look::get(&Play::new(1).tick().assets);
    for (legs, depth) in [(1, Depth::Near), (2, Depth::Far)] {
        let mut play = enter(Place::Section(3));
        follow_route(&mut play, legs);
        let scene = &play.release_all().step(30).game().scene;
        let feet = scene.stage.player.feet();
        let scale = look.layer(depth).scale;
        assert_eq!(
            (
                scene.stage.player.touched,
                scene.solidity(depth),
                scene.solidity(depth.opposite())
            ),
            (depth, 1.0, 0.0)
        );
        assert!(scene.figure.project(feet, scale).distance(feet) < 0.01);
        assert!(
            scene
                .figure
                .project(feet + Vec2::X * 100.0, scale)
                .distance(feet + Vec2::X * 100.0 * scale)
                < 0.01
        );
    }
}

#[test]
fn the_head_and_the_camera_close_a_share_of_the_gap() {
    let mut play = enter(Place::Section(0));
    let look = Look::get(&play.tick().assets);
    let scene = &mut play.step(400).edit().0.scene;
    let rest = [scene.figure.head.x, scene.camera.center.x];
    scene.figure.head.x = rest[0] + 100.0;
    scene.camera.center.x = rest[1] + 100.0;
    let scene = &play.step(2).game().scene;
    for (gap, rate) in [
        (scene.figure.head.x - rest[0], look.head_rate),
        (scene.camera.center.x - rest[1], look.camera_rate),
    ] {
        assert!(
            (gap - 100.0 * (1.0 - rate) * (1.0 - rate)).abs() < 0.1,
            "{gap}"
        );
    }
}

#[test]
fn lines_light_as_the_player_nears_and_go_out_behind() {
    let mut play = enter(Place::Section(0));
    let level = Level::get(&play.tick().assets, Place::Section(0));
    let lit = |play: &Play| {
        [level.start, level.door.unwrap()]
            .map(|at| play.game().scene.flicker.0[level.around(at)[0] as usize] > 0)
    };
    assert_eq!(lit(play.step(90)), [true, false]);
    follow_route(&mut play, usize::MAX);
    assert_eq!(lit(&play), [false, true]);
}

#[test]
fn flicker_follows_its_intensity_and_the_players_setting() {
    let look = Look::get(&Play::new(1).tick().assets);
    let end = look.flicker_in.length() as u8;
    let only_rises = |flash| {
        (0..=end)
            .map(|phase| brightness(phase, 0, 0, 0.0, flash, &look))
            .is_sorted()
    };
    assert_eq!([1.0, 0.0].map(only_rises), [false, true]);
    let dimmed = |chance, flash| {
        (0..1000)
            .filter(|&line| brightness(end, line, 0, chance, flash, &look) < 1.0)
            .count()
    };
    assert!((70..130).contains(&dimmed(0.1, 1.0)));
    assert_eq!((dimmed(0.0, 1.0), dimmed(0.1, 0.0)), (0, 0));
}

#[test]
fn a_split_line_is_three_long_enough_pieces_shifted_across_it() {
    let look = Look::get(&Play::new(1).tick().assets);
    for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
        let line = Line::new(Vec2::ZERO, along * 100.0, Depth::Middle, Material::Light);
        let cut = |ticks| pieces(&line, 7, ticks, 1.0, &look);
        for pieces in (0..2000).step_by(20).map(cut) {
            assert!(
                pieces
                    .iter()
                    .all(|piece| piece.length() >= look.split_shortest - 0.01)
            );
            assert!(
                pieces.iter().all(|piece| piece.a.dot(across) != 0.0
                    && piece.a.dot(across).abs() <= look.split_shift)
            );
            assert_eq!(
                pieces.map(|piece| piece.a.dot(along)),
                [0.0, pieces[0].b.dot(along), pieces[1].b.dot(along)]
            );
        }
        assert!(cut(20) == cut(39) && cut(39) != cut(40));
    }
}

#[test]
fn echoes_turn_steadily_and_grow() {
    let mut play = enter(Place::Section(19));
    let [a, b, c] = [(); 3].map(|()| echo_offset(&play.step(100).game().scene));
    assert!(a.length() < b.length() && b.length() < c.length());
    assert!(a.angle_to(b) > 0.5 && (a.angle_to(b) - b.angle_to(c)).abs() < 0.01);
}

#[test]
fn the_loom_draws_five_thousand_lines_with_every_effect() {
    let mut play = Play::new(1);
    play.tap("up").step(1).tap("confirm").step(70);
    let level = Level::get(&play.tick().assets, Place::Loom);
    let look = Look::get(&play.tick().assets);
    for _ in 0..5 {
        let scene = &play.tap("blaze").step(120).game().scene;
        let seen = |line: &&Line| {
            scene.camera.visible().contains(
                scene
                    .figure
                    .project(line.segment.a, look.layer(line.depth).scale),
            )
        };
        assert!(level.lines.iter().filter(seen).count() >= 5000);
        assert!(scene.mood.split > 0.0 && scene.mood.echo > 0.0 && scene.mood.flicker > 0.0);
        assert!(play.draw() >= 5000 * (4 + look.echoes));
        play.step(180);
    }
    play.keep_replay("route/loom.replay.ron");
}
