//! The data files that the rules read, fetched anew on each tick so that edits apply at once.

pub mod arena;
pub mod bestiary;
pub mod phases;
pub mod scarves;
pub mod tuning;
pub mod wishes;

use arena::{Arena, Ruin};
use bestiary::Bestiary;
use jamjack_api::prelude::*;
use phases::Night;
use scarves::Scarf;
use std::collections::BTreeMap;
use std::rc::Rc;
use tuning::Tuning;

pub struct Rules {
    pub tuning: Rc<Tuning>,
    pub bestiary: Rc<Bestiary>,
    pub night: Rc<Night>,
    pub ruins: Rc<BTreeMap<String, Ruin>>,
    pub arenas: Rc<Vec<Arena>>,
    pub scarves: Rc<Vec<Scarf>>,
    chosen: usize,
    pub worn: usize,
}

impl Rules {
    pub fn read(assets: &Assets, arena: usize) -> Self {
        let ruins = assets.data("ruins");
        Self {
            tuning: assets.data("tuning"),
            bestiary: assets.data("nightmares"),
            night: assets.checked_data("phases", |night: Night, _| night.checked()),
            arenas: assets.checked_data("arenas", |arenas, _| Arena::checked(arenas, &ruins)),
            ruins,
            scarves: assets.checked_data("scarves", |scarves, _| Scarf::checked(scarves)),
            chosen: arena,
            worn: 0,
        }
    }

    pub fn wearing(self, scarf: usize) -> Self {
        Self {
            worn: scarf % self.scarves.len(),
            ..self
        }
    }

    pub fn scarf(&self) -> &Scarf {
        &self.scarves[self.worn]
    }

    /// The hearts that a dream begins with.
    pub fn hearts(&self) -> u32 {
        self.tuning
            .dreamer
            .hearts
            .saturating_add_signed(self.scarf().hearts)
            .max(1)
    }

    pub fn arena(&self) -> &Arena {
        &self.arenas[self.chosen % self.arenas.len()]
    }
}
