//! The games in the order shown, less those that the search leaves out, and which one is chosen.

use crate::game::Entry;
use crate::profile::{Profile, SortOrder};
use std::cmp::Reverse;

const LONGEST_QUERY: usize = 60;

pub struct Shelf {
    all: Vec<Entry>,
    /// Indices into `all`.
    shown: Vec<usize>,
    place: usize,
    query: String,
    order: SortOrder,
}

impl Shelf {
    pub fn new(all: Vec<Entry>, profile: &Profile) -> Self {
        let mut shelf = Self {
            all,
            shown: Vec::new(),
            place: 0,
            query: String::new(),
            order: SortOrder::Name,
        };
        shelf.arrange(None, profile);
        shelf
    }

    /// How many are shown.
    pub fn len(&self) -> usize {
        self.shown.len()
    }

    pub fn query(&self) -> &str {
        &self.query
    }

    pub fn get(&self, place: usize) -> Option<&Entry> {
        Some(&self.all[*self.shown.get(place)?])
    }

    pub fn place(&self) -> usize {
        self.place
    }

    pub fn chosen(&self) -> Option<&Entry> {
        self.get(self.place)
    }

    /// Goes as near to `place` as it can, and returns whether that was a move.
    pub fn choose(&mut self, place: usize) -> bool {
        let place = place.min(self.len().saturating_sub(1));
        std::mem::replace(&mut self.place, place) != place
    }

    pub fn choose_id(&mut self, id: &str) {
        self.choose(
            self.shown
                .iter()
                .position(|&index| self.all[index].id == id)
                .unwrap_or(self.place),
        );
    }

    /// A new search starts from its first match. Clearing one keeps the game that it found.
    pub fn search(&mut self, query: String, profile: &Profile) {
        self.query = query.trim_start().chars().take(LONGEST_QUERY).collect();
        let kept = self
            .chosen()
            .filter(|_| self.query.is_empty())
            .map(|entry| entry.id.clone());
        self.arrange(kept, profile);
    }

    /// Sorts again if the setting has changed.
    pub fn follow_order(&mut self, profile: &Profile) {
        if self.order != profile.settings().order {
            self.arrange(None, profile);
        }
    }

    /// Takes a new list, keeping the choice and what is known of the games that have not changed.
    pub fn restock(&mut self, mut all: Vec<Entry>, profile: &Profile) {
        for old in self
            .all
            .iter()
            .filter(|old| old.broken.is_some() && old.game.is_ok())
        {
            if let Some(same) = all.iter_mut().find(|new| new.stamp == old.stamp) {
                same.broken.clone_from(&old.broken);
            }
        }
        let chosen = self.chosen().map(|entry| entry.id.clone());
        self.all = all;
        self.arrange(chosen, profile);
    }

    /// Notes why a game's library cannot be loaded, or with `None` that it can.
    pub fn mark_broken(&mut self, id: &str, cause: Option<String>) {
        if let Some(entry) = self
            .all
            .iter_mut()
            .find(|entry| entry.id == id && entry.game.is_ok())
        {
            entry.broken = cause;
        }
    }

    /// Chooses the game `kept`, or the one that has taken its place, or with `None` the first.
    fn arrange(&mut self, kept: Option<String>, profile: &Profile) {
        let query = self.query.to_lowercase();
        let matches = |entry: &Entry| {
            let author = entry.game.as_ref().map_or("", |game| &game.manifest.author);
            let text = format!("{} {} {author}", entry.title, entry.id).to_lowercase();
            query.split_whitespace().all(|word| text.contains(word))
        };
        self.order = profile.settings().order;
        self.shown = (0..self.all.len())
            .filter(|&index| matches(&self.all[index]))
            .collect();
        self.shown.sort_by_cached_key(|&index| {
            let entry = &self.all[index];
            let title = self.all[index].title.to_lowercase();
            let played = (self.order == SortOrder::LastPlayed)
                .then(|| profile.record(&entry.key).last_played);
            (!title.starts_with(&query), Reverse(played), title)
        });
        match kept {
            Some(id) => self.choose_id(&id),
            None => self.place = 0,
        }
    }
}
