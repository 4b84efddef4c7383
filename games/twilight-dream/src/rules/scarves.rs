//! Scarves: each bends the rules of a dream in its own way, and costs some wishes to unlock.

use jamjack_api::prelude::*;
use serde::Deserialize;

/// An entry of scarves.ron, which says what each number means.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scarf {
    pub name: String,
    pub gift: String,
    pub color: Color,
    pub wishes: u32,
    pub hearts: i32,
    pub gravity: f32,
    pub embers: f32,
    pub reach: f32,
    pub points: f32,
}

impl Default for Scarf {
    fn default() -> Self {
        Self {
            name: String::new(),
            gift: String::new(),
            color: Color::WHITE,
            wishes: 0,
            hearts: 0,
            gravity: 1.0,
            embers: 1.0,
            reach: 1.0,
            points: 1.0,
        }
    }
}

impl Scarf {
    pub fn checked(scarves: Vec<Self>) -> Result<Vec<Self>, String> {
        match scarves.first() {
            Some(first) if first.wishes == 0 => Ok(scarves),
            _ => Err(
                "the first scarf must be free; begin the list with one that has no `wishes`".into(),
            ),
        }
    }
}
