//! The menu at the end of a run.

use crate::records::News;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

const SOUNDS: MenuSounds = MenuSounds {
    moved: "select",
    chosen: "learn",
    refused: "select",
    cancelled: "learn",
};

#[derive(Clone, Copy)]
pub enum Next {
    Endless,
    Again,
    Title,
}

#[derive(Serialize, Deserialize)]
pub struct Results {
    pub won: bool,
    pub news: News,
    pub menu: Menu,
    age: u32,
}

impl Results {
    pub fn new(won: bool, news: News) -> Self {
        Self {
            won,
            news,
            menu: Menu::new(),
            age: 0,
        }
    }

    /// Ticks since it appeared. The ending has the screen to itself first.
    pub fn shown_for(&self) -> Option<u32> {
        self.age.checked_sub(if self.won { 270 } else { 80 })
    }

    pub fn choices(&self) -> &'static [(Next, &'static str)] {
        &[
            (Next::Endless, "Endless"),
            (Next::Again, "Hop again"),
            (Next::Title, "Title"),
        ][usize::from(!self.won)..]
    }

    pub fn layout(&self) -> MenuLayout {
        MenuLayout::row(self.choices().len(), vec2(320.0, 322.0), vec2(112.0, 24.0)).gap(12.0)
    }

    pub fn update(&mut self, tick: &mut Tick) -> Option<Next> {
        self.age += 1;
        self.shown_for().filter(|&ticks| ticks > 15)?;
        if !self.won {
            tick.sound.music("dawn").volume(0.7).fade(4.0);
        }
        let layout = self.layout();
        match self.menu.browse(tick, &layout, &SOUNDS)? {
            MenuEvent::Chosen(place) => Some(self.choices()[place].0),
            MenuEvent::Cancelled => Some(Next::Title),
            _ => None,
        }
    }
}
