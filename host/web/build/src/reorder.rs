//! Puts a module's functions in the order of their names, and drops the names.
//!
//! wasm-bindgen sorts them by size, which parts the copies of each generic function by more than gzip can see across.

use anyhow::Result;
use std::convert::Infallible;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

/// Functions under this size are more alike by their code than by their names.
const SHORT_BYTES: usize = 120;

type Outcome<T = ()> = Result<T, Error<Infallible>>;

struct Order {
    /// The places that the defined functions had, in their new order.
    places: Vec<usize>,
    /// Each function's new index. The imported ones come first, and keep theirs.
    indices: Vec<u32>,
}

pub fn by_name(module: &[u8]) -> Result<Vec<u8>> {
    let mut imported = 0;
    let mut names = Vec::new();
    let mut bodies = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(section) => {
                imported = section
                    .into_imports()
                    .flatten()
                    .filter(|import| matches!(import.ty, TypeRef::Func(_)))
                    .count();
            }
            Payload::FunctionSection(section) => {
                names = vec![""; imported + section.count() as usize]
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(section) = section.as_known() else {
                    continue;
                };
                for part in section {
                    if let Name::Function(functions) = part? {
                        // The hash at the end of a name tells copies apart, which their sizes do better.
                        functions.into_iter().flatten().for_each(|it| {
                            names[it.index as usize] =
                                it.name.rsplit_once("::h").map_or(it.name, |(name, _)| name)
                        });
                    }
                }
            }
            _ => {}
        }
    }
    let mut places = Vec::from_iter(0..names.len() - imported);
    places.sort_by_key(|&place| {
        (
            Some(bodies[place]).filter(|body| body.len() < SHORT_BYTES),
            names[imported + place],
        )
    });
    let mut indices = Vec::from_iter(0..names.len() as u32);
    for (place, index) in places.iter().zip(imported as u32..) {
        indices[imported + place] = index;
    }
    let mut reordered = Module::new();
    Order { places, indices }.parse_core_module(&mut reordered, Parser::new(0), module)?;
    Ok(reordered.finish())
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Outcome<u32> {
        Ok(self.indices[function as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Outcome {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &place in &self.places {
            functions.function(types[place]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Outcome {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.places
            .clone()
            .into_iter()
            .try_for_each(|place| self.parse_function_body(code, bodies[place].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Outcome {
        Ok(())
    }
}
