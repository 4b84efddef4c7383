//! Loads the covers that are in view, in the sandbox and in the background, into a fixed set of pictures.

use super::scan::Entry;
use super::shelf::Shelf;
use crate::assets::Loader;
use crate::catalog::GameFiles;
use crate::console::Console;
use crate::errand::Errand;
use crate::runner::protocol::Confinement;
use crate::session::Options;
use crate::supervisor::Cancel;
use image::imageops::FilterType;
use image::{DynamicImage, RgbaImage};
use jamjack_abi::assets::kind;
use jamjack_api::Color;
use jamjack_api::glam::{Vec3, vec3};
use jamjack_assets::{Pixels, manifest};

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

/// A game's stamp, whether the player has let it out of the sandbox, and a size.
type Key = (u64, bool, Size);

/// With its main colour.
type Cover = (Pixels, Color);

struct Slot {
    key: Key,
    /// The picture's name in the `Ui`.
    name: String,
    /// Its main colour, or `None` if the game has no cover that can be shown.
    mood: Option<Color>,
}

#[derive(Default)]
pub struct Covers {
    /// The least recently wanted is first.
    slots: Vec<Slot>,
    loading: Vec<(Key, Errand<Option<Cover>>)>,
}

/// A loader for a game's files, unless they need a sandbox that cannot be enforced.
pub fn safe_loader(game: &GameFiles, trusted: bool, cancel: Cancel) -> Option<Loader> {
    let mut loader = Loader::new(&game.assets, cancel);
    let needs_sandbox = !trusted && Options::new(game, None).confinement == Confinement::Required;
    (!needs_sandbox || loader.is_confined()).then_some(loader)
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
        slot.mood.map(|_| slot.name.as_str())
    }

    /// Whether it is too soon to say that a game has no cover.
    pub fn is_awaited(&self, entry: &Entry) -> bool {
        entry.game.is_ok() && self.find(entry, Size::Card).is_none()
    }

    /// The main colour of a game's cover, or one made from its id.
    pub fn mood(&self, entry: &Entry) -> Color {
        let hue = xxhash_rust::xxh3::xxh3_64(entry.id.as_bytes()) % 360;
        self.find(entry, Size::Card)
            .and_then(|slot| slot.mood)
            .unwrap_or(Color::hsv(hue as f32 / 360.0, 0.6, 0.75))
    }

    /// Takes in what has loaded, and starts on what is wanted for `cards` cards from `first`.
    pub fn fetch(&mut self, shelf: &Shelf, first: usize, cards: usize, console: &mut Console) {
        for (key, errand) in std::mem::take(&mut self.loading) {
            match errand.take() {
                Some(cover) => self.keep(key, cover, console),
                None => self.loading.push((key, errand)),
            }
        }
        let (chosen, ahead) = (
            shelf.place(),
            first.saturating_sub(AHEAD)..first + cards + AHEAD,
        );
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
                Some((
                    (entry.stamp, console.trusted.contains(&entry.key), size),
                    entry.game.as_ref().ok()?,
                ))
            });
        let wanted: Vec<(Key, &GameFiles)> = wanted.collect();
        let is_wanted = |key: &Key| wanted.iter().any(|(other, _)| other == key);
        self.loading.retain(|(key, _)| is_wanted(key));
        self.slots.sort_by_key(|slot| is_wanted(&slot.key));
        for &(key @ (_, trusted, size), game) in &wanted {
            let mut known = self
                .slots
                .iter()
                .map(|slot| slot.key)
                .chain(self.loading.iter().map(|(key, _)| *key));
            if self.loading.len() < MAX_LOADING && !known.any(|other| other == key) {
                let game = game.clone();
                let load = move |cancel| load(&mut safe_loader(&game, trusted, cancel)?, size);
                self.loading
                    .push((key, Errand::start(console.window.waker(), load)));
            }
        }
    }

    pub fn stop(&mut self) {
        self.loading.clear();
    }

    fn keep(&mut self, key @ (.., size): Key, cover: Option<Cover>, console: &mut Console) {
        let full = self.slots.iter().filter(|slot| slot.key.2 == size).count() >= size.slots();
        let oldest = self
            .slots
            .iter()
            .position(|slot| slot.key.2 == size)
            .filter(|_| full);
        let name = oldest.map_or(format!("cover {}", self.slots.len()), |oldest| {
            self.slots.remove(oldest).name
        });
        let (pixels, mood) = cover.unzip();
        pixels
            .into_iter()
            .for_each(|pixels| console.ui.set_picture(&name, pixels));
        self.slots.push(Slot { key, name, mood });
    }
}

fn load(loader: &mut Loader, size: Size) -> Option<Cover> {
    let Pixels {
        size: [width, height],
        rgba,
    } = loader.asset(kind::IMAGE, manifest::COVER).0.ok()?.pixels?;
    let [wide, high] = size.pixels();
    // The crop comes first, so that a long thin image is never enlarged whole.
    let kept = [
        width.min(height * wide / high).max(1),
        height.min(width * high / wide).max(1),
    ];
    let image = DynamicImage::from(
        RgbaImage::from_vec(width, height, rgba).filter(|image| !image.is_empty())?,
    );
    let image = image.crop_imm(
        (width - kept[0]) / 2,
        (height - kept[1]) / 2,
        kept[0],
        kept[1],
    );
    let image = image.resize_exact(
        wide,
        high,
        if kept[0] * 2 <= wide {
            FilterType::Nearest
        } else {
            FilterType::Triangle
        },
    );
    let mood = main_color(image.thumbnail_exact(32, 18).as_bytes());
    Some((
        Pixels {
            size: [wide, high],
            rgba: image.into_bytes(),
        },
        mood,
    ))
}

/// The commonest hue, with colourful pixels counting most. A mean of them all would be grey.
fn main_color(rgba: &[u8]) -> Color {
    // Each order of the three channels is a sixth of the colour wheel.
    let mut sums = [Vec3::ZERO; 8];
    for &[red, green, blue, _] in rgba.as_chunks().0 {
        let pixel = vec3(red.into(), green.into(), blue.into());
        let sixth = usize::from(red > green) << 2
            | usize::from(green > blue) << 1
            | usize::from(blue > red);
        sums[sixth] += pixel - pixel.min_element();
    }
    let hue = sums
        .into_iter()
        .max_by(|a, b| a.max_element().total_cmp(&b.max_element()))
        .unwrap_or_default();
    let [red, green, blue] = (hue / hue.max_element().max(1.0) * 150.0 + 55.0)
        .to_array()
        .map(|channel| channel as u8);
    Color::rgb(red, green, blue)
}
