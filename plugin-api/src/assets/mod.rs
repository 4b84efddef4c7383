//! Files in the game's asset folder, fetched by name and kept until they change.

mod data;
mod font;
mod slice;
mod style;

pub(crate) use font::{Font, WRAP_SLACK};
pub use slice::Slice;
pub use style::TextStyle;

use crate::embed::{Link, Setup};
use crate::text::layout::Layout;
use glam::{Vec2, vec2};
use jamjack_abi::assets::{Animation, Frame, PIXEL_FONT, SANS_FONT, Sheet, Spellings, kind};
use jamjack_abi::draw::{PLACEHOLDER, PLACEHOLDER_SIZE};
use jamjack_text::suggest;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt::{Display, Write};
use std::rc::Rc;

/// The game's asset folder. An asset's name is its path less the extension (`"levels/cave"`), or just
/// the last part of that if no other file of its kind shares it.
///
/// Each call is a quick look-up after the first. Ask on every tick and keep nothing, and your game
/// follows its files as they are saved.
///
/// ```
/// # use jamjack_api::prelude::*;
/// #[derive(serde::Deserialize)]
/// struct Tuning { gravity: f32 }
///
/// fn fall(tick: &mut Tick, velocity: &mut Vec2) {
///     velocity.y += tick.assets.data::<Tuning>("tuning").gravity;
/// }
/// ```
#[derive(Clone)]
pub struct Assets(Rc<Shared>);

struct Shared {
    link: Link,
    pixel_art: bool,
    actions: Rc<[String]>,
    /// For each name, one value of each type that has been made from it.
    cache: RefCell<FxHashMap<String, Vec<Rc<dyn Any>>>>,
    // Scratch space for the text that is being measured or drawn.
    measured: Cell<String>,
    layout: Cell<Layout>,
}

/// An image as the host holds it.
pub(crate) struct Image {
    pub name: String,
    pub number: u32,
    pub sheet: Sheet,
    spellings: Spellings,
    /// Left as they came, so that a game which uses none has no code to read them.
    encoded_slices: Vec<u8>,
}

impl Image {
    pub fn plain(name: &str, number: u32, [width, height]: [u16; 2]) -> Self {
        let frames = vec![Frame {
            name: String::new(),
            rect: [0, 0, width, height],
        }];
        Self {
            name: name.into(),
            number,
            sheet: Sheet {
                frames,
                animations: Vec::new(),
                origin: [0.5; 2],
            },
            spellings: Vec::new(),
            encoded_slices: Vec::new(),
        }
    }

    fn fetch(link: &Link, name: &str) -> Option<Self> {
        let fetched = link.services().asset(kind::IMAGE, name, 0)?;
        let (sheet, trailer) = postcard::take_from_bytes::<Sheet>(&fetched.description).ok()?;
        let (spellings, slices) = postcard::take_from_bytes(trailer).unwrap_or_default();
        (!sheet.frames.is_empty()).then(|| Self {
            name: name.into(),
            number: fetched.image,
            sheet,
            spellings,
            encoded_slices: slices.into(),
        })
    }

    pub fn frame(&self, link: &Link, name: &str) -> Option<usize> {
        self.find(
            link,
            "frame",
            name,
            self.sheet.frames.iter().map(|frame| frame.name.as_str()),
        )
    }

    pub fn animation(&self, link: &Link, name: &str) -> Option<&Animation> {
        let names = self
            .sheet
            .animations
            .iter()
            .map(|animation| animation.name.as_str());
        self.find(link, "animation", name, names)
            .map(|index| &self.sheet.animations[index])
    }

    fn find<'a>(
        &self,
        link: &Link,
        what: &str,
        name: &str,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Option<usize> {
        let position = |name: &str| names.clone().position(|known| known == name);
        let index = position(name).or_else(|| {
            let mut same = self.spellings.iter().filter(|(other, _)| other == name);
            same.find_map(|(_, known)| position(known))
        });
        // The host has already explained a placeholder.
        if index.is_none() && self.number != PLACEHOLDER {
            link.problem(&self.name, name, || {
                format!(
                    "the image \"{}\" has no {what} \"{name}\"{}",
                    self.name,
                    suggest(name, names)
                )
            });
        }
        index
    }
}

/// The ticks that one pass through an animation takes.
pub(crate) fn duration(animation: &Animation) -> u64 {
    animation
        .steps
        .iter()
        .map(|&(_, ticks)| u64::from(ticks))
        .sum()
}

/// A hash of an asset's description, for each kind that has been asked about.
#[derive(Default)]
struct Versions(RefCell<Vec<(u32, u64)>>);

impl Assets {
    pub(crate) fn new(link: Link, setup: &Setup) -> Self {
        Self(Rc::new(Shared {
            link,
            pixel_art: setup.pixel_art,
            actions: setup.actions.clone(),
            layout: Cell::default(),
            cache: RefCell::default(),
            measured: Cell::default(),
        }))
    }

    /// Works a value out from assets once, and again whenever any asset changes: collision lines from
    /// a map, say. `make` must depend on nothing but `name` and assets.
    pub fn derived<T: 'static>(&self, name: &str, make: impl FnOnce(&Self) -> T) -> Rc<T> {
        match self
            .cached(name, std::any::TypeId::of::<T>())
            .map(Rc::downcast)
        {
            Some(Ok(value)) => value,
            _ => {
                let value = Rc::new(make(self));
                self.keep(name, value.clone());
                value
            }
        }
    }

    fn cached(&self, name: &str, wanted: std::any::TypeId) -> Option<Rc<dyn Any>> {
        self.0
            .cache
            .borrow()
            .get(name)?
            .iter()
            .find(|value| (***value).type_id() == wanted)
            .cloned()
    }

    fn keep(&self, name: &str, value: Rc<dyn Any>) {
        self.0
            .cache
            .borrow_mut()
            .entry(name.into())
            .or_default()
            .push(value);
    }

    /// The size of an image, or of its first frame.
    pub fn image_size(&self, image: &str) -> Vec2 {
        let [_, _, width, height] = self.image(image).sheet.frames[0].rect;
        vec2(width.into(), height.into())
    }

    /// How many frames an image has.
    pub fn frame_count(&self, image: &str) -> usize {
        self.image(image).sheet.frames.len()
    }

    /// The ticks that one pass through an image's animation takes.
    pub fn animation_ticks(&self, image: &str, animation: &str) -> u32 {
        self.image(image)
            .animation(self.link(), animation)
            .map_or(0, |found| duration(found) as u32)
    }

    /// The width and height that `text` takes up in `style`. Pass `format_args!` and nothing is allocated.
    pub fn measure(&self, text: impl Display, style: TextStyle) -> Vec2 {
        self.with_written(&text, |text| self.measure_written(text, style))
    }

    pub(crate) fn with_written<T>(&self, text: &dyn Display, read: impl FnOnce(&str) -> T) -> T {
        let mut written = self.0.measured.take();
        written.clear();
        // A `Display` that fails leaves what it had written.
        _ = write!(written, "{text}");
        let result = read(&written);
        self.0.measured.set(written);
        result
    }

    fn measure_written(&self, text: &str, style: TextStyle) -> Vec2 {
        let font = self.font(style.font);
        if font.can_set(text) {
            font.measure(text, &style, font.size(&style))
        } else {
            self.with_layout(text, &style, |layout| layout.size)
        }
    }

    pub(crate) fn with_layout<T>(
        &self,
        text: &str,
        style: &TextStyle,
        read: impl FnOnce(&Layout) -> T,
    ) -> T {
        let mut layout = self.0.layout.take();
        layout.set(self, text, style);
        let result = read(&layout);
        self.0.layout.set(layout);
        result
    }

    pub(crate) fn is_pixel_art(&self) -> bool {
        self.0.pixel_art
    }

    pub(crate) fn actions(&self) -> &[String] {
        &self.0.actions
    }

    pub(crate) fn link(&self) -> &Link {
        &self.0.link
    }

    pub(crate) fn forget(&self) {
        self.0.cache.take();
        self.0.link.forget_problems();
    }

    /// The image number and description of an asset, unless it is missing or broken.
    pub(crate) fn fetch<T: DeserializeOwned>(
        &self,
        kind: u32,
        name: &str,
        older: u32,
    ) -> Option<(u32, T)> {
        let fetched = self.link().services().asset(kind, name, older)?;
        Some((
            fetched.image,
            postcard::from_bytes(&fetched.description).ok()?,
        ))
    }

    pub(crate) fn image(&self, name: &str) -> Rc<Image> {
        self.derived(name, |_| {
            Image::fetch(self.link(), name)
                .unwrap_or_else(|| Image::plain(name, PLACEHOLDER, [PLACEHOLDER_SIZE; 2]))
        })
    }

    /// The font of that name, or the default one.
    pub(crate) fn font(&self, name: Option<&str>) -> Rc<Font> {
        let default = if self.0.pixel_art {
            PIXEL_FONT
        } else {
            SANS_FONT
        };
        let name = name.unwrap_or(default);
        self.derived(name, |_| {
            let load = |name| Some(Font::new(name, self.fetch(kind::FONT, name, 0)?.1));
            load(name).or_else(|| load(default)).unwrap_or_default()
        })
    }

    pub(crate) fn version(&self, kind: u32, name: &str) -> u64 {
        let versions = self.derived(name, |_| Versions::default());
        let mut versions = versions.0.borrow_mut();
        if let Some(&(_, version)) = versions.iter().find(|(known, _)| *known == kind) {
            return version;
        }
        let fetched = self.link().services().asset(kind, name, 0);
        versions
            .push_mut((
                kind,
                fetched.map_or(0, |asset| xxhash_rust::xxh3::xxh3_64(&asset.description)),
            ))
            .1
    }
}
