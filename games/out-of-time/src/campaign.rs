//! The order of the levels, in chapters, from campaign.ron.

use crate::rules::Level;
use jamjack_api::prelude::*;
use serde::Deserialize;
use std::rc::Rc;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: String,
    pub story: String,
    pub theme: String,
    pub music: String,
    pub levels: Vec<String>,
}

pub struct Campaign {
    pub chapters: Vec<Chapter>,
    /// Each level's chapter, and its place in that.
    places: Vec<(usize, usize)>,
}

impl Campaign {
    pub fn load(assets: &Assets) -> Rc<Self> {
        assets.checked_data("campaign", |chapters: Vec<Chapter>, _| {
            let places = chapters.iter().enumerate();
            let places = places
                .flat_map(|(number, chapter)| (0..chapter.levels.len()).map(move |n| (number, n)));
            let places: Vec<_> = places.collect();
            if places.is_empty() {
                return Err("no chapter has a level; list at least one".into());
            }
            Ok(Self { chapters, places })
        })
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// The last level is the ending.
    pub fn ending(&self) -> usize {
        self.count() - 1
    }

    /// A number past the end, as after a level is taken out of the file, means the last level.
    pub fn place(&self, level: usize) -> (usize, usize) {
        self.places[level.min(self.ending())]
    }

    pub fn chapter(&self, level: usize) -> &Chapter {
        &self.chapters[self.place(level).0]
    }

    pub fn name(&self, level: usize) -> &str {
        &self.chapter(level).levels[self.place(level).1]
    }

    pub fn level(&self, assets: &Assets, level: usize) -> Rc<Level> {
        Level::load(assets, self.name(level))
    }
}
