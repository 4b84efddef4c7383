//! Walking, dashing and afterimages.

use super::*;
use crate::motor::{Dash, Gait, Motor, Stride};

const GAIT: Gait = Gait {
    top_speed: 2.0,
    acceleration: 0.5,
    deceleration: 0.25,
};
const DASH: Dash = Dash {
    speed: 6.0,
    acceleration: 2.0,
    ticks: 4,
    deceleration: 1.0,
    smoothing: 4,
    cooldown: 0,
};

fn speeds<const N: usize>(motor: &mut Motor, wish: Vec2) -> [f32; N] {
    [(); N].map(|()| {
        motor.tick(wish, &GAIT, Some(&DASH));
        motor.velocity.x
    })
}

#[test]
fn walking_speeds_up_and_slows_down_at_its_own_rates() {
    let mut motor = Motor::default();
    assert_eq!(speeds(&mut motor, Vec2::X), [0.5, 1.0, 1.5, 2.0, 2.0]);
    assert_eq!(speeds(&mut motor, Vec2::ZERO), [1.75, 1.5, 1.25]);
}

#[test]
fn a_dash_speeds_up_brakes_and_eases_back_into_a_walk() {
    let mut motor = Motor::default();
    motor.dash(Vec2::X);
    assert_eq!(
        speeds(&mut motor, Vec2::NEG_X),
        [2.0, 4.0, 6.0, 6.0, 5.0, 4.0, 3.0, 2.0]
    );
    assert_eq!(speeds(&mut motor, Vec2::NEG_X), [1.875, 1.625, 1.25, 0.75]);
    assert_eq!(motor.stride, Stride::Walking);
}

#[test]
fn a_dash_is_safe_and_has_a_cooldown() {
    let mut play = empty_room();
    add_dummy(&mut play, vec2(22.0, 0.0));
    play.hold("right").tap("dash").step(15);
    assert!(run(&play).dreamer.at.x > MIDDLE.x + 45.0);
    assert_eq!(
        run(&play).dreamer.health,
        run(&play).full_health(&content(&play))
    );
    assert!(!run(play.tap("dash")).dreamer.motor.is_dashing());
}

#[test]
fn afterimages_copy_the_frame_of_whoever_dashes() {
    let mut play = empty_room();
    play.hold("left").tap("dash").step(3);
    let showing = run(&play).dreamer.pose();
    let image = run(&play).effects.afterimages[0].pose;
    assert_eq!(
        (image.sprite, image.animation, image.flipped),
        (showing.sprite, showing.animation, true)
    );
    play.release_all().step(40);
    add(&mut play, "sheep", vec2(0.0, 50.0));
    let trailing = |play: &Play| {
        run(play)
            .effects
            .afterimages
            .first()
            .map(|image| image.pose)
    };
    let image = (0..600)
        .find_map(|_| trailing(play.step(1)))
        .expect("the sheep charges");
    let sheep = run(&play).enemies[0];
    let content = content(&play);
    assert_eq!(
        image,
        sheep.pose(&content.species[&sheep.species].forms.dream)
    );
}

#[test]
fn nobody_walks_or_dashes_off_the_island() {
    let mut play = empty_room();
    play.hold("up").hold("left");
    for _ in 0..8 {
        play.tap("dash").step(40);
    }
    assert_eq!(run(&play).room.under(run(&play).dreamer.at), Cell::Floor);
    assert!(run(&play).dreamer.at.max_element() < 24.0);
}

#[test]
fn a_wound_costs_half_a_heart_and_then_protects() {
    let mut play = empty_room();
    let full = run(&play).dreamer.health;
    let hurt = |play: &mut Play| {
        edit(play, |run, tick, content| {
            run.hurt_dreamer(Vec2::ZERO, tick, content)
        })
    };
    assert!(hurt(&mut play) && !hurt(play.step(90)) && hurt(play.step(10)));
    assert_eq!(run(&play).dreamer.health, full - 2);
}
