//! The game's tests, and the stage that they share.

mod balance;
mod fights;
mod screens;
mod seam;
mod swing;
mod wishes;

use crate::controls::Controls;
use crate::dream::{Dream, Event};
use crate::nightmares::{Kind, Nightmare};
use crate::rules::Rules;
use crate::{Screen, TwilightDream, pilot};
use jamjack_api::prelude::*;
use jamjack_api::rand::SeedableRng;
use jamjack_harness::{CountingAllocator, Harness};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

type Play = Harness<TwilightDream>;

const GARDEN: usize = 0;
const AQUEDUCT: usize = 1;
const ORRERY: usize = 2;
const SWARM: usize = 3;
const IDLE: Controls = Controls {
    aim: Vec2::NEG_Y,
    grapple: false,
    reel: 0.0,
    lean: 0.0,
};

/// Goes through the title screen into an arena, as a new player would.
fn enter(arena: usize, seed: u64) -> Play {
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
fn enter_taught(arena: usize, seed: u64) -> Play {
    let mut play = enter(arena, seed);
    let game = play.edit().0;
    game.lesson = None;
    game.records.taught = true;
    play
}

fn is_dreaming(game: &TwilightDream) -> bool {
    matches!(game.screen, Screen::Dreaming)
}

fn rules_of(play: &Play) -> Rules {
    Rules::of(&play.tick().assets, play.game().dream.arena).wearing(play.game().dream.scarf)
}

/// Lets the bot play through the mouse and the buttons, until she wakes or the time is up.
fn fly(play: &mut Play, ticks: u32) {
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

/// A dream by itself, in which nothing arrives unless a test brings it.
struct Stage {
    dream: Dream,
    rules: Rules,
    /// Every event so far.
    events: Vec<Event>,
}

impl Stage {
    fn new(arena: usize) -> Self {
        Self::under(Rules::of(&Play::new(0).tick().assets, arena), arena)
    }

    fn under(rules: Rules, arena: usize) -> Self {
        let mut dream = Dream::new(arena, &rules, 1);
        dream.calm = true;
        Self {
            dream,
            rules,
            events: Vec::new(),
        }
    }

    fn put(&mut self, place: Vec2, velocity: Vec2) -> &mut Self {
        self.dream.dreamer.at = self.rules.arena().size.wrap(self.dream.corner.moved(place));
        self.dream.dreamer.velocity = velocity;
        self
    }

    /// Adds a nightmare that has finished forming, at an offset from the dreamer.
    fn add(&mut self, kind: Kind, offset: Vec2) -> &mut Self {
        let at = self
            .rules
            .arena()
            .size
            .wrap(self.dream.dreamer.at.moved(offset));
        let young = Nightmare::new(kind, at, &mut Random::seed_from_u64(3));
        self.dream.nightmares.all.spawn(Nightmare {
            age: self.rules.bestiary.forming_ticks,
            ..young
        });
        self
    }

    fn run(&mut self, ticks: u32, controls: Controls) -> &mut Self {
        for _ in 0..ticks {
            self.dream.step(controls, &self.rules);
            self.events.extend(&self.dream.events);
        }
        self
    }

    /// Runs with the dreamer pinned where she is.
    fn hover(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.dream.dreamer.velocity = Vec2::NEG_Y * self.rules.arena().gravity;
            self.run(1, IDLE);
        }
        self
    }

    fn way_to(&self, nightmare: usize) -> Vec2 {
        self.rules.arena().size.between(
            self.dream.dreamer.at,
            self.dream.nightmares.all[nightmare].at,
        )
    }

    fn count(&self, kind: Kind) -> usize {
        self.dream
            .nightmares
            .all
            .iter()
            .filter(|nightmare| nightmare.kind == kind)
            .count()
    }

    fn saw(&self, wanted: impl Fn(&Event) -> bool) -> bool {
        self.events.iter().any(wanted)
    }
}

fn holding(aim: Vec2) -> Controls {
    Controls {
        aim: aim.normalize(),
        grapple: true,
        ..IDLE
    }
}
