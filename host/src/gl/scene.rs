//! One game's images and its latest frame, which can be drawn again without the game.

use super::atlas::Atlas;
use super::effects::Passes;
use super::programs::Shader;
use super::target::{Area, Output};
use super::{Gl, Renderer};
use crate::frame::Frame;
use crate::overdraw;
use anyhow::{Error, Result};
use glow::HasContext;
use jamjack_abi::draw::{Record, kind};
use jamjack_api::glam::{Affine2, IVec2, UVec2, Vec2};
use jamjack_assets::Pixels;
use std::mem::offset_of;
use std::time::{Duration, Instant};

/// Records are copied and weighed this many at a time, few enough to stay in the processor's cache.
const CHUNK: usize = 4096;
const SAMPLES_PER_CHUNK: usize = 8;
/// After drawing this many screens' worth, the renderer waits for the driver and looks at the clock.
const SCREENS_PER_CHECK: f32 = 100.0;
/// What a record costs however small it is, in screens.
const RECORD_COST: f32 = 1.0 / 2000.0;
const BATCHES_PER_CHECK: usize = 4096;
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Scene {
    gl: Gl,
    /// The size that the records' coordinates span.
    pub size: Vec2,
    /// How long a frame may take to draw. The rest of it is then left out, so that no game stalls the window.
    pub patience: Duration,
    /// Set when that happens.
    pub was_cut_short: bool,
    pixel_art: bool,
    atlas: Atlas,
    records: glow::Buffer,
    record_capacity: usize,
    staged: Vec<Record>,
    /// The records before which the clock is looked at, in rising order.
    checks: Vec<u32>,
    frame: Frame,
    passes: Passes,
}

impl Scene {
    pub fn new(renderer: &Renderer, size: Vec2, pixel_art: bool) -> Result<Self> {
        let gl = renderer.gl.clone();
        let (atlas, records) =
            (Atlas::new(renderer, pixel_art)?, unsafe { gl.create_buffer() }.map_err(Error::msg)?);
        Ok(Self {
            gl,
            size,
            patience: PATIENCE,
            was_cut_short: false,
            pixel_art,
            atlas,
            records,
            record_capacity: 0,
            staged: Vec::new(),
            checks: Vec::new(),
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

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Takes a frame that has been checked. The records go to the driver unchanged.
    pub fn load(&mut self, frame: Frame, records: &[Record]) {
        self.record_capacity = self.record_capacity.max(size_of_val(records).next_power_of_two());
        unsafe {
            self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.records));
            // Asking for fresh storage spares a wait for the frame that is still being drawn from the old.
            self.gl.buffer_data_size(glow::ARRAY_BUFFER, self.record_capacity as i32, glow::STREAM_DRAW);
        }
        self.checks.clear();
        let mut cost = 0.0;
        for (chunk, first) in records.chunks(CHUNK).zip((0..).step_by(CHUNK)) {
            // A game's threads can still write to its records, so what is weighed and drawn is a copy.
            chunk.clone_into(&mut self.staged);
            let mut add = |more: f32, end: usize| {
                cost += more;
                if cost > SCREENS_PER_CHECK {
                    cost = 0.0;
                    self.checks.push(end as u32);
                }
            };
            match overdraw::estimate(&frame, first, &self.staged, self.size, SAMPLES_PER_CHUNK) {
                light @ ..SCREENS_PER_CHECK => {
                    add(light + RECORD_COST * chunk.len() as f32, first + chunk.len())
                }
                _ => overdraw::each(&frame, first, &self.staged, self.size)
                    .zip(first + 1..)
                    .for_each(|(share, end)| add(share + RECORD_COST, end)),
            }
            let (at, bytes) = ((first * size_of::<Record>()) as i32, bytemuck::cast_slice(&self.staged));
            unsafe { self.gl.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, at, bytes) };
        }
        self.frame = frame;
    }

    /// Draws the frame, with its background and effects, into an area of `output`.
    pub fn draw(&mut self, renderer: &Renderer, output: Output, area: Area) -> Result<()> {
        let size = if self.pixel_art { self.size.as_uvec2().into() } else { area.size };
        let mut passes = std::mem::take(&mut self.passes);
        let effects = self.frame.header.effects;
        let drawn = passes.run(renderer, &effects, self.size, size, (output, area), |output, area| {
            renderer.clear(output, area, self.frame.header.clear);
            self.draw_over(renderer, output, area)
        });
        self.passes = passes;
        drawn
    }

    /// Draws only the records, over what is there.
    pub fn draw_over(&mut self, renderer: &Renderer, output: Output, area: Area) -> Result<()> {
        let (gl, corner, size) = (&self.gl, IVec2::from(area.corner), UVec2::from(area.size).as_vec2());
        self.atlas.resolve(&self.frame.regions)?;
        self.atlas.bind();
        output.bind(gl);
        output.viewport(gl, output.area());
        unsafe {
            gl.enable(glow::BLEND);
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.records));
            for attribute in 0..4 {
                gl.enable_vertex_attrib_array(attribute);
                gl.vertex_attrib_divisor(attribute, 1);
            }
        }
        let scale = size / self.size;
        let to_pixels = Affine2::from_translation(corner.as_vec2()) * Affine2::from_scale(scale);
        let (mut start, mut selected, mut clipped) = (0, None, None);
        let (began, mut checks) = (Instant::now(), self.checks.iter().copied().peekable());
        let is_late = || {
            renderer.finish();
            began.elapsed() > self.patience
        };
        let (mut late, mut drawn) = (false, 0_usize);
        'batches: for batch in &self.frame.batches {
            let (mut first, kind) = (std::mem::replace(&mut start, batch.end), batch.kind);
            let program = match &selected {
                // A later kind is one that this host does not know.
                _ if first == batch.end || kind > kind::MIXED => continue,
                Some((same, program)) if *same == kind => program,
                _ => {
                    let program =
                        renderer.programs.select(Shader::Records { kind, pixel_art: self.pixel_art })?;
                    program.set("u_target", &output.size.map(|side| side as f32));
                    program.set("u_texel", &[1.0 / self.atlas.side() as f32]);
                    &selected.insert((kind, program)).1
                }
            };
            if clipped.replace(batch.clip) != Some(batch.clip) {
                let pixel = |at: usize| {
                    (Vec2::from_slice(&batch.clip[at..]) * scale + 0.5).as_uvec2().min(area.size.into())
                };
                let (corner, size) = (corner + pixel(0).as_ivec2(), pixel(2).saturating_sub(pixel(0)));
                output.scissor(gl, Area { corner: corner.into(), size: size.into() });
            }
            let transform = to_pixels * Affine2::from_cols_array(&batch.transform);
            program.set("u_transform", &transform.to_cols_array());
            program.set("u_zoom", &[transform.matrix2.determinant().abs().sqrt()]);
            while first < batch.end {
                let check = checks.next_if(|&check| check <= batch.end);
                let end = check.unwrap_or(batch.end).max(first);
                self.draw_records(first, end - first);
                (first, drawn) = (end, drawn + 1);
                late = (check.is_some() || drawn.is_multiple_of(BATCHES_PER_CHECK)) && is_late();
                if late {
                    break 'batches;
                }
            }
        }
        self.was_cut_short |= late;
        unsafe {
            gl.disable(glow::BLEND);
            (0..4).for_each(|attribute| gl.disable_vertex_attrib_array(attribute));
        }
        Ok(())
    }

    /// OpenGL ES has no base instance, so the attributes are pointed at the first record.
    fn draw_records(&self, first: u32, count: u32) {
        let (gl, stride) = (&self.gl, size_of::<Record>() as i32);
        let at = |field: usize| first as i32 * stride + field as i32;
        unsafe {
            gl.vertex_attrib_pointer_f32(0, 4, glow::FLOAT, false, stride, at(offset_of!(Record, a)));
            gl.vertex_attrib_pointer_f32(1, 1, glow::FLOAT, false, stride, at(offset_of!(Record, c)));
            gl.vertex_attrib_pointer_f32(
                2,
                4,
                glow::UNSIGNED_BYTE,
                true,
                stride,
                at(offset_of!(Record, color)),
            );
            gl.vertex_attrib_pointer_i32(3, 2, glow::UNSIGNED_INT, stride, at(offset_of!(Record, d)));
            gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, count as i32);
        }
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        unsafe { self.gl.delete_buffer(self.records) }
    }
}
