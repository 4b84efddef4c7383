//! Starting a run in the harness, and letting the bot play it.

use crate::pilot;
use crate::rules::Rules;
use crate::state::{Screen, TwilightDream};
use jamjack_api::prelude::*;
use jamjack_harness::Harness;

pub const GARDEN: usize = 0;
pub const AQUEDUCT: usize = 1;
pub const ORRERY: usize = 2;
pub const SWARM: usize = 3;
pub const FIVE_MINUTES: u32 = 5 * 60 * 60;

pub type Play = Harness<TwilightDream>;

/// Goes through the title screen into an arena, as a new player would.
pub fn enter(arena: usize, seed: u64) -> Play {
    let mut play = Play::new(seed);
    play.step(1);
    for _ in 0..arena {
        play.tap("down").step(1);
    }
    play.tap("confirm");
    assert!(is_dreaming(play.game()) && play.game().dream.arena == arena);
    play
}

/// The same, for a player who has had the lessons.
pub fn enter_taught(arena: usize, seed: u64) -> Play {
    let mut play = enter(arena, seed);
    let game = play.edit().0;
    game.lesson = None;
    game.records.taught = true;
    // A replay holds no edit.
    play.record_from_here();
    play
}

pub fn is_dreaming(game: &TwilightDream) -> bool {
    matches!(game.screen, Screen::Dreaming)
}

pub fn rules_of(play: &Play) -> Rules {
    Rules::read(&play.tick().assets, play.game().dream.arena).wearing(play.game().dream.scarf)
}

/// Lets the bot play through the mouse and the buttons, until she wakes or the time is up.
pub fn fly(play: &mut Play, ticks: u32) {
    for _ in 0..ticks {
        if !is_dreaming(play.game()) {
            break;
        }
        let wish = pilot::steer(&play.game().dream, &rules_of(play));
        if wish.grapple && play.game().dream.dreamer.grapple.rope.is_none() {
            play.mouse((play.game().scene.camera.to_screen(Vec2::ZERO) + wish.aim * 160.0).round());
        }
        play.set("grapple", wish.grapple)
            .set("reel", wish.reel > 0.0);
        play.set("left", wish.lean < 0.0)
            .set("right", wish.lean > 0.0)
            .step(1);
    }
}

/// The bot's run, or that of a player who touches nothing.
pub fn run(arena: usize, seed: u64, swinging: bool) -> Play {
    let mut play = enter_taught(arena, seed);
    if swinging {
        fly(&mut play, FIVE_MINUTES);
    } else {
        assert!(
            play.step_until(FIVE_MINUTES.into(), |game| !is_dreaming(game)),
            "doing nothing is safe"
        );
    }
    play
}
