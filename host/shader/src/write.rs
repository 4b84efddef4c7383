//! Writes a module as GLSL that the renderer completes, for OpenGL 3.3 and OpenGL ES 3.0 alike.

use crate::Mistake;
use naga::back::glsl::{Options, PipelineOptions, Version, Writer, WriterFlags};
use naga::valid::ModuleInfo;
use naga::{Module, ShaderStage};

pub const SAMPLE: &str = "jj_sample";
/// The prelude's stand-ins for the renderer's functions.
const STAND_INS: [&str; 6] = [
    SAMPLE,
    "jj_size",
    "jj_value",
    "jj_is_set",
    "jj_position",
    "jj_output",
];

/// Takes the author's names off all that could clash with the renderer's.
pub fn forget_names(module: &mut Module) {
    module
        .global_variables
        .iter_mut()
        .for_each(|(_, variable)| variable.name = None);
    module
        .constants
        .iter_mut()
        .for_each(|(_, constant)| constant.name = None);
    for (_, function) in module.functions.iter_mut() {
        function
            .name
            .take_if(|name| !STAND_INS.contains(&name.as_str()));
    }
}

pub fn for_driver(module: &Module, info: &ModuleInfo) -> Result<String, Mistake> {
    let options = Options {
        version: Version::Embedded {
            version: 300,
            is_webgl: true,
        },
        writer_flags: WriterFlags::empty(),
        ..Options::default()
    };
    let pipeline = PipelineOptions {
        shader_stage: ShaderStage::Fragment,
        entry_point: "main".into(),
        multiview: None,
    };
    let mut text = String::new();
    Writer::new(
        &mut text,
        module,
        info,
        &options,
        &pipeline,
        Default::default(),
    )
    .and_then(|mut writer| writer.write())
    .map_err(|error| Mistake::new(format!("it uses something that a browser lacks ({error})")))?;
    let mut is_stand_in = false;
    let lines = text.lines().filter(|line| {
        let defined = line
            .split_once(' ')
            .and_then(|(_, rest)| rest.split_once('('))
            .filter(|_| !line.starts_with(' '));
        is_stand_in |= defined.is_some_and(|(name, _)| STAND_INS.contains(&name));
        let is_kept = !is_stand_in && !line.starts_with("#version");
        is_stand_in &= *line != "}";
        is_kept
    });
    Ok(lines.flat_map(|line| [line.trim_start(), "\n"]).collect())
}
