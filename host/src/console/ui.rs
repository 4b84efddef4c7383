//! The host's own screens are drawn with the same `Canvas` and renderer as games.

use crate::assets::Pictures;
use crate::frame::Frame;
use crate::gl::{Output, Renderer, Scene};
use anyhow::Result;
use jamjack_abi::draw::{Batch, Record, Region};
use jamjack_api::embed::{Fetched, Painter, Services, Setup, Surface, View};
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

pub struct Ui {
    painter: Painter,
    built_in: Rc<BuiltIn>,
    scene: Scene,
    records: Vec<Record>,
    batches: Vec<Batch>,
    regions: Vec<Region>,
}

/// The window's pixels to one unit of the layout.
pub fn resolution(output: Output) -> f32 {
    (UVec2::from(output.size).as_vec2() / LAYOUT).min_element().max(0.1)
}

impl Ui {
    pub fn new(renderer: &Renderer) -> Result<Self> {
        let built_in = Rc::<BuiltIn>::default();
        Ok(Self {
            painter: Painter::new(
                built_in.clone(),
                Setup { size: LAYOUT, pixel_art: false, actions: Rc::default() },
            ),
            built_in,
            scene: Scene::new(renderer, LAYOUT, false)?,
            // Zeroed pages cost nothing until they are written.
            records: bytemuck::zeroed_vec(1 << 16),
            batches: bytemuck::zeroed_vec(1 << 11),
            regions: bytemuck::zeroed_vec(1 << 15),
        })
    }

    /// Draws over whatever is in `output`.
    pub fn draw(
        &mut self,
        renderer: &Renderer,
        output: Output,
        draw: impl FnOnce(&mut Canvas),
    ) -> Result<()> {
        let resolution = resolution(output);
        self.scene.size = UVec2::from(output.size).as_vec2() / resolution;
        self.painter.resize(self.scene.size);
        let surface =
            Surface { records: &mut self.records, batches: &mut self.batches, regions: &mut self.regions };
        let header = self.painter.paint(
            surface,
            View { resolution, shake: 0.0, flash: 0.0, binding: &|_| "" },
            0,
            draw,
        );
        if header.records == 0 {
            return Ok(());
        }
        for (number, pixels) in self.built_in.pictures.take() {
            self.scene.put_image(number, pixels)?;
        }
        let (batches, regions) =
            (self.batches[..header.batches as usize].into(), self.regions[..header.regions as usize].into());
        self.scene.load(Frame { header, batches, regions }, &self.records[..header.records as usize]);
        self.scene.draw_over(renderer, output, output.area())
    }
}
