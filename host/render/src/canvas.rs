//! Draws with a `Canvas` inside the host, with no game.

use crate::{Frame, MAX_BATCHES, MAX_RECORDS, MAX_REGIONS, Output, Renderer, Scene, Uploads};
use anyhow::{Result, anyhow};
use jamjack_abi::draw::{Batch, Record, Region};
use jamjack_api::Canvas;
use jamjack_api::embed::{Painter, Services, Setup, Surface, View};
use jamjack_api::glam::{UVec2, Vec2};
use std::rc::Rc;

/// Where a canvas's fonts and images come from.
pub trait ImageSource: Services {
    /// What is new since the last call.
    fn take_uploads(&self) -> Uploads;
}

pub struct CanvasRenderer {
    pub painter: Painter,
    images: Rc<dyn ImageSource>,
    scene: Scene,
    records: Vec<Record>,
    batches: Vec<Batch>,
    regions: Vec<Region>,
}

impl CanvasRenderer {
    /// With `pixel_art`, nothing is smoothed.
    pub fn new(renderer: &Renderer, images: Rc<dyn ImageSource>, pixel_art: bool) -> Result<Self> {
        Ok(Self {
            painter: Painter::new(
                images.clone(),
                Setup {
                    size: Vec2::ONE,
                    pixel_art,
                    actions: Rc::default(),
                },
            ),
            images,
            scene: Scene::new(renderer, Vec2::ONE, pixel_art)?,
            // Zeroed pages cost nothing until they are written.
            records: bytemuck::zeroed_vec(MAX_RECORDS),
            batches: bytemuck::zeroed_vec(MAX_BATCHES),
            regions: bytemuck::zeroed_vec(MAX_REGIONS),
        })
    }

    /// Draws over whatever is in `output`, which has `resolution` pixels to each unit of the canvas.
    pub fn draw(
        &mut self,
        renderer: &Renderer,
        output: Output,
        resolution: f32,
        draw: impl FnOnce(&mut Canvas),
    ) -> Result<()> {
        self.scene.size = UVec2::from(output.size).as_vec2() / resolution;
        self.painter.resize(self.scene.size);
        let surface = Surface {
            records: &mut self.records,
            batches: &mut self.batches,
            regions: &mut self.regions,
        };
        let view = View {
            resolution,
            shake: 0.0,
            flash: 0.0,
            binding: &|_| "",
        };
        let header = self.painter.paint(surface, view, 0, draw);
        if header.records == 0 {
            return Ok(());
        }
        self.scene.upload(self.images.take_uploads())?;
        let batches = self.batches[..header.batches as usize].into();
        let regions = self.regions[..header.regions as usize].into();
        self.scene.load(
            Frame {
                header,
                batches,
                regions,
                resolution,
            },
            &self.records[..header.records as usize],
        )?;
        self.scene.draw_over(renderer, output, output.area())?;
        self.scene
            .problems
            .drain(..)
            .next()
            .map_or(Ok(()), |problem| Err(anyhow!(problem)))
    }
}
