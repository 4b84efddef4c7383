//! The blaze, thorns, lanterns and the rest of a stage.

use super::movement::{GROUND, JUMP, RIGHT, SHIFT, STILL, Yard, path};
use crate::line::{Depth, Material};
use crate::player::Intent;
use jamjack_api::prelude::*;

const BLAZE: Intent = Intent {
    blaze: true,
    ..STILL
};
const ROOM: &[(f32, f32)] = &[
    (-60.0, 0.0),
    (60.0, 0.0),
    (60.0, -120.0),
    (-60.0, -120.0),
    (-60.0, 0.0),
];

#[test]
fn a_blaze_lasts_four_seconds_or_until_it_is_pressed_again() {
    let mut yard = Yard::new(&[ROOM]);
    let freeze = yard.tuning.blaze.freeze;
    assert!(
        yard.run(BLAZE, 1)
            .run(STILL, freeze + 239)
            .stage
            .player
            .blaze
            .is_burning()
    );
    assert!(yard.step(STILL).player.cooled);
    yard.until(STILL, |stage| !stage.player.blaze.spent);
    assert!(yard.run(BLAZE, 1).run(STILL, 20).step(BLAZE).player.cooled);
}

#[test]
fn a_blaze_comes_back_only_on_a_floor() {
    let mut yard = Yard::new(&[ROOM]);
    yard.run(BLAZE, 1)
        .until(STILL, |stage| stage.player.at.y < -110.0)
        .run(BLAZE, 1);
    let events = yard.run(STILL, 3).step(BLAZE).player;
    assert!(events.refused && !events.ignited);
    assert!(
        yard.until(STILL, |stage| stage.player.floor.is_some())
            .step(BLAZE)
            .player
            .ignited
    );
}

#[test]
fn the_ember_teaches_the_blaze() {
    let mut yard = Yard::new(&[GROUND]);
    yard.stage.player.blaze.learned = false;
    yard.level.ember = Some(vec2(120.0, -30.0));
    assert!(!yard.step(BLAZE).player.ignited);
    assert!(yard.run(RIGHT, 60).step(BLAZE).player.ignited);
}

#[test]
fn a_spark_rides_round_the_inside_and_the_outside_of_a_box() {
    let under: Vec<_> = ROOM.iter().map(|&(x, y)| (x, -y)).collect();
    for shape in [ROOM, &under] {
        let mut yard = Yard::new(&[shape]);
        yard.run(BLAZE, 1);
        for normal in [Vec2::Y, Vec2::NEG_Y] {
            yard.until(RIGHT, |stage| {
                stage
                    .player
                    .blaze
                    .ride
                    .expect("it holds on")
                    .normal
                    .dot(normal)
                    > 0.99
            });
        }
    }
}

#[test]
fn a_spark_flies_off_a_loose_end_the_way_that_it_points() {
    let mut yard = Yard::new(&[&[(-20.0, 0.0), (60.0, 0.0), (120.0, -60.0)]]);
    let velocity = yard
        .run(BLAZE, 1)
        .until(STILL, |stage| stage.player.blaze.ride.is_none())
        .stage
        .player
        .velocity;
    assert!(
        velocity.distance(vec2(1.0, -1.0).normalize() * yard.tuning.blaze.speed) < 0.1,
        "{velocity}"
    );
    assert!(
        yard.run(STILL, 4).step(JUMP).player.leapt,
        "a late leap still counts"
    );
}

#[test]
fn a_spark_leaps_to_a_ceiling_and_turns_at_a_fresh_push() {
    let mut yard = Yard::new(&[GROUND, &[(-400.0, -62.0), (2000.0, -62.0)]]);
    let ride = yard
        .run(BLAZE, 1)
        .run(STILL, 10)
        .run(JUMP, 1)
        .run(STILL, 20)
        .stage
        .player
        .blaze
        .ride
        .unwrap();
    assert_eq!((ride.normal, ride.heading()), (Vec2::Y, Vec2::X));
    assert!(
        yard.run(
            Intent {
                steer: -1.0,
                ..STILL
            },
            5
        )
        .stage
        .player
        .velocity
        .x < 0.0
    );
}

#[test]
fn thorns_bite_only_at_a_depth_that_is_real() {
    let falls = |first| {
        let thorn = path(&[(40.0, 0.0), (40.0, -99.0)], Depth::Near, Material::Thorn);
        Yard::of([path(GROUND, Depth::Middle, Material::Light), thorn].concat())
            .run(first, 1)
            .run(RIGHT, 30)
            .stage
            .falls
    };
    assert_eq!([STILL, SHIFT].map(falls), [1, 0]);
}

#[test]
fn a_fall_returns_at_once_to_the_last_lantern_with_the_motes_kept() {
    let mut yard = Yard::new(&[&[(-20.0, 0.0), (300.0, 0.0)]]);
    yard.level.lanterns = vec![vec2(100.0, 0.0)];
    yard.level.motes = vec![vec2(200.0, -10.0), vec2(200.0, -90.0)];
    yard.run(SHIFT, 1)
        .run(RIGHT, 80)
        .run(SHIFT, 1)
        .until(RIGHT, |stage| stage.falls == 1)
        .run(STILL, 16);
    assert_eq!(
        (yard.feet(), yard.stage.player.side, yard.stage.motes()),
        (vec2(100.0, 0.0), Depth::Far, 1)
    );
}

#[test]
fn a_new_lantern_ends_a_blaze_and_the_door_ends_the_stage() {
    let mut yard = Yard::new(&[GROUND]);
    yard.level.lanterns = vec![vec2(200.0, 0.0)];
    yard.level.door = Some(vec2(400.0, 0.0));
    let player = yard.run(BLAZE, 1).run(STILL, 120).stage.player;
    assert!(!player.blaze.is_burning() && (player.at.x - 200.0).abs() < 44.0);
    let ticks = yard.until(RIGHT, |stage| stage.finished).stage.ticks;
    assert_eq!(yard.run(RIGHT, 9).stage.ticks, ticks);
}
