//! Lines of text that change on every frame.

use crate::dice::Dice;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

pub const STYLE: TextStyle = TextStyle::new().font("font").size(10.0);
const STARTS: usize = 4096;
const LENGTH: usize = 40;

#[derive(Serialize, Deserialize)]
pub struct Lines {
    letters: String,
    count: usize,
    frame: usize,
}

impl Lines {
    pub fn new(count: usize) -> Self {
        let mut dice = Dice::SEEDED;
        Self {
            letters: (0..STARTS + LENGTH)
                .map(|_| char::from(b'!' + dice.below(94.0) as u8))
                .collect(),
            count,
            frame: 0,
        }
    }

    pub fn update(&mut self) {
        self.frame += 1;
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        (0..self.count)
            .map(|index| (41 * index + 7 * self.frame) % STARTS)
            .map(|start| &self.letters[start..start + LENGTH])
    }

    pub fn checksum(&self) -> f64 {
        self.lines()
            .filter_map(|line| line.bytes().next())
            .map(f64::from)
            .sum()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for (index, line) in (0..).zip(self.lines()) {
            canvas.text(place(index), line).style(STYLE);
        }
    }

    /// With half of each line coloured and waving.
    pub fn draw_styled(&self, canvas: &mut Canvas) {
        for (index, line) in (0..).zip(self.lines()) {
            let (first, second) = line.split_at(LENGTH / 2);
            let words = canvas.markup("{first}<color=gold><wave>{second}");
            canvas
                .text(
                    place(index),
                    words.with("first", first).with("second", second),
                )
                .style(STYLE);
        }
    }

    /// In Cyrillic. If they `change`, each is shaped again on every frame.
    pub fn draw_shaped(&self, canvas: &mut Canvas, change: bool) {
        for index in 0..self.count as u32 {
            let number = index as usize + if change { self.frame * self.count } else { 0 };
            canvas
                .text(
                    place(index),
                    format_args!("Лягушка перепрыгнула через ручей {number:07}"),
                )
                .style(STYLE);
        }
    }
}

fn place(index: u32) -> Vec2 {
    uvec2(256 * (index % 5), 7 * (index / 5 % 100)).as_vec2()
}
