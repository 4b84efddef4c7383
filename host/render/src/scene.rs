//! One game's images and its latest frame, which can be drawn again without the game.

use crate::atlas::Atlas;
use crate::canary::LossWatch;
use crate::effects::Passes;
use crate::programs::Shader;
use crate::quads::{Quads, RECORDS_PER_ROW};
use crate::target::{Area, Output};
use crate::{Frame, overdraw};
use crate::{Gl, Renderer};
use anyhow::Result;
use glow::HasContext;
use jamjack_abi::draw::{Record, kind};
use jamjack_api::glam::{Affine2, IVec2, UVec2, Vec2};
use jamjack_assets::Pixels;
use std::time::Duration;
use web_time::Instant;

/// Records are copied and weighed this many at a time, few enough to stay in the processor's cache.
const CHUNK: usize = 4 * RECORDS_PER_ROW;
const SAMPLES_PER_CHUNK: usize = 8;
/// A native game's threads can still write to its records, so what is weighed and drawn there is a copy.
const RECORDS_ARE_SHARED: bool = !cfg!(target_arch = "wasm32");
/// After drawing this many screens' worth, the renderer waits for the driver and looks at the clock.
const SCREENS_PER_CHECK: f32 = 100.0;
/// What a record costs however small it is, in screens.
const RECORD_COST: f32 = 1.0 / 2000.0;
const BATCHES_PER_CHECK: usize = 4096;
/// How far the viewport reaches past the picture. A software renderer is slow to clip a quad against it.
const MARGIN: u32 = 256;
const TIMEOUT: Duration = Duration::from_millis(500);

pub struct Scene {
    gl: Gl,
    /// The size that the records' coordinates span.
    pub size: Vec2,
    /// How long a frame may take to draw. The rest of it is then left out, so that no game stalls the window.
    pub timeout: Duration,
    /// Set when that happens.
    pub was_cut_short: bool,
    pixel_art: bool,
    atlas: Atlas,
    quads: Quads,
    losses: LossWatch,
    staged: Vec<Record>,
    /// The records before which the clock is looked at, in rising order.
    checks: Vec<u32>,
    /// For each batch, whether the plain shader will do. See [`Atlas::are_plain`].
    plain: Vec<bool>,
    frame: Frame,
    passes: Passes,
}

impl Scene {
    pub fn new(renderer: &Renderer, size: Vec2, pixel_art: bool) -> Result<Self> {
        Ok(Self {
            gl: renderer.gl.clone(),
            size,
            timeout: TIMEOUT,
            was_cut_short: false,
            pixel_art,
            atlas: Atlas::new(renderer, pixel_art)?,
            quads: Quads::new(&renderer.gl, 0)?,
            losses: renderer.canary.watch(),
            staged: Vec::new(),
            checks: Vec::new(),
            plain: Vec::new(),
            frame: Frame::default(),
            passes: Passes::default(),
        })
    }

    /// Adds or replaces an image. One that does not fit draws as the placeholder.
    pub fn put_image(&mut self, number: u32, pixels: Pixels) -> Result<()> {
        self.atlas.put(number, pixels)
    }

    /// Trades images with another scene, so that it can draw this one's earlier frames.
    pub fn swap_images(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.atlas, &mut other.atlas);
    }

    /// Goes on with another renderer, as after a lost context. It keeps its images, and needs its frame again.
    pub fn move_to(&mut self, renderer: &Renderer) -> Result<()> {
        let mut moved = Self::new(renderer, self.size, self.pixel_art)?;
        moved.atlas.take_images(&mut self.atlas)?;
        *self = moved;
        Ok(())
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The frame, once, if the driver has lost its records. It keeps no copy of those, so load it again.
    pub fn take_lost_frame(&mut self) -> Option<Frame> {
        self.losses.take().then(|| self.frame.clone())
    }

    /// Takes a frame that has been checked. The records go to the driver unchanged.
    pub fn load(&mut self, frame: Frame, records: &[Record]) -> Result<()> {
        self.quads.reserve(records.len())?;
        self.atlas.resolve(&frame.regions)?;
        self.plain = frame
            .batches
            .iter()
            .map(|batch| batch.kind == kind::SPRITE)
            .collect();
        self.frame = frame;
        self.checks.clear();
        let mut cost = 0.0;
        let mut staged = std::mem::take(&mut self.staged);
        for (mut chunk, first) in records.chunks(CHUNK).zip((0..).step_by(CHUNK)) {
            if RECORDS_ARE_SHARED {
                chunk.clone_into(&mut staged);
                chunk = &staged;
                self.quads.write(first, chunk);
            }
            self.weigh(first, chunk, &mut cost);
            self.sort_out_plain(first, chunk);
        }
        if !RECORDS_ARE_SHARED {
            self.quads.write(0, records);
        }
        self.staged = staged;
        Ok(())
    }

    /// Places checks among the staged records. `cost` is what has been drawn since the last one.
    fn weigh(&mut self, first: usize, staged: &[Record], cost: &mut f32) {
        let Self {
            frame,
            size,
            checks,
            ..
        } = self;
        let mut add = |more: f32, end: usize| {
            *cost += more;
            if *cost > SCREENS_PER_CHECK {
                *cost = 0.0;
                checks.push(end as u32);
            }
        };
        match overdraw::estimate(
            frame,
            first,
            staged.len(),
            |index| staged[index],
            *size,
            SAMPLES_PER_CHUNK,
        ) {
            light @ ..SCREENS_PER_CHECK => add(
                light + RECORD_COST * staged.len() as f32,
                first + staged.len(),
            ),
            _ => overdraw::each(frame, first, staged, *size)
                .zip(first + 1..)
                .for_each(|(share, end)| add(share + RECORD_COST, end)),
        }
    }

    /// Notes the batches that the staged records keep from being plain.
    fn sort_out_plain(&mut self, first: usize, staged: &[Record]) {
        let earlier = self
            .frame
            .batches
            .partition_point(|batch| batch.end as usize <= first);
        let mut start = 0;
        for (batch, plain) in self.frame.batches[earlier..]
            .iter()
            .zip(&mut self.plain[earlier..])
        {
            let end = (batch.end as usize - first).min(staged.len());
            *plain = *plain && self.atlas.are_plain(&staged[start..end]);
            if end == staged.len() {
                break;
            }
            start = end;
        }
    }

    /// Draws the frame, with its background and effects, into an area of `output`.
    pub fn draw(&mut self, renderer: &Renderer, output: Output, area: Area) -> Result<()> {
        let size = if self.pixel_art {
            self.size.as_uvec2().into()
        } else {
            area.size
        };
        let mut passes = std::mem::take(&mut self.passes);
        let effects = self.frame.header.effects;
        let drawn = passes.run(
            renderer,
            &effects,
            self.size,
            size,
            (output, area),
            |output, area| {
                renderer.clear(output, area, self.frame.header.clear);
                self.draw_over(renderer, output, area)
            },
        );
        self.passes = passes;
        drawn
    }

    /// Draws only the records, over what is there.
    pub fn draw_over(&mut self, renderer: &Renderer, output: Output, area: Area) -> Result<()> {
        let gl = &self.gl;
        let corner = IVec2::from(area.corner);
        let size = UVec2::from(area.size).as_vec2();
        self.atlas.resolve(&self.frame.regions)?;
        self.atlas.bind();
        self.quads.bind();
        output.bind(gl);
        let margin = (renderer
            .max_viewport
            .saturating_sub(output.size[0].max(output.size[1]))
            / 2)
        .min(MARGIN);
        output.viewport(gl, output.area().grown(margin));
        unsafe { gl.enable(glow::BLEND) };
        let scale = size / self.size;
        // A frame that is drawn again at another size, as for a GIF, has to stretch its glyphs.
        let glyph_scale = Some(scale.y / self.frame.resolution)
            .filter(|it| (it - 1.0).abs() > 0.01)
            .unwrap_or(1.0);
        let to_pixels = Affine2::from_translation(corner.as_vec2()) * Affine2::from_scale(scale);
        let mut start = 0;
        let mut selected = None;
        let mut clipped = None;
        let began = Instant::now();
        let mut checks = self.checks.iter().copied().peekable();
        let is_late = || {
            renderer.finish();
            began.elapsed() > self.timeout
        };
        let mut late = false;
        let mut drawn = 0_usize;
        'batches: for (batch, &plain) in self.frame.batches.iter().zip(&self.plain) {
            let mut first = std::mem::replace(&mut start, batch.end);
            let kind = batch.kind;
            let plain = plain || (kind == kind::GLYPH && glyph_scale == 1.0);
            let shader = Shader::Records {
                kind,
                pixel_art: self.pixel_art,
                plain,
            };
            let program = match &selected {
                // A later kind is one that this host does not know.
                _ if first == batch.end || kind > kind::MIXED => continue,
                Some((same, program)) if *same == shader => program,
                _ => {
                    let program = renderer.programs.select(shader)?;
                    program.set("u_glyph_scale", &[glyph_scale]);
                    program.set("u_margin", &[margin as f32]);
                    program.set("u_target", &output.size.map(|side| side as f32));
                    program.set("u_texel", &self.atlas.size().map(|side| 1.0 / side as f32));
                    &selected.insert((shader, program)).1
                }
            };
            if clipped.replace(batch.clip) != Some(batch.clip) {
                let pixel = |at: usize| {
                    (Vec2::from_slice(&batch.clip[at..]) * scale + 0.5)
                        .as_uvec2()
                        .min(area.size.into())
                };
                let corner = corner + pixel(0).as_ivec2();
                let size = pixel(2).saturating_sub(pixel(0));
                output.scissor(
                    gl,
                    Area {
                        corner: corner.into(),
                        size: size.into(),
                    },
                );
            }
            let transform = to_pixels * Affine2::from_cols_array(&batch.transform);
            program.set("u_transform", &transform.to_cols_array());
            program.set("u_zoom", &[transform.matrix2.determinant().abs().sqrt()]);
            while first < batch.end {
                let check = checks.next_if(|&check| check <= batch.end);
                let end = check.unwrap_or(batch.end).max(first);
                self.quads.draw(program, first..end);
                first = end;
                drawn += 1;
                late = (check.is_some() || drawn.is_multiple_of(BATCHES_PER_CHECK)) && is_late();
                if late {
                    break 'batches;
                }
            }
        }
        self.was_cut_short |= late;
        unsafe { gl.disable(glow::BLEND) };
        Ok(())
    }
}
