//! Screen effects, and the enlarging of pixel art. A pass that a frame does not need is skipped.

use crate::Renderer;
use crate::batches::set_blend;
use crate::programs::Shader;
use crate::target::{Area, Output, Target};
use anyhow::Result;
use glow::HasContext;
use jamjack_abi::compose::blend;
use jamjack_abi::draw::Effects;
use jamjack_api::glam::{UVec2, Vec2};

/// Bloom is blurred at about this height, so that it spreads alike in any window.
const BLOOM_HEIGHT: u32 = 90;
const FINE_BLOOM_HEIGHT: u32 = 240;

/// The pictures between passes.
#[derive(Default)]
pub struct Passes {
    picture: Option<Target>,
    graded: Option<Target>,
    overlay: Option<Target>,
    /// Each half the size of the one before.
    shrunk: [Option<Target>; 6],
    blurred: [Option<Target>; 3],
}

type Place = (Output, Area);

fn all_of(target: &Target) -> Place {
    (target.output(), target.output().area())
}

impl Passes {
    /// Has `draw` make a picture of `size` pixels, and puts it at `place` with its effects.
    pub fn run(
        &mut self,
        renderer: &Renderer,
        effects: &Effects,
        logical: Vec2,
        size: [u32; 2],
        place: Place,
        draw: impl FnOnce(Output, Area) -> Result<()>,
    ) -> Result<()> {
        let gl = &renderer.gl;
        // A vignette and a fade can be laid over the picture where it is. The others have to read it.
        let veil_only = Effects {
            vignette: effects.vignette,
            fade: effects.fade,
            bloom_threshold: effects.bloom_threshold,
            ..Effects::default()
        };
        let filtered = *effects != veil_only;
        let enlarged = size != place.1.size;
        let first = if filtered || enlarged {
            all_of(Target::fit(&mut self.picture, gl, size)?)
        } else {
            place
        };
        draw(first.0, first.1)?;

        let shift = effects.chromatic_shift / logical;
        let uniforms = [
            (
                "u_p",
                [effects.vignette, effects.bloom * 2.0, shift.x, shift.y],
            ),
            (
                "u_q",
                [
                    effects.gain[0] + 1.0,
                    effects.gain[1] + 1.0,
                    effects.gain[2] + 1.0,
                    0.0,
                ],
            ),
            (
                "u_r",
                [effects.saturation + 1.0, effects.contrast + 1.0, 0.0, 0.0],
            ),
            (
                "u_fade",
                effects.fade.map(|channel| f32::from(channel) / 255.0),
            ),
        ];
        let Self {
            picture,
            graded,
            shrunk,
            blurred,
            ..
        } = self;
        let mut finished = picture.as_ref();
        if let Some(picture) = finished.filter(|_| filtered) {
            if effects.bloom > 0.0 {
                bloom(renderer, picture, effects.bloom_threshold, shrunk, blurred)?
                    .texture
                    .bind(1);
            }
            let shader = match (effects.bloom > 0.0, effects.chromatic_shift != 0.0) {
                (true, true) => "BLOOM CHROMA",
                (true, false) => "BLOOM",
                (false, true) => "CHROMA",
                (false, false) => "GRADE",
            };
            finished = enlarged
                .then(|| Target::fit(graded, gl, size))
                .transpose()?;
            pass(
                renderer,
                shader,
                Some(picture),
                finished.map_or(place, all_of),
                &uniforms,
            )?;
        } else if effects.vignette > 0.0 || effects.fade[3] > 0 {
            set_blend(gl, Some(blend::NORMAL), true);
            pass(renderer, "VEIL", None, first, &uniforms)?;
            set_blend(gl, None, true);
        }
        finished
            .filter(|_| enlarged)
            .map_or(Ok(()), |finished| enlarge(renderer, finished, place))
    }

    /// Has `draw` lay a picture of `size` pixels over `place`. It is told whether what it draws on is opaque.
    pub fn overlay(
        &mut self,
        renderer: &Renderer,
        size: [u32; 2],
        place: Place,
        draw: &mut dyn FnMut(Output, Area, bool) -> Result<()>,
    ) -> Result<()> {
        if size == place.1.size {
            return draw(place.0, place.1, true);
        }
        let gl = &renderer.gl;
        let overlay = Target::fit(&mut self.overlay, gl, size)?;
        let (output, area) = all_of(overlay);
        crate::clear(gl, output, area, [0; 4]);
        draw(output, area, false)?;
        set_blend(gl, Some(blend::NORMAL), true);
        stretch(renderer, overlay, place)?;
        set_blend(gl, None, true);
        Ok(())
    }
}

fn enlarge(renderer: &Renderer, picture: &Target, place @ (output, area): Place) -> Result<()> {
    let from = picture.output();
    if UVec2::from(area.size) % UVec2::from(from.size) != UVec2::ZERO {
        return stretch(renderer, picture, place);
    }
    from.blit(&renderer.gl, from.area(), output, area);
    Ok(())
}

/// Enlarges by any factor, with even pixels.
fn stretch(renderer: &Renderer, picture: &Target, place: Place) -> Result<()> {
    let size = UVec2::from(picture.output().size).as_vec2();
    let scale = (UVec2::from(place.1.size).as_vec2() / size).max(Vec2::ONE);
    pass(
        renderer,
        "ENLARGE",
        Some(picture),
        place,
        &[("u_p", [size.x, size.y, scale.x, scale.y])],
    )
}

/// The bright parts of `picture`, blurred.
fn bloom<'a>(
    renderer: &Renderer,
    picture: &Target,
    mut threshold: f32,
    shrunk: &mut [Option<Target>],
    [across, down, stretched]: &'a mut [Option<Target>; 3],
) -> Result<&'a Target> {
    let mut source = picture;
    for (step, slot) in shrunk.iter_mut().enumerate() {
        let size = source.output().size.map(|side| side.div_ceil(2));
        if step > 0 && size[1] < BLOOM_HEIGHT * 3 / 4 {
            break;
        }
        let target = Target::fit(slot, &renderer.gl, size)?;
        pass(
            renderer,
            "SHRINK",
            Some(source),
            all_of(target),
            &[("u_p", [std::mem::take(&mut threshold); 4])],
        )?;
        source = target;
    }
    let size = source.output().size;
    let across = Target::fit(across, &renderer.gl, size)?;
    let down = Target::fit(down, &renderer.gl, size)?;
    for spread in [0.7, 1.4] {
        let step = spread / BLOOM_HEIGHT as f32;
        let sideways = step * size[1] as f32 / size[0] as f32;
        pass(
            renderer,
            "BLUR",
            Some(source),
            all_of(across),
            &[("u_p", [sideways, 0.0, 0.0, 0.0])],
        )?;
        pass(
            renderer,
            "BLUR",
            Some(across),
            all_of(down),
            &[("u_p", [0.0, step, 0.0, 0.0])],
        )?;
        source = down;
    }
    // Smoothed up to here, it is fine enough to be enlarged the rest of the way without filtering.
    let fine = picture
        .output()
        .size
        .map(|side| side.div_ceil((picture.output().size[1] / FINE_BLOOM_HEIGHT).max(1)));
    let stretched = Target::fit(stretched, &renderer.gl, fine)?;
    pass(renderer, "STRETCH", Some(down), all_of(stretched), &[])?;
    Ok(stretched)
}

fn pass(
    renderer: &Renderer,
    shader: &'static str,
    source: Option<&Target>,
    (output, area): Place,
    uniforms: &[(&str, [f32; 4])],
) -> Result<()> {
    let gl = &renderer.gl;
    let program = renderer.programs.select(Shader::Pass(shader))?;
    uniforms
        .iter()
        .for_each(|(name, value)| program.set(name, value));
    source.iter().for_each(|source| source.texture.bind(0));
    output.bind(gl);
    output.viewport(gl, area);
    output.scissor(gl, output.area());
    unsafe { gl.draw_arrays(glow::TRIANGLES, 0, 3) };
    Ok(())
}
