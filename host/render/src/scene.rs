//! One game's images and its latest frame, which can be drawn again without the game.

use crate::batches::{Pass, Surface};
use crate::canary::LossWatch;
use crate::effects::Passes;
use crate::images::Images;
use crate::layers::Layers;
use crate::quads::{Quads, RECORDS_PER_ROW};
use crate::table::Table;
use crate::target::{Area, Output};
use crate::workload::{Scales, Workload};
use crate::{Frame, Renderer, Uploads, images_drawn, mipmaps};
use anyhow::Result;
use jamjack_abi::compose::{Key, target};
use jamjack_abi::draw::{Batch, Record, Region, kind};
use jamjack_api::glam::{Affine2, Vec2};
use rustc_hash::FxHashSet;
use std::time::Duration;
use web_time::Instant;

/// Records are copied and weighed this many at a time, few enough to stay in the processor's cache.
const CHUNK: usize = 4 * RECORDS_PER_ROW;
/// A native game's threads can still write to its records, so what is weighed and drawn there is a copy.
const RECORDS_ARE_SHARED: bool = !cfg!(target_arch = "wasm32");
const TIMEOUT: Duration = Duration::from_millis(500);

pub struct Scene {
    /// The size that the records' coordinates span.
    pub size: Vec2,
    /// How long a frame may take to draw. The rest of it is then left out, so that no game stalls the window.
    pub timeout: Duration,
    /// Set when that happens.
    pub was_cut_short: bool,
    /// What else has been left out, for the game's author.
    pub problems: Vec<String>,
    pixel_art: bool,
    images: Images,
    quads: Quads,
    layers: Layers,
    losses: LossWatch,
    staged: Vec<Record>,
    workload: Workload,
    /// For each batch, whether the plain shader will do.
    plain: Vec<bool>,
    frame: Frame,
    table: Table,
    /// The frame's, and then those of its mipmaps.
    regions: Vec<Region>,
    /// The frame's images, if the atlas has not room for all of the game's.
    drawn: FxHashSet<u32>,
    passes: Passes,
}

impl Scene {
    pub fn new(renderer: &Renderer, size: Vec2, pixel_art: bool) -> Result<Self> {
        let filter = if pixel_art {
            glow::NEAREST
        } else {
            glow::LINEAR
        };
        Ok(Self {
            size,
            timeout: TIMEOUT,
            was_cut_short: false,
            problems: Vec::new(),
            pixel_art,
            images: Images::new(renderer, filter)?,
            quads: Quads::new(&renderer.gl, 0)?,
            layers: Layers::new(&renderer.gl, filter),
            losses: renderer.canary.watch(),
            staged: Vec::new(),
            workload: Workload::default(),
            plain: Vec::new(),
            frame: Frame::default(),
            table: Table::default(),
            regions: Vec::new(),
            drawn: FxHashSet::default(),
            passes: Passes::default(),
        })
    }

    pub fn upload(&mut self, uploads: Uploads) -> Result<()> {
        self.images.upload(uploads)
    }

    /// Trades images and shaders with another scene, so that it can draw this one's earlier frames.
    pub fn swap_images(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.images, &mut other.images);
    }

    /// Goes on with another renderer, as after a lost context. It keeps its images, and needs its frame again.
    pub fn move_to(&mut self, renderer: &Renderer) -> Result<()> {
        let mut moved = Self::new(renderer, self.size, self.pixel_art)?;
        moved.swap_images(self);
        *self = moved;
        self.images.move_to(renderer)
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Whether the frame asks for the system's pointer to be hidden.
    pub fn hides_pointer(&self) -> bool {
        self.table.hides_pointer
    }

    /// The frame, once, if the driver has lost its records. It keeps no copy of those, so load it again.
    pub fn take_lost_frame(&mut self) -> Option<Frame> {
        self.losses.take().then(|| self.frame.clone())
    }

    /// Takes a frame that has been checked. An image that does not fit draws as the placeholder.
    pub fn load(&mut self, frame: Frame, records: &[Record]) -> Result<()> {
        self.quads.reserve(records.len())?;
        let table = Table::read(&frame, &reader(records));
        if table.refusal != self.table.refusal {
            self.problems.extend(table.refusal.clone());
        }
        self.table = table;
        self.plain = frame
            .batches
            .iter()
            .map(|batch| Key::unpack(batch.kind).kind == kind::SPRITE)
            .collect();
        self.regions.clone_from(&frame.regions);
        self.frame = frame;
        self.workload.clear();
        self.images.mipmaps.begin_frame(&mut self.images.atlas);
        self.drawn.clear();
        self.admit(records);
        self.images
            .regions
            .resolve(&self.regions, &self.images.atlas)?;
        if !RECORDS_ARE_SHARED {
            self.quads.write(0, records);
        }
        for (chunk, first) in records.chunks(CHUNK).zip((0..).step_by(CHUNK)) {
            self.load_chunk(first, chunk)?;
        }
        if self.regions.len() > self.frame.regions.len() {
            self.admit(records);
        }
        Ok(())
    }

    /// Makes room in a crowded atlas for the frame's images, and for its mipmaps so far.
    fn admit(&mut self, records: &[Record]) {
        if self.images.atlas.is_crowded() {
            if self.drawn.is_empty() {
                self.drawn = images_drawn(&self.frame, &reader(records));
            }
            self.drawn.extend(
                self.regions[self.frame.regions.len()..]
                    .iter()
                    .map(|region| region.image),
            );
            self.problems.extend(
                self.images
                    .atlas
                    .admit(&self.drawn)
                    .err()
                    .map(|error| error.to_string()),
            );
        }
    }

    fn load_chunk(&mut self, first: usize, records: &[Record]) -> Result<()> {
        let mut is_staged = RECORDS_ARE_SHARED;
        if is_staged {
            records.clone_into(&mut self.staged);
        }
        let scales = Scales {
            frame: &self.frame,
            table: &self.table,
            shaders: &self.images.shaders,
            screen: self.size,
        };
        self.workload.weigh(
            &scales,
            first,
            if is_staged { &self.staged } else { records },
        );
        for (index, run) in self.frame.runs_within(first..first + records.len()) {
            let run = run.start - first..run.end - first;
            let sprites = &(if is_staged { &self.staged } else { records })[run.clone()];
            self.plain[index] = self.plain[index] && self.images.regions.are_plain(sprites);
            let Some(zoom) = self
                .smooth_zoom(&self.frame.batches[index])
                .filter(|&zoom| mipmaps::may_shrink(sprites, zoom))
            else {
                continue;
            };
            if !std::mem::replace(&mut is_staged, true) {
                records.clone_into(&mut self.staged);
            }
            self.images.mipmaps.redirect(
                &mut self.staged[run],
                zoom,
                &mut self.regions,
                &mut self.images.atlas,
            )?;
        }
        if is_staged {
            self.quads.write(first, &self.staged);
        }
        Ok(())
    }

    /// The pixels of area to a unit's, for a batch that may have smooth sprites with no style.
    fn smooth_zoom(&self, batch: &Batch) -> Option<f32> {
        let key = Key::unpack(batch.kind);
        if self.pixel_art || key.style != 0 || !matches!(key.kind, kind::SPRITE | kind::MIXED) {
            return None;
        }
        let layer = self.table.layer(key.target);
        let resolution = layer.map_or(self.frame.resolution, |layer| {
            layer.pixels[1] as f32 / layer.size.y
        });
        Some(
            Affine2::from_cols_array(&batch.transform)
                .matrix2
                .determinant()
                .abs()
                * resolution
                * resolution,
        )
    }

    /// Draws the frame, with its background and effects, into an area of `output`.
    pub fn draw(&mut self, renderer: &Renderer, output: Output, area: Area) -> Result<()> {
        let screen = self.screen(output, area);
        let pixels = if self.pixel_art {
            self.size.as_uvec2().into()
        } else {
            area.size
        };
        let header = self.frame.header;
        self.compose(renderer, |pass, passes| {
            passes.run(
                renderer,
                &header.effects,
                screen.size,
                pixels,
                (output, area),
                |output, area| {
                    renderer.clear(output, area, header.clear);
                    pass.draw(Surface {
                        output,
                        area,
                        ..screen
                    })
                },
            )?;
            if pass.has(target::POST) {
                pass.draw(Surface {
                    target: target::POST,
                    ..screen
                })?;
            }
            if pass.has(target::HUD) {
                passes.overlay(
                    renderer,
                    pixels,
                    (output, area),
                    &mut |output, area, is_opaque| {
                        pass.draw(Surface {
                            target: target::HUD,
                            output,
                            area,
                            is_opaque,
                            ..screen
                        })
                    },
                )?;
            }
            Ok(())
        })
    }

    /// Draws only the screen's records, over what is there.
    pub fn draw_over(&mut self, renderer: &Renderer, output: Output, area: Area) -> Result<()> {
        let screen = self.screen(output, area);
        self.compose(renderer, |pass, _| pass.draw(screen))
    }

    fn screen(&self, output: Output, area: Area) -> Surface {
        Surface {
            target: target::SCREEN,
            output,
            area,
            size: self.size,
            resolution: self.frame.resolution,
            is_opaque: true,
        }
    }

    /// Draws the layers, and has `draw` do the rest.
    fn compose(
        &mut self,
        renderer: &Renderer,
        draw: impl FnOnce(&mut Pass, &mut Passes) -> Result<()>,
    ) -> Result<()> {
        self.compile_shaders(renderer);
        let Images { atlas, regions, .. } = &mut self.images;
        atlas.restore();
        // Another scene may have borrowed the atlas since. What does not fit has been reported.
        _ = atlas.admit(&self.drawn);
        regions.resolve(&self.regions, atlas)?;
        let mut pass = Pass {
            renderer,
            frame: &self.frame,
            table: &self.table,
            plain: &self.plain,
            workload: &self.workload,
            images: &self.images,
            quads: &self.quads,
            layers: &mut self.layers,
            pixel_art: self.pixel_art,
            deadline: Instant::now() + self.timeout,
            is_late: false,
            calls: 0,
        };
        pass.draw_layers()?;
        draw(&mut pass, &mut self.passes)?;
        self.was_cut_short |= pass.is_late;
        Ok(())
    }

    /// Those that there is no time for wait for a later frame.
    fn compile_shaders(&mut self, renderer: &Renderer) {
        let deadline = Instant::now() + self.timeout;
        for style in &self.table.styles {
            let outcome = self.images.shaders.compile(renderer, style.shader);
            self.problems
                .extend(outcome.as_ref().err().map(ToString::to_string));
            if outcome.unwrap_or(true) && Instant::now() > deadline {
                break;
            }
        }
    }
}

fn reader(records: &[Record]) -> impl Fn(usize) -> Record {
    |index| records.get(index).copied().unwrap_or_default()
}
