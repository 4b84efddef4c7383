//! What drawing keeps from one frame to the next, and the start and end of a frame.

use super::Canvas;
use super::composition::Composition;
use super::glyphs::GlyphCache;
use super::letters::Pose;
use super::lights::LightScratch;
use super::list::{DrawList, DrawState, Surface};
use super::region_cache::RegionCache;
use crate::embed::{Link, Services, Setup};
use crate::{Assets, Rect};
use glam::Vec2;
use jamjack_abi::draw::FrameHeader;
use std::rc::Rc;

/// A safe form of the ABI's [`View`](jamjack_abi::draw::View), which describes each field.
#[allow(missing_docs)]
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub resolution: f32,
    pub shake: f32,
    pub flash: f32,
    pub binding: &'a dyn Fn(usize) -> &'a str,
}

/// Makes a [`Canvas`] for each frame.
pub struct Painter(Retained);

pub(super) struct Retained {
    pub setup: Setup,
    pub region_cache: RegionCache,
    pub glyph_sets: GlyphCache,
    pub stack: Vec<DrawState>,
    pub composition: Composition,
    pub lights: LightScratch,
    pub depths: Vec<(usize, Option<f32>)>,
    // Scratch space, so that a steady frame allocates nothing.
    pub text: String,
    pub points: Vec<Vec2>,
    pub letters: Vec<Pose>,
}

impl Painter {
    /// A painter that has fetched nothing yet.
    pub fn new(services: Rc<dyn Services>, setup: Setup) -> Self {
        Self(Retained {
            region_cache: RegionCache::new(Assets::new(Link::new(services), &setup)),
            setup,
            glyph_sets: GlyphCache::default(),
            stack: Vec::new(),
            composition: Composition::default(),
            lights: LightScratch::default(),
            depths: Vec::new(),
            text: String::new(),
            points: Vec::new(),
            letters: Vec::new(),
        })
    }

    /// The assets that it draws from.
    pub fn assets(&self) -> &Assets {
        &self.0.region_cache.assets
    }

    /// Changes the logical size, for screens that follow the window's shape.
    pub fn resize(&mut self, size: Vec2) {
        self.0.setup.size = size;
    }

    /// Drops everything that was fetched or generated.
    pub fn forget_assets(&mut self) {
        self.assets().forget();
        self.0.region_cache = RegionCache::new(self.assets().clone());
        self.0.glyph_sets = GlyphCache::default();
    }

    /// Lets `draw` fill `surface`.
    pub fn paint(
        &mut self,
        surface: Surface,
        view: View,
        ticks: u64,
        draw: impl FnOnce(&mut Canvas),
    ) -> FrameHeader {
        let Surface {
            records,
            batches,
            regions,
        } = surface;
        let binding = |bit| (view.binding)(bit);
        let view = View {
            resolution: view.resolution,
            shake: view.shake,
            flash: view.flash,
            binding: &binding,
        };
        self.begin(regions.len());
        let extent = self.0.setup.size;
        let mut list = DrawList::new(records, batches, Rect::at(Vec2::ZERO, extent));
        list.depths = std::mem::take(&mut self.0.depths);
        let assets = self.assets().clone();
        let mut canvas = Canvas {
            assets,
            list,
            kept: &mut self.0,
            header: FrameHeader::default(),
            view,
            ticks,
            mouse: None,
            extent,
            layer_color: None,
        };
        canvas.kept.composition.seconds = canvas.seconds();
        draw(&mut canvas);
        canvas.finish(regions)
    }

    fn begin(&mut self, region_capacity: usize) {
        self.0.stack.clear();
        if self.0.region_cache.begin_frame(region_capacity) {
            self.0.glyph_sets = GlyphCache::default();
        }
    }
}

impl Canvas<'_> {
    fn finish(mut self, regions: &mut [jamjack_abi::draw::Region]) -> FrameHeader {
        if let Some(finish) = self.kept.composition.finish.take() {
            finish(&mut self);
        }
        self.kept.depths = std::mem::take(&mut self.list.depths);
        let used = self.kept.region_cache.regions();
        regions[..used.len()].copy_from_slice(used);
        let (records, batches) = self.list.finish();
        if self.list.overflowed {
            self.assets.link().problem("", "overflow", || {
                format!("the frame filled the draw list ({records} quads in {batches} batches); the rest is not drawn")
            });
        }
        FrameHeader {
            records,
            batches,
            regions: used.len() as u32,
            ..self.header
        }
    }
}
