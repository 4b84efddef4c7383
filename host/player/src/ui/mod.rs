//! The host's own screens are drawn with the same `Canvas` and renderer as games.

pub(crate) mod notices;
pub mod viewport;
pub(crate) mod widgets;

use anyhow::Result;
use jamjack_abi::assets::{self, Sheet};
use jamjack_api::embed::{Fetched, Services};
use jamjack_api::glam::{UVec2, Vec2, vec2};
use jamjack_api::{Canvas, Color, Rect};
use jamjack_assets::{Folder, Pixels};
use jamjack_render::{Area, CanvasRenderer, ImageSource, Output, Renderer, Uploads};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

pub const TITLE: &str = "Jamjack";

/// Screens are laid out in at least this much room, stretched along one axis to the window's shape.
pub const LAYOUT: Vec2 = vec2(960.0, 540.0);
/// The same, for a window that is shaped like a phone held upright.
pub const UPRIGHT_LAYOUT: Vec2 = vec2(564.0, 840.0);

pub const BACKDROP: Color = Color::hex(0x12111c);
pub const PANEL: Color = Color::hex(0x1e1c2e);
pub const RAISED: Color = Color::hex(0x2c2942);
pub const EDGE: Color = Color::hex(0x3d3959);
pub const TEXT: Color = Color::hex(0xf0ecf8);
pub const DIM: Color = Color::hex(0x9a94b4);
pub const ACCENT: Color = Color::hex(0xffc247);
pub const DANGER: Color = Color::hex(0xff6b6b);

/// The name of the picture of the host's icon.
pub const ICON: &str = "icon";

/// Supplies the built-in fonts, generated images and named pictures. It reads no file.
#[derive(Default)]
struct BuiltIn {
    numbers: RefCell<HashMap<String, u32>>,
    /// Those that the scene does not have yet.
    uploads: RefCell<Uploads>,
    named: RefCell<HashMap<String, Pixels>>,
}

impl BuiltIn {
    fn keep(&self, name: &str, pixels: Option<Pixels>) -> u32 {
        let mut numbers = self.numbers.borrow_mut();
        let next = numbers.len() as u32 + 1;
        let number = *numbers.entry(name.into()).or_insert(next);
        if pixels.is_some() {
            self.uploads.borrow_mut().put(number, pixels);
        }
        number
    }
}

impl Services for BuiltIn {
    fn asset(&self, kind: u32, name: &str, _: u32) -> Option<Fetched> {
        if let Some(pixels) = self.named.borrow().get(name) {
            let rect = [0, 0, pixels.size[0] as u16, pixels.size[1] as u16];
            let frames = vec![assets::Frame {
                name: String::new(),
                rect,
            }];
            let description = postcard::to_stdvec(&Sheet {
                frames,
                animations: Vec::new(),
                origin: [0.5; 2],
            })
            .ok()?;
            return Some(Fetched {
                image: self.keep(name, Some(pixels.clone())),
                description,
            });
        }
        // A page's own screens do without shaping, which would be a large part of its download.
        let load = if cfg!(target_family = "wasm") {
            jamjack_assets::load_basic
        } else {
            jamjack_assets::load
        };
        let loaded = load(&Folder::empty(), kind, name).ok()?;
        Some(Fetched {
            image: loaded.pixels.map_or(0, |pixels| {
                self.keep(&format!("{kind}:{name}"), Some(pixels))
            }),
            description: loaded.description,
        })
    }

    fn upload(&self, name: &str, size: [u32; 2], rgba: &[u8]) -> u32 {
        self.keep(
            name,
            Some(Pixels {
                size,
                rgba: rgba.into(),
            }),
        )
    }

    fn command(&self, _: u32, _: &str, _: [f32; 4], _: &[u8]) {}
}

impl ImageSource for BuiltIn {
    fn take_uploads(&self) -> Uploads {
        self.uploads.take()
    }
}

#[derive(Default)]
pub struct Ui {
    built_in: Rc<BuiltIn>,
    /// With the resolution that its letters were drawn for.
    painter: Option<(CanvasRenderer, f32)>,
}

/// The layout for a window of this shape.
pub fn layout(size: Vec2) -> Vec2 {
    if size.y > 1.25 * size.x {
        UPRIGHT_LAYOUT
    } else {
        LAYOUT
    }
}

/// For a window of this many pixels, its pixels to one unit of the layout.
pub fn resolution(window: [u32; 2]) -> f32 {
    let size = UVec2::from(window).as_vec2();
    (size / layout(size)).min_element().max(0.1)
}

/// The window in the layout's units.
pub fn size(window: [u32; 2]) -> Vec2 {
    UVec2::from(window).as_vec2() / resolution(window)
}

/// Where a rectangle of the layout is in the window.
pub fn to_pixels(window: [u32; 2], rect: Rect) -> Area {
    let [min, max] = [rect.min, rect.max].map(|corner| (corner * resolution(window)).round());
    Area {
        corner: min.as_ivec2().into(),
        size: (max - min).as_uvec2().into(),
    }
}

impl Ui {
    /// Adds or replaces a picture that `canvas.sprite` can draw. One name has to keep one size.
    pub fn set_picture(&mut self, name: &str, pixels: Pixels) {
        if self.built_in.numbers.borrow().contains_key(name) {
            self.built_in.keep(name, Some(pixels.clone()));
        }
        self.built_in.named.borrow_mut().insert(name.into(), pixels);
    }

    /// Gives it the icon, which a painter may already have found missing.
    pub fn set_icon(&mut self, icon: Pixels) {
        self.set_picture(ICON, icon);
        self.painter = None;
    }

    /// Forgets all that it made with the renderer.
    pub fn forget_renderer(&mut self) {
        self.painter = None;
    }

    /// Draws over whatever is in `output`.
    pub fn draw(
        &mut self,
        renderer: &Renderer,
        output: Output,
        draw: impl FnOnce(&mut Canvas),
    ) -> Result<()> {
        let resolution = resolution(output.size);
        // Every size of window has letters of its own, which would otherwise stay in memory.
        let mut painter = match self.painter.take() {
            Some((painter, same)) if same == resolution => painter,
            _ => CanvasRenderer::new(renderer, self.built_in.clone(), false)?,
        };
        // After a failure the next frame starts afresh.
        self.painter = painter
            .draw(renderer, output, resolution, draw)
            .ok()
            .map(|()| (painter, resolution));
        Ok(())
    }
}
