//! How many operations one pixel can take, and the limits on that.

use crate::loops::{self, Rounds};
use crate::{Mistake, write};
use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{AddressSpace, Block, Expression, Function, Handle, MathFunction, Module, Statement};

/// The most operations for one pixel. A raymarcher takes about a tenth of this.
pub const MAX_COST: u32 = 1_000_000;
/// The most operations once every call is inlined and every short loop unrolled, as a driver does. It bounds
/// the time that compiling takes, which on llvmpipe is a few seconds at this size.
const MAX_SIZE: u64 = 40_000;
/// What llvmpipe makes of one number's sine or the like, and of reading an image.
const TRANSCENDENTAL_SIZE: u64 = 40;
const SAMPLE_SIZE: u64 = 200;
/// A loop is taken to be unrolled up to this many rounds, and this many operations in all.
const UNROLLED: (u64, u64) = (34, 4000);
/// What the variables may take together.
const MAX_VARIABLE_BYTES: u64 = 32 << 10;
/// What reading an image is taken to cost.
const SAMPLE: u64 = 40;

pub struct Cost {
    /// At worst, for one pixel.
    pub total: u32,
    /// That of each function, in the module's order, less its loops.
    pub functions: Vec<Tally>,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// What runs outside of any loop.
    pub straight: u64,
    /// With each loop run to its end, or `u64::MAX` where that is not known.
    worst: u64,
    /// With each loop of unknown length run once.
    certain: u64,
    /// As a driver compiles it.
    size: u64,
}

impl Tally {
    fn flat(operations: u64) -> Self {
        Self {
            straight: operations,
            worst: operations,
            certain: operations,
            size: operations,
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            straight: self.straight.saturating_add(other.straight),
            worst: self.worst.saturating_add(other.worst),
            certain: self.certain.saturating_add(other.certain),
            size: self.size.saturating_add(other.size),
        }
    }
}

pub fn of(module: &Module, info: &ModuleInfo) -> Result<Cost, Mistake> {
    check_variables(module)?;
    let mut functions = Vec::new();
    // A valid module has each function before its callers.
    for (handle, function) in module.functions.iter() {
        let own = Counter {
            module,
            info: &info[handle],
            function,
            functions: &functions,
        }
        .block(&function.body)?;
        functions.push(if function.name.as_deref() == Some(write::SAMPLE) {
            Tally {
                size: SAMPLE_SIZE,
                ..Tally::flat(SAMPLE)
            }
        } else {
            own
        });
    }
    let function = &module
        .entry_points
        .first()
        .ok_or_else(|| Mistake::new("it is cut short"))?
        .function;
    let all = Counter {
        module,
        info: info.get_entry_point(0),
        function,
        functions: &functions,
    }
    .block(&function.body)?;
    if all.size > MAX_SIZE {
        return Err(Mistake::new(format!(
            "with its calls inlined, it is over the limit of {MAX_SIZE} operations, of which a sine is {TRANSCENDENTAL_SIZE} and reading an image {SAMPLE_SIZE}"
        )));
    }
    if all.certain > MAX_COST.into() {
        return Err(too_costly(naga::Span::UNDEFINED));
    }
    Ok(Cost {
        total: all.worst.min(MAX_COST.into()) as u32,
        functions,
    })
}

fn too_costly(span: naga::Span) -> Mistake {
    Mistake::at(
        span,
        format!("its loops are over the limit of {MAX_COST} operations for a pixel"),
    )
}

fn check_variables(module: &Module) -> Result<(), Mistake> {
    let mut bytes = 0;
    for (handle, global) in module.global_variables.iter() {
        if global.space != AddressSpace::Private {
            return Err(Mistake::at(
                module.global_variables.get_span(handle),
                "only plain uniforms come from outside a shader",
            ));
        }
    }
    // Parameters and constants have types too.
    let locals = module
        .functions
        .iter()
        .flat_map(|(_, function)| function.local_variables.iter().map(|(_, local)| local.ty));
    let globals = module.global_variables.iter().map(|(_, global)| global.ty);
    for kind in locals
        .chain(globals)
        .chain(module.types.iter().map(|(handle, _)| handle))
    {
        bytes += module.types[kind]
            .inner
            .try_size(module.to_ctx())
            .map_or(MAX_VARIABLE_BYTES + 1, u64::from);
    }
    if bytes > MAX_VARIABLE_BYTES {
        return Err(Mistake::new(format!(
            "its variables are over the limit of {} KB",
            MAX_VARIABLE_BYTES >> 10
        )));
    }
    Ok(())
}

struct Counter<'a> {
    module: &'a Module,
    info: &'a FunctionInfo,
    function: &'a Function,
    functions: &'a [Tally],
}

impl Counter<'_> {
    fn extra_size(&self, expression: Handle<Expression>) -> u64 {
        use MathFunction::*;
        let Expression::Math {
            fun:
                Sin | Cos | Tan | Sinh | Cosh | Tanh | Asin | Acos | Atan | Atan2 | Asinh | Acosh
                | Atanh | Exp | Exp2 | Log | Log2 | Pow | Inverse,
            ..
        } = self.function.expressions[expression]
        else {
            return 0;
        };
        let bytes = self.info[expression]
            .ty
            .inner_with(&self.module.types)
            .try_size(self.module.to_ctx());
        TRANSCENDENTAL_SIZE * u64::from(bytes.unwrap_or(0)) / size_of::<f32>() as u64
    }

    fn block(&self, block: &Block) -> Result<Tally, Mistake> {
        let mut tally = Tally::default();
        for (index, (statement, &span)) in block.span_iter().enumerate() {
            let mut inner = own_cost(statement, self.functions);
            if let Statement::Emit(range) = statement {
                inner.size += range
                    .clone()
                    .map(|expression| self.extra_size(expression))
                    .sum::<u64>();
            }
            for block in loops::blocks(statement) {
                inner = inner.plus(self.block(block)?);
            }
            if let Statement::Loop { .. } = statement {
                let (certain, worst) =
                    match loops::rounds(self.module, self.function, &block[..index], statement) {
                        Rounds::Endless => return Err(Mistake::at(span, "this loop never ends")),
                        // Its last round only finds that it is over.
                        Rounds::Exactly(rounds) => (rounds, rounds.saturating_add(1)),
                        Rounds::AtMost(rounds) => (1, rounds.saturating_add(1)),
                        Rounds::Unknown => (1, u64::MAX),
                    };
                inner.straight = 0;
                inner.certain = inner.certain.saturating_mul(certain);
                inner.worst = inner.worst.saturating_mul(worst);
                if worst <= UNROLLED.0 && inner.worst <= UNROLLED.1 {
                    inner.size = inner.size.saturating_mul(worst.saturating_sub(2).max(1));
                }
                if inner.certain > MAX_COST.into() {
                    return Err(too_costly(span));
                }
            }
            tally = tally.plus(inner);
        }
        Ok(tally)
    }
}

/// What a statement costs, apart from the blocks in it.
fn own_cost(statement: &Statement, functions: &[Tally]) -> Tally {
    match statement {
        Statement::Emit(range) => Tally::flat(range.clone().count() as u64),
        Statement::Call { function, .. } => functions[function.index()].plus(Tally::flat(1)),
        _ => Tally::flat(1),
    }
}

/// What one round of a loop costs, apart from the loops in it, which pay for themselves.
pub fn of_round(statement: &Statement, functions: &[Tally]) -> u64 {
    let inner = loops::blocks(statement).flat_map(|block| block.iter());
    let costs = inner
        .filter(|inner| !matches!(inner, Statement::Loop { .. }))
        .map(|inner| of_round(inner, functions));
    costs.fold(own_cost(statement, functions).straight, u64::saturating_add)
}
