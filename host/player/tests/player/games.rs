//! Three versions of a game that holds a copy of its progress in its state, as most games do.
//!
//! Up earns a token and stores the purse. Down crashes, Left quits, and Right makes the state large.

use jamjack_api::prelude::*;
use jamjack_state::Value;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// Each is earned only once.
pub type Tokens = BTreeSet<u64>;

/// The state that a game was last drawn in.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    /// Tells one run from another.
    pub run: u64,
    pub ticks: u64,
    pub tokens: Tokens,
}

thread_local! {
    pub static SEEN: RefCell<Option<Seen>> = const { RefCell::new(None) };
}

pub trait Purse: Default + Serialize + DeserializeOwned + 'static {
    fn add(&mut self, token: u64);
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Purse")]
pub struct First {
    coins: Vec<u64>,
}

/// Adds a field, which the first version drops.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Purse")]
pub struct Second {
    coins: Vec<u64>,
    gems: Vec<u64>,
}

/// Renames a field.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Purse")]
pub struct Third {
    gold: Vec<u64>,
    gems: Vec<u64>,
}

impl Purse for First {
    fn add(&mut self, token: u64) {
        self.coins.push(token);
    }
}

impl Purse for Second {
    fn add(&mut self, token: u64) {
        self.gems.push(token);
    }
}

impl Purse for Third {
    fn add(&mut self, token: u64) {
        self.gold.push(token);
    }
}

/// The tokens in any version's stored purse.
pub fn tokens_in(purse: &[u8]) -> Tokens {
    let purse = Value::parse(purse).unwrap();
    let token = |value: &Value| match value {
        Value::Unsigned(token, _) => *token as u64,
        other => panic!("{other:?} is no token"),
    };
    purse
        .children()
        .iter()
        .flat_map(Value::children)
        .map(token)
        .collect()
}

#[derive(Serialize, Deserialize)]
pub struct Hoarder<P> {
    run: u64,
    ticks: u64,
    purse: P,
    ballast: String,
}

impl<P: Purse> Game for Hoarder<P> {
    fn new(tick: &mut Tick) -> Self {
        Self {
            run: tick.rng.random(),
            ticks: 0,
            purse: tick.saves.load("purse"),
            ballast: String::new(),
        }
    }

    fn update(&mut self, tick: &mut Tick) {
        self.ticks += 1;
        if tick.input.pressed("up") {
            self.purse.add(tick.rng.random());
            tick.saves.store("purse", &self.purse);
        }
        if tick.input.pressed("down") {
            // Unlike a panic, this prints nothing.
            std::panic::resume_unwind(Box::new("out of cheese"));
        }
        if tick.input.pressed("left") {
            tick.quit();
        }
        if tick.input.pressed("right") {
            self.ballast = "x".repeat(300_000);
        }
    }

    fn draw(&self, _: &mut Canvas) {
        let mut purse = Vec::new();
        jamjack_state::encode(&self.purse, &mut purse).unwrap();
        SEEN.set(Some(Seen {
            run: self.run,
            ticks: self.ticks,
            tokens: tokens_in(&purse),
        }));
    }
}

pub const ID: &str = "hoarder";

/// The version with this number, from 0 to 2.
pub fn version(number: usize) -> jamjack_player::game::Game {
    use crate::runtime::game;
    [
        game::<Hoarder<First>>,
        game::<Hoarder<Second>>,
        game::<Hoarder<Third>>,
    ][number](ID)
}
