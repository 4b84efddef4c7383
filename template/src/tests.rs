//! The harness plays the game with its real assets, and fails on any that is missing.

use super::*;
use jamjack_harness::Harness;

/// A game with a rock just to the right of the bird.
fn with_a_rock_ahead() -> Harness<Starling> {
    let mut play = Harness::<Starling>::new(1);
    let (game, _) = play.edit();
    game.rocks.spawn(Body {
        at: game.bird.at + vec2(20.0, 0.0),
        velocity: Vec2::ZERO,
    });
    play
}

#[test]
fn flying_into_the_star_scores() {
    let mut play = Harness::<Starling>::new(1);
    assert!(play.hold("right").step_until(120, |game| game.score == 1));
    assert!(play.played("pickup"));
    play.draw();
}

#[test]
fn a_rock_ends_the_flight_and_the_best_score_is_saved() {
    let mut play = with_a_rock_ahead();
    play.edit().0.score = 3;
    assert!(
        play.hold("right")
            .step_until(60, |game| game.crashed.is_some())
    );
    assert_eq!(play.reopen(2).game().best, 3);
}

#[test]
fn a_dash_breaks_a_rock() {
    let mut play = with_a_rock_ahead();
    play.hold("right").tap("dash").step(10);
    assert!(play.game().rocks.is_empty() && play.game().crashed.is_none());
}
