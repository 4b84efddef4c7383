//! Shader programs, compiled when they are first used.

use crate::Gl;
use anyhow::{Error, Result, ensure};
use glow::HasContext;
use jamjack_abi::compose::kind;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// A file of shaders/, as build.rs has copied it.
macro_rules! glsl {
    ($file:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

/// The texture unit of a style's source. Its other pictures follow.
pub const FIRST_PICTURE_UNIT: u32 = 3;

/// A variant of one of the renderer's own shaders.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shader {
    Records {
        kind: u32,
        pixel_art: bool,
        /// Whether it is only for whole images that do not flash, or for glyphs at their own size.
        plain: bool,
    },
    /// Sprites with a style that has no shader.
    Styled,
    /// Holds the names to define, between spaces.
    Pass(&'static str),
}

pub struct Program {
    gl: Gl,
    program: glow::Program,
    uniforms: FxHashMap<String, glow::UniformLocation>,
}

pub struct Programs {
    gl: Gl,
    compiled: RefCell<FxHashMap<Shader, Rc<Program>>>,
}

impl Programs {
    pub fn new(gl: Gl) -> Self {
        Self {
            gl,
            compiled: RefCell::default(),
        }
    }

    /// Makes a shader the one in use.
    pub fn select(&self, shader: Shader) -> Result<Rc<Program>> {
        let known = self.compiled.borrow().get(&shader).cloned();
        let program =
            known.map_or_else(|| Program::new(&self.gl, sources(shader)).map(Rc::new), Ok)?;
        self.compiled.borrow_mut().insert(shader, program.clone());
        program.select();
        Ok(program)
    }
}

fn sources(shader: Shader) -> [String; 2] {
    match shader {
        Shader::Records {
            kind,
            pixel_art,
            plain,
        } => {
            let options = format!(
                "#define KIND {kind}\n#define PIXEL_ART {pixel_art}\n#define PLAIN {}\n",
                u8::from(plain)
            );
            match kind {
                kind::MESH => stages(&options, "", glsl!("mesh.vert"), glsl!("mesh.frag")),
                kind::LIGHT => stages(
                    &options,
                    glsl!("light.glsl"),
                    glsl!("light.vert"),
                    glsl!("light.frag"),
                ),
                _ => stages(
                    &options,
                    glsl!("record.glsl"),
                    glsl!("record.vert"),
                    glsl!("record.frag"),
                ),
            }
        }
        Shader::Styled => styled("void main() { jj_finish(jj_source(v_at)); }"),
        Shader::Pass(names) => {
            let defined: String = names
                .split(' ')
                .map(|name| format!("#define {name}\n"))
                .collect();
            [glsl!("pass.vert").into(), defined + glsl!("pass.frag")]
        }
    }
}

/// The two stages of a shader that draws records. `shared` goes into both.
fn stages(options: &str, shared: &str, vertex: &str, fragment: &str) -> [String; 2] {
    let fetching = glsl!("fetch.vert");
    [
        format!("{options}#define VARYING out\n{shared}{fetching}{vertex}"),
        format!("{options}#define VARYING in\n{shared}{fragment}"),
    ]
}

fn styled(main: &str) -> [String; 2] {
    let fragment = format!("{}{main}", glsl!("styled.frag"));
    stages("", glsl!("styled.glsl"), glsl!("styled.vert"), &fragment)
}

impl Drop for Program {
    fn drop(&mut self) {
        unsafe { self.gl.delete_program(self.program) }
    }
}

impl Program {
    /// `main` is a game's shader, as `jamjack-shader` has written it.
    pub fn styled(gl: &Gl, main: &str) -> Result<Self> {
        Self::new(gl, styled(main))
    }

    pub fn select(&self) {
        unsafe { self.gl.use_program(Some(self.program)) }
    }

    fn new(gl: &Gl, sources: [String; 2]) -> Result<Self> {
        // Nothing is drawn in perspective, and correcting for it costs a software renderer on every pixel.
        let (version, linear) = if gl.version().is_embedded {
            ("300 es", "")
        } else {
            ("330 core", "noperspective")
        };
        unsafe {
            let program = gl.create_program().map_err(Error::msg)?;
            let mut log = String::new();
            for (stage, source) in
                std::iter::zip([glow::VERTEX_SHADER, glow::FRAGMENT_SHADER], sources)
            {
                let compiled = gl.create_shader(stage).map_err(Error::msg)?;
                gl.shader_source(
                    compiled,
                    &format!("#version {version}\nprecision highp float;\nprecision highp int;\n#define LINEAR {linear}\n{source}"),
                );
                gl.compile_shader(compiled);
                log += &gl.get_shader_info_log(compiled);
                gl.attach_shader(program, compiled);
                gl.delete_shader(compiled);
            }
            gl.link_program(program);
            ensure!(
                gl.get_program_link_status(program),
                "the driver refused a shader: {log}{}",
                gl.get_program_info_log(program)
            );
            let names = (0..gl.get_active_uniforms(program))
                .filter_map(|index| gl.get_active_uniform(program, index));
            let uniforms = names.filter_map(|it| {
                Some((it.name.clone(), gl.get_uniform_location(program, &it.name)?))
            });
            let program = Self {
                gl: gl.clone(),
                program,
                uniforms: uniforms.collect(),
            };
            // The first texture of each shader is on unit 0.
            gl.use_program(Some(program.program));
            for (texture, unit) in [("u_regions", 1), ("u_bloom", 1), ("u_records", 2)] {
                gl.uniform_1_i32(program.uniforms.get(texture), unit);
            }
            for (index, unit) in (0..5).zip(FIRST_PICTURE_UNIT as i32..) {
                gl.uniform_1_i32(program.uniforms.get(&format!("jj_picture{index}")), unit);
            }
            Ok(program)
        }
    }

    /// Sets as much of an array of `vec4` as this variant uses.
    pub fn set_vectors(&self, name: &str, values: &[[f32; 4]]) {
        if let Some(place) = self.uniforms.get(name) {
            unsafe {
                self.gl
                    .uniform_4_f32_slice(Some(place), values.as_flattened())
            }
        }
    }

    /// Sets a float, a vector or a 3x2 matrix, if this variant uses it.
    pub fn set(&self, name: &str, values: &[f32]) {
        let Some(place) = self.uniforms.get(name) else {
            return;
        };
        unsafe {
            match values.len() {
                1 => self.gl.uniform_1_f32_slice(Some(place), values),
                2 => self.gl.uniform_2_f32_slice(Some(place), values),
                4 => self.gl.uniform_4_f32_slice(Some(place), values),
                _ => self
                    .gl
                    .uniform_matrix_3x2_f32_slice(Some(place), false, values),
            }
        }
    }
}
