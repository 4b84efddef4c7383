//! Draws the batches of one target: a layer, the screen, its shaders or the HUD.

use crate::images::Images;
use crate::layers::Layers;
use crate::programs::{FIRST_PICTURE_UNIT, Program, Shader};
use crate::quads::Quads;
use crate::styles::{self, Sources};
use crate::table::{Style, Table};
use crate::target::{Area, Output};
use crate::workload::{self, Workload};
use crate::{Frame, Gl, Renderer};
use anyhow::Result;
use glow::HasContext;
use jamjack_abi::compose::{self, Key, blend, picture, target};
use jamjack_abi::draw::{Batch, kind};
use jamjack_api::glam::{Affine2, IVec2, UVec2, Vec2};
use std::ops::Range;
use std::rc::Rc;
use web_time::Instant;

const CALLS_PER_CHECK: usize = 4096;
/// What copying a target counts as, in calls.
const CALLS_PER_COPY: usize = 128;
/// How far the viewport reaches past the picture. A software renderer is slow to clip a quad against it.
const MARGIN: u32 = 256;

/// Where a target's batches go.
#[derive(Clone, Copy)]
pub struct Surface {
    pub target: u32,
    pub output: Output,
    pub area: Area,
    /// What the records' coordinates span.
    pub size: Vec2,
    /// The pixels to a logical one that its glyphs were chosen for.
    pub resolution: f32,
    pub is_opaque: bool,
}

impl Surface {
    fn scale(&self) -> Vec2 {
        UVec2::from(self.area.size).as_vec2() / self.size
    }

    /// A frame that is drawn again at another size, as for a GIF, has to stretch its glyphs.
    fn glyph_scale(&self) -> f32 {
        Some(self.scale().y / self.resolution)
            .filter(|it| (it - 1.0).abs() > 0.01)
            .unwrap_or(1.0)
    }

    fn clip(&self, batch: &Batch) -> Area {
        let pixel = |at: usize| {
            (Vec2::from_slice(&batch.clip[at..]) * self.scale() + 0.5)
                .as_uvec2()
                .min(self.area.size.into())
        };
        Area {
            corner: (IVec2::from(self.area.corner) + pixel(0).as_ivec2()).into(),
            size: pixel(2).saturating_sub(pixel(0)).into(),
        }
    }
}

/// One drawing of a frame.
pub struct Pass<'a> {
    pub renderer: &'a Renderer,
    pub frame: &'a Frame,
    pub table: &'a Table,
    /// For each batch, whether the plain shader will do.
    pub plain: &'a [bool],
    pub workload: &'a Workload,
    pub images: &'a Images,
    pub quads: &'a Quads,
    pub layers: &'a mut Layers,
    pub pixel_art: bool,
    /// Nothing is drawn once a check has found this passed.
    pub deadline: Instant,
    pub is_late: bool,
    pub calls: usize,
}

impl Pass<'_> {
    pub fn has(&self, target: u32) -> bool {
        self.frame
            .batches
            .iter()
            .any(|batch| Key::unpack(batch.kind).target == target)
    }

    pub fn draw_layers(&mut self) -> Result<()> {
        self.layers.prepare(self.table)?;
        for layer in &self.table.layers {
            if let Some(output) = self.layers.get(layer.number).map(|target| target.output()) {
                let resolution = layer.pixels[1] as f32 / layer.size.y;
                self.draw(Surface {
                    target: layer.number,
                    output,
                    area: output.area(),
                    size: layer.size,
                    resolution,
                    is_opaque: false,
                })?;
            }
        }
        Ok(())
    }

    pub fn draw(&mut self, surface: Surface) -> Result<()> {
        let gl = &self.renderer.gl;
        self.bind(&surface);
        let to_pixels = Affine2::from_translation(IVec2::from(surface.area.corner).as_vec2())
            * Affine2::from_scale(surface.scale());
        let mut selected: Option<(Shader, Rc<Program>)> = None;
        let mut clipped = None;
        let mut blended = None;
        let mut checks = &self.workload.checks[..];
        for (index, (batch, records)) in self.frame.runs().enumerate() {
            let key = Key::unpack(batch.kind);
            // A later kind is one that draws nothing, or that this host does not know.
            if self.is_late
                || records.is_empty()
                || key.target != surface.target
                || key.kind > compose::kind::LIGHT
            {
                continue;
            }
            let style = self.table.style(key);
            let program = match style {
                Some(style) => {
                    selected = None;
                    clipped = None;
                    let Some(program) = self.select_style(style, &surface)? else {
                        continue;
                    };
                    program
                }
                None if key.style != 0 => continue,
                None => {
                    let plain = self.plain[index]
                        || (key.kind == kind::GLYPH && surface.glyph_scale() == 1.0);
                    let shader = Shader::Records {
                        kind: key.kind,
                        pixel_art: self.pixel_art,
                        plain,
                    };
                    match selected.take().filter(|(same, _)| *same == shader) {
                        Some(same) => selected.insert(same).1.clone(),
                        None => {
                            let program = self.renderer.programs.select(shader)?;
                            self.set_surface(&program, &surface);
                            selected.insert((shader, program)).1.clone()
                        }
                    }
                }
            };
            let replaces = key.blend == blend::NORMAL
                && style.is_some_and(|style| style.pictures[0] == picture::BACKDROP);
            let mode = (!replaces).then_some(key.blend);
            if blended.replace(mode) != Some(mode) {
                set_blend(gl, mode, surface.is_opaque);
            }
            let transform = to_pixels * Affine2::from_cols_array(&batch.transform);
            program.set("u_transform", &transform.to_cols_array());
            program.set("u_zoom", &[transform.matrix2.determinant().abs().sqrt()]);
            let shader = style.and_then(|style| self.images.shaders.source(style.shader));
            let heavy = shader.filter(|_| self.workload.heavy.binary_search(&index).is_ok());
            let strips = heavy.map(|shader| {
                workload::strips(surface.area.size, shader.cost, self.renderer.is_software)
            });
            if clipped.replace(batch.clip) != Some(batch.clip) {
                surface.output.scissor(gl, surface.clip(batch));
            }
            let corners = if key.kind == compose::kind::MESH && style.is_none() {
                3
            } else {
                1
            };
            let (mut first, last) = (records.start as u32, records.end as u32);
            while last - first >= corners && !self.is_late {
                let check = checks.first().filter(|&&check| check <= last);
                checks = &checks[usize::from(check.is_some())..];
                let end = first + check.unwrap_or(&last).saturating_sub(first) / corners * corners;
                match strips {
                    Some(strips) => self.draw_in_strips(
                        &program,
                        first..end,
                        surface.output,
                        surface.clip(batch),
                        strips,
                    ),
                    None if corners == 3 => self.quads.draw_triangles(&program, first..end),
                    None => self.quads.draw(&program, first..end),
                }
                first = end;
                self.calls += 1;
                if check.is_some() || self.calls >= CALLS_PER_CHECK {
                    self.look_at_clock();
                }
            }
            clipped = clipped.filter(|_| strips.is_none());
        }
        set_blend(gl, None, true);
        Ok(())
    }

    fn draw_in_strips(
        &mut self,
        program: &Program,
        records: Range<u32>,
        output: Output,
        clip: Area,
        strips: u32,
    ) {
        let height = output.size[1].div_ceil(strips);
        for top in (0..clip.size[1]).step_by(height as usize) {
            if self.is_late || records.is_empty() {
                return;
            }
            let strip = Area {
                corner: [clip.corner[0], clip.corner[1] + top as i32],
                size: [clip.size[0], height.min(clip.size[1] - top)],
            };
            output.scissor(&self.renderer.gl, strip);
            self.quads.draw(program, records.clone());
            self.look_at_clock();
        }
    }

    fn look_at_clock(&mut self) {
        self.renderer.finish();
        self.calls = 0;
        self.is_late = Instant::now() > self.deadline;
    }

    fn margin(&self, output: Output) -> u32 {
        (self
            .renderer
            .max_viewport
            .saturating_sub(output.size[0].max(output.size[1]))
            / 2)
        .min(MARGIN)
    }

    fn bind(&self, &Surface { output, .. }: &Surface) {
        self.images.atlas.page.bind(0);
        self.images.regions.texture.bind(1);
        self.quads.bind();
        output.bind(&self.renderer.gl);
        output.viewport(&self.renderer.gl, output.area().grown(self.margin(output)));
    }

    fn set_surface(&self, program: &Program, surface: &Surface) {
        program.set("u_glyph_scale", &[surface.glyph_scale()]);
        program.set("u_margin", &[self.margin(surface.output) as f32]);
        program.set("u_target", &surface.output.size.map(|side| side as f32));
        program.set(
            "u_texel",
            &self.images.atlas.size().map(|side| 1.0 / side as f32),
        );
    }

    /// Gives `None` if there is nothing to draw.
    fn select_style(&mut self, style: &Style, surface: &Surface) -> Result<Option<Rc<Program>>> {
        // A driver may finish compiling a shader as it first draws with it, which no weighing foresees.
        self.is_late = Instant::now() > self.deadline;
        let shaders = &self.images.shaders;
        let is_backdrop = style.pictures[0] == picture::BACKDROP;
        let (program, shader) = match shaders.select(style.shader) {
            Some(program) => (program, shaders.source(style.shader)),
            None if is_backdrop => return Ok(None),
            None => (styles::unshaded(self.renderer)?, None),
        };
        if is_backdrop {
            if shader.is_some_and(|shader| shader.reads_source) {
                let copy = self.layers.copy_backdrop(
                    surface.output,
                    surface.area,
                    surface.target == target::POST,
                )?;
                copy.texture.bind(FIRST_PICTURE_UNIT);
                self.calls += CALLS_PER_COPY;
                self.bind(surface);
            } else {
                self.images.atlas.page.bind(FIRST_PICTURE_UNIT);
            }
        }
        self.set_surface(&program, surface);
        let Area { corner, size } = surface.area;
        program.set(
            "u_area",
            &[
                corner[0] as f32,
                corner[1] as f32,
                size[0] as f32,
                size[1] as f32,
            ],
        );
        let margin = shader
            .filter(|_| !is_backdrop)
            .map_or(0, |shader| shader.margin);
        program.set(
            "u_options",
            &[
                f32::from(is_backdrop),
                f32::from(is_backdrop && surface.is_opaque),
                margin as f32,
                f32::from(self.pixel_art),
            ],
        );
        let sources = Sources {
            atlas: &self.images.atlas,
            places: &self.images.regions.places,
            layers: self.layers,
            table: self.table,
            target: surface.target,
        };
        Ok(sources.bind(style, &program).then_some(program))
    }
}

/// Sets how premultiplied colours are blended. With `None` they replace what is there.
pub fn set_blend(gl: &Gl, mode: Option<u32>, is_opaque: bool) {
    use glow::{DST_COLOR, ONE, ONE_MINUS_SRC_ALPHA, ONE_MINUS_SRC_COLOR, ZERO};
    let Some(mode) = mode else {
        return unsafe { gl.disable(glow::BLEND) };
    };
    let keep = [ZERO, ONE];
    let erase = [ZERO, ONE_MINUS_SRC_ALPHA];
    let (color, alpha) = match mode {
        blend::ADD | blend::SUBTRACT => ([ONE, ONE], keep),
        blend::MULTIPLY => ([DST_COLOR, ONE_MINUS_SRC_ALPHA], keep),
        blend::SCREEN => ([ONE, ONE_MINUS_SRC_COLOR], keep),
        blend::ERASE => (erase, if is_opaque { keep } else { erase }),
        _ => ([ONE, ONE_MINUS_SRC_ALPHA], [ONE, ONE_MINUS_SRC_ALPHA]),
    };
    unsafe {
        gl.enable(glow::BLEND);
        gl.blend_equation(if mode == blend::SUBTRACT {
            glow::FUNC_REVERSE_SUBTRACT
        } else {
            glow::FUNC_ADD
        });
        gl.blend_func_separate(color[0], color[1], alpha[0], alpha[1]);
    }
}
