//! The game's tests, and the fixture that they share.

mod balance;
mod fights;
mod screens;
mod seam;
mod setup;
mod swing;
mod wishes;

use crate::controls::Controls;
use crate::dream::Dream;
use crate::dream::event::Event;
use crate::dream::nightmares::Nightmare;
use crate::pilot;
use crate::rules::Rules;
use crate::rules::bestiary::Kind;
use jamjack_api::prelude::*;
use jamjack_api::rand::SeedableRng;
use jamjack_harness::CountingAllocator;
use setup::*;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const IDLE: Controls = Controls {
    aim: Vec2::NEG_Y,
    grapple: false,
    reel: 0.0,
    lean: 0.0,
};

/// A dream by itself, in which nothing arrives unless a test brings it.
struct Fixture {
    dream: Dream,
    rules: Rules,
    /// Every event so far.
    events: Vec<Event>,
}

impl Fixture {
    fn new(arena: usize) -> Self {
        Self::under(Rules::read(&Play::new(0).tick().assets, arena), arena)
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
