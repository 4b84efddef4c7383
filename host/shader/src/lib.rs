//! Loads `.glsl` assets. A stranger's text never reaches a driver: it is parsed and checked here, in the
//! sandboxed loader, given a bound on its cost, and written out again.

#![forbid(unsafe_code)]

mod cost;
mod declarations;
mod fuel;
mod loops;
mod matrices;
mod write;

use declarations::Declarations;
use jamjack_assets::shader::{CompiledShader, Program, SHADER_EXTENSIONS};
use jamjack_assets::{AssetError, Folder, text};
use naga::front::glsl::Frontend;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, ShaderStage, Span};

const MAX_BYTES: u64 = 64 << 10;
const PRELUDE: &str = include_str!("prelude.glsl");

/// The shaders that every game has, unless it has a file of that name.
pub const BUILT_IN: [(&str, &str); 6] = [
    (
        "blur",
        include_str!("../../../plugin-api/shaders/blur.glsl"),
    ),
    ("crt", include_str!("../../../plugin-api/shaders/crt.glsl")),
    (
        "dissolve",
        include_str!("../../../plugin-api/shaders/dissolve.glsl"),
    ),
    (
        "outline",
        include_str!("../../../plugin-api/shaders/outline.glsl"),
    ),
    (
        "palette",
        include_str!("../../../plugin-api/shaders/palette.glsl"),
    ),
    (
        "ripple",
        include_str!("../../../plugin-api/shaders/ripple.glsl"),
    ),
];

/// Why a shader is refused.
struct Mistake {
    /// How many bytes into the text, if that is known.
    offset: Option<usize>,
    cause: String,
}

impl Mistake {
    fn new(cause: impl ToString) -> Self {
        Self {
            offset: None,
            cause: cause.to_string(),
        }
    }

    /// `span` is in the text with its prelude.
    fn at(span: Span, cause: impl ToString) -> Self {
        let offset = span
            .to_range()
            .and_then(|range| range.start.checked_sub(PRELUDE.len()));
        Self {
            offset,
            ..Self::new(cause)
        }
    }
}

/// Finds a shader by its name, and compiles it.
pub fn load(folder: &Folder, name: &str) -> Result<CompiledShader, AssetError> {
    let built_in = BUILT_IN.iter().find(|(known, _)| *known == name);
    match (folder.find(name, SHADER_EXTENSIONS)?, built_in) {
        (None, Some((name, source))) => compile(name, source),
        _ => {
            let file = folder.require("shader", name, SHADER_EXTENSIONS)?;
            compile(file, text::decode(file, &folder.read(file, MAX_BYTES)?)?)
        }
    }
}

/// `file` is what a mistake calls it.
pub fn compile(file: &str, source: &str) -> Result<CompiledShader, AssetError> {
    let outcome = std::panic::catch_unwind(|| translate(source));
    let outcome = outcome.unwrap_or_else(|_| {
        Err(Mistake::new(
            "it uses something that the compiler cannot handle",
        ))
    });
    outcome.map_err(|Mistake { offset, cause }| {
        let error = AssetError::new(file, cause);
        match offset.and_then(|offset| source.get(..offset)) {
            Some(before) => {
                let line = before.rsplit('\n').next().unwrap_or_default();
                error.at(before.matches('\n').count() + 1, line.chars().count() + 1)
            }
            None => error,
        }
    })
}

fn translate(source: &str) -> Result<CompiledShader, Mistake> {
    let declared = Declarations::find(source)?;
    let whole = format!(
        "{PRELUDE}{}\n{}",
        matrices::rename(&declared.text),
        declared.entry_point()
    );
    let mut module = parse(&whole)?;
    let cost = cost::of(&module, &validate(&module)?)?;
    write::forget_names(&mut module);
    fuel::inject(&mut module, &cost);
    let text = write::for_driver(&module, &validate(&module)?)?;
    Ok(CompiledShader {
        interface: declared.interface(),
        program: Program {
            text,
            cost: cost.total,
            margin: declared.margin,
            reads_source: declared.reads_source,
        },
    })
}

fn parse(whole: &str) -> Result<Module, Mistake> {
    Frontend::default()
        .parse(&ShaderStage::Fragment.into(), whole)
        .map_err(|failure| match failure.errors.first() {
            Some(error) => Mistake::at(error.meta, &error.kind),
            None => Mistake::new(failure),
        })
}

fn validate(module: &Module) -> Result<naga::valid::ModuleInfo, Mistake> {
    Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(module)
        .map_err(|error| {
            let causes =
                std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |error| {
                    error.source()
                });
            // The others are the function, and the declarations of what it uses.
            let last = error
                .spans()
                .map(|(span, _)| *span)
                .max_by_key(|span| span.to_range().map(|range| range.start));
            let cause = causes.last().map_or(String::new(), ToString::to_string);
            Mistake::at(
                last.unwrap_or_default(),
                format!("the types do not fit here ({cause})"),
            )
        })
}
