//! The state of one run.

pub mod constellation;
pub mod deeds;
pub mod dreamer;
pub mod event;
pub mod grapple;
pub mod lanterns;
pub mod nightmares;
pub mod score;
pub mod terrain;

use crate::rules::Rules;
use crate::torus::Spot;
use constellation::Constellation;
use deeds::{Deeds, Granted};
use dreamer::Dreamer;
use event::Event;
use jamjack_api::prelude::*;
use jamjack_api::rand::SeedableRng;
use lanterns::Lantern;
use nightmares::Nightmares;
use score::Score;
use serde::{Deserialize, Serialize};
use terrain::Terrain;

#[derive(Serialize, Deserialize)]
pub struct Dream {
    pub arena: usize,
    pub scarf: usize,
    /// Where the arena's corner is in the box. Play is the same wherever that is.
    pub corner: Spot,
    pub age: u32,
    pub dreamer: Dreamer,
    pub lanterns: Vec<Lantern>,
    pub nightmares: Nightmares,
    pub constellation: Option<Constellation>,
    pub score: Score,
    pub deeds: Deeds,
    pub granted: Granted,
    pub events: Vec<Event>,
    /// While this is set nothing arrives and the clock stands still, for a first lesson.
    pub calm: bool,
    /// Ticks in all, calm or not.
    pub ticks: u32,
    pub next_pack: Timer,
    pub next_stars: Timer,
    pub rng: Random,
}

impl Dream {
    pub fn new(arena: usize, rules: &Rules, seed: u64) -> Self {
        let corner = Spot::default();
        let start = rules.arena().size.wrap(corner.moved(rules.arena().start));
        let mut dream = Self {
            arena,
            scarf: rules.worn,
            corner,
            age: 0,
            dreamer: Dreamer::new(start, rules.hearts()),
            lanterns: Vec::new(),
            nightmares: Nightmares::default(),
            constellation: None,
            score: Score {
                bonus: rules.scarf().points - 1.0,
                ..Score::default()
            },
            deeds: Deeds::default(),
            granted: Granted::default(),
            events: Vec::with_capacity(64),
            calm: false,
            ticks: 0,
            next_pack: Timer::new(),
            next_stars: Timer::new(),
            rng: Random::seed_from_u64(seed),
        };
        lanterns::update_all(&mut dream.lanterns, rules, corner, 0, None);
        dream
    }

    pub fn is_over(&self, rules: &Rules) -> bool {
        self.dreamer.hearts == 0
            || rules
                .arena()
                .swarm
                .as_ref()
                .is_some_and(|swarm| self.age >= swarm.ticks)
    }

    /// The way from the dreamer to the nearest image of a place in the arena.
    pub fn way_to(&self, place: Vec2, rules: &Rules) -> Vec2 {
        let torus = rules.arena().size;
        torus.between(self.dreamer.at, torus.wrap(self.corner.moved(place)))
    }

    pub fn terrain_around<'a>(&self, spot: Spot, rules: &'a Rules) -> Terrain<'a> {
        let torus = rules.arena().size;
        Terrain {
            rules,
            corner: torus.between(torus.wrap(spot), self.corner),
        }
    }
}
