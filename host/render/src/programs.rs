//! Shader programs, compiled when they are first used.

use crate::Gl;
use anyhow::{Error, Result, ensure};
use glow::HasContext;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// A variant of one of the two shaders.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shader {
    Records {
        kind: u32,
        pixel_art: bool,
        /// Whether it is only for whole images that do not flash, or for glyphs at their own size.
        plain: bool,
    },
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
        let program = known.map_or_else(|| Program::new(&self.gl, shader).map(Rc::new), Ok)?;
        self.compiled.borrow_mut().insert(shader, program.clone());
        unsafe { self.gl.use_program(Some(program.program)) };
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
            let shared = include_str!("shaders/record.glsl");
            [("out", include_str!("shaders/record.vert")), ("in", include_str!("shaders/record.frag"))].map(|(varying, stage)| {
                format!("#define KIND {kind}\n#define PIXEL_ART {pixel_art}\n#define PLAIN {}\n#define VARYING {varying}\n{shared}{stage}", u8::from(plain))
            })
        }
        Shader::Pass(names) => {
            let defined: String = names
                .split(' ')
                .map(|name| format!("#define {name}\n"))
                .collect();
            [
                include_str!("shaders/pass.vert").into(),
                defined + include_str!("shaders/pass.frag"),
            ]
        }
    }
}

impl Program {
    fn new(gl: &Gl, shader: Shader) -> Result<Self> {
        // Nothing is drawn in perspective, and correcting for it costs a software renderer on every pixel.
        let (version, linear) = if gl.version().is_embedded {
            ("300 es", "")
        } else {
            ("330 core", "noperspective")
        };
        unsafe {
            let program = gl.create_program().map_err(Error::msg)?;
            let mut log = String::new();
            for (stage, source) in std::iter::zip(
                [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER],
                sources(shader),
            ) {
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
            Ok(program)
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
