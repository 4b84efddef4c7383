//! `journey.ron`: the sections in order, and how each one's effects change over time.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Journey {
    title: Section,
    pub sections: Vec<Section>,
    ending: Section,
    loom: Section,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    Title,
    Section(usize),
    Ending,
    Loom,
}

/// Each curve runs over the seconds spent in the section.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Section {
    pub name: String,
    pub map: String,
    pub music: String,
    /// Whether the player arrives able to blaze.
    pub blaze: bool,
    /// The top of the sky, and the horizon.
    pub sky: (Color, Color),
    /// From 0, a dead ring, to 1, full morning.
    pub sun: f32,
    pub land: Land,
    pub wonders: Vec<Wonder>,
    pub weather: Weather,
    /// A crossing in this many seconds earns a sun.
    pub par: u32,
    pub reveal: Curve,
    pub flicker: Curve,
    pub split: Curve,
    pub resting_split: Curve,
    pub echo: Curve,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Land {
    #[default]
    Hills,
    Town,
    Lake,
    Forest,
    Cavern,
    Nave,
    Peaks,
    Clouds,
}

/// Something in the sky.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Wonder {
    Relics,
    Galaxy,
    Orbits,
    Moons,
    Aurora,
    Meteors,
    Shafts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Weather {
    #[default]
    Dust,
    Rain,
    Snow,
    Fireflies,
    Embers,
}

/// The intensity of every effect at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mood {
    /// How far from the player lines are lit, in pixels as drawn.
    pub reveal: f32,
    /// The share of lines that are flickering.
    pub flicker: f32,
    /// How far split lines part. At 0 they are whole.
    pub split: f32,
    /// The radius of the echoes.
    pub echo: f32,
}

impl Journey {
    pub fn get(assets: &Assets) -> Rc<Self> {
        assets.data("journey")
    }

    /// A section that an edit has removed is the ending.
    pub fn at(&self, place: Place) -> &Section {
        match place {
            Place::Title => &self.title,
            Place::Section(index) => self.sections.get(index).unwrap_or(&self.ending),
            Place::Ending => &self.ending,
            Place::Loom => &self.loom,
        }
    }
}

impl Section {
    /// Times are judged as they are shown, in whole seconds.
    pub fn is_within_par(&self, ticks: u32) -> bool {
        ticks / 60 <= self.par
    }

    pub fn mood(&self, ticks: u32, blazing: bool) -> Mood {
        let seconds = ticks as f32 / 60.0;
        let split = if blazing {
            &self.split
        } else {
            &self.resting_split
        };
        Mood {
            reveal: self.reveal.at(seconds),
            flicker: self.flicker.at(seconds),
            split: split.at(seconds),
            echo: self.echo.at(seconds),
        }
    }
}
