//! Loads the covers that are in view, in the background, into a fixed set of pictures.

use super::shelf::Shelf;
use crate::cover::Cover;
use crate::game::{Entry, Game};
use crate::profile::Profile;
use crate::runtime::Confinement;
use crate::task::Task;
use crate::ui::Ui;
use jamjack_api::Color;
use jamjack_assets::Pixels;

/// More than one, so that a cover which is slow to decode holds up no other.
const MAX_LOADING: usize = 3;
/// How many cards beyond each end of the shelf are loaded.
const AHEAD: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Card,
    Preview,
}

impl Size {
    fn pixels(self) -> [u32; 2] {
        if self == Self::Card {
            [256, 144]
        } else {
            [640, 360]
        }
    }

    /// How many are kept. It is more than are ever wanted at once.
    fn slots(self) -> usize {
        if self == Self::Card { 20 } else { 4 }
    }
}

/// A game's stamp, how far it is confined, and a size.
type Key = (u64, Confinement, Size);

struct Slot {
    key: Key,
    /// The picture's name in the `Ui`.
    name: String,
    /// Its main colour, or `None` if the game has no cover that can be shown.
    color: Option<Color>,
}

#[derive(Default)]
pub struct Covers {
    /// The least recently wanted is first.
    slots: Vec<Slot>,
    loading: Vec<(Key, Task<Option<Cover>>)>,
    /// The pictures that the `Ui` has yet to be given, by name.
    loaded: Vec<(String, Pixels)>,
}

impl Covers {
    fn find(&self, entry: &Entry, size: Size) -> Option<&Slot> {
        self.slots
            .iter()
            .rfind(|slot| (slot.key.0, slot.key.2) == (entry.stamp, size))
    }

    /// The name of a game's cover at this size, or at the other until that has loaded.
    pub fn picture(&self, entry: &Entry, size: Size) -> Option<&str> {
        let slot = self
            .find(entry, size)
            .or_else(|| self.find(entry, Size::Card))?;
        slot.color.map(|_| slot.name.as_str())
    }

    /// Whether it is too soon to say that a game has no cover.
    pub fn is_awaited(&self, entry: &Entry) -> bool {
        entry.game.is_ok() && self.find(entry, Size::Card).is_none()
    }

    /// The main colour of a game's cover, or one made from its id.
    pub fn color(&self, entry: &Entry) -> Color {
        let hue = xxhash_rust::xxh3::xxh3_64(entry.id.as_bytes()) % 360;
        self.find(entry, Size::Card)
            .and_then(|slot| slot.color)
            .unwrap_or(Color::hsv(hue as f32 / 360.0, 0.6, 0.75))
    }

    /// Takes in what has loaded, and starts on what is wanted for `cards` cards from `first`.
    pub fn fetch(&mut self, shelf: &Shelf, first: usize, cards: usize, profile: &Profile) {
        for (key, task) in std::mem::take(&mut self.loading) {
            match task.take() {
                Some(cover) => self.keep(key, cover),
                None => self.loading.push((key, task)),
            }
        }
        let chosen = shelf.place();
        let ahead = first.saturating_sub(AHEAD)..first + cards + AHEAD;
        let cards = [chosen]
            .into_iter()
            .chain(first..first + cards)
            .chain(ahead)
            .map(|place| (place, Size::Card));
        let neighbours = [chosen + 1, chosen.wrapping_sub(1)].map(|place| (place, Size::Preview));
        let wanted = [(chosen, Size::Preview)]
            .into_iter()
            .chain(cards)
            .chain(neighbours)
            .filter_map(|(place, size)| {
                let entry = shelf.get(place)?;
                let game = entry.game.as_ref().ok()?;
                Some((
                    (
                        entry.stamp,
                        profile.confinement(&game.key, game.origin.confinement()),
                        size,
                    ),
                    game,
                ))
            });
        let wanted: Vec<(Key, &Game)> = wanted.collect();
        let is_wanted = |key: &Key| wanted.iter().any(|(other, _)| other == key);
        self.loading.retain(|(key, _)| is_wanted(key));
        self.slots.sort_by_key(|slot| is_wanted(&slot.key));
        for &(key @ (_, confinement, size), game) in &wanted {
            let mut known = self
                .slots
                .iter()
                .map(|slot| slot.key)
                .chain(self.loading.iter().map(|(key, _)| *key));
            if self.loading.len() < MAX_LOADING && !known.any(|other| other == key) {
                self.loading
                    .push((key, game.package.cover(confinement, size.pixels())));
            }
        }
    }

    pub fn upload(&mut self, ui: &mut Ui) {
        self.loaded
            .drain(..)
            .for_each(|(name, pixels)| ui.set_picture(&name, pixels));
    }

    pub fn stop(&mut self) {
        self.loading.clear();
    }

    fn keep(&mut self, key @ (.., size): Key, cover: Option<Cover>) {
        let full = self.slots.iter().filter(|slot| slot.key.2 == size).count() >= size.slots();
        let oldest = self
            .slots
            .iter()
            .position(|slot| slot.key.2 == size)
            .filter(|_| full);
        let name = oldest.map_or(format!("cover {}", self.slots.len()), |oldest| {
            self.slots.remove(oldest).name
        });
        let color = cover.as_ref().map(|cover| cover.color);
        self.loaded.retain(|(other, _)| *other != name);
        self.loaded
            .extend(cover.map(|cover| (name.clone(), cover.pixels)));
        self.slots.push(Slot { key, name, color });
    }
}
