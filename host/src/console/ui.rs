//! The host's own screens are drawn with the same `Canvas` and renderer as games.

use crate::assets::Pictures;
use crate::easel::{Easel, Supply};
use crate::gl::{Output, Renderer};
use anyhow::Result;
use jamjack_api::embed::{Fetched, Services};
use jamjack_api::glam::{UVec2, Vec2, vec2};
use jamjack_api::{Canvas, Color};
use jamjack_assets::{Folder, Pixels};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// Screens are laid out in at least this much room, stretched along one axis to the window's shape.
pub const LAYOUT: Vec2 = vec2(960.0, 540.0);

pub const BACKDROP: Color = Color::hex(0x12111c);
pub const PANEL: Color = Color::hex(0x1e1c2e);
pub const TEXT: Color = Color::hex(0xf0ecf8);
pub const DIM: Color = Color::hex(0x9a94b4);
pub const ACCENT: Color = Color::hex(0xffc247);
pub const DANGER: Color = Color::hex(0xff6b6b);

/// Supplies the built-in fonts and generated images. It reads no file.
#[derive(Default)]
struct BuiltIn {
    numbers: RefCell<HashMap<String, u32>>,
    pictures: RefCell<Pictures>,
}

impl BuiltIn {
    fn keep(&self, name: &str, pixels: Option<Pixels>) -> u32 {
        let mut numbers = self.numbers.borrow_mut();
        let next = numbers.len() as u32 + 1;
        let number = *numbers.entry(name.into()).or_insert(next);
        self.pictures.borrow_mut().extend(pixels.map(|pixels| (number, pixels)));
        number
    }
}

impl Services for BuiltIn {
    fn asset(&self, kind: u32, name: &str, _: u32) -> Option<Fetched> {
        let loaded = jamjack_assets::load(&Folder::empty(), kind, name).ok()?;
        Some(Fetched { image: self.keep(name, loaded.pixels), description: loaded.description })
    }

    fn upload(&self, name: &str, size: [u32; 2], rgba: &[u8]) -> u32 {
        self.keep(name, Some(Pixels { size, rgba: rgba.into() }))
    }

    fn command(&self, _: u32, _: &str, _: [f32; 4], _: &[u8]) {}
}

impl Supply for BuiltIn {
    fn take_pictures(&self) -> Pictures {
        self.pictures.take()
    }
}

pub struct Ui(Easel);

/// The window's pixels to one unit of the layout.
pub fn resolution(output: Output) -> f32 {
    (UVec2::from(output.size).as_vec2() / LAYOUT).min_element().max(0.1)
}

impl Ui {
    pub fn new(renderer: &Renderer) -> Result<Self> {
        Easel::new(renderer, Rc::<BuiltIn>::default(), false).map(Self)
    }

    /// Draws over whatever is in `output`.
    pub fn draw(
        &mut self,
        renderer: &Renderer,
        output: Output,
        draw: impl FnOnce(&mut Canvas),
    ) -> Result<()> {
        self.0.draw(renderer, output, resolution(output), draw)
    }
}
