//! Works out how often a loop goes round, where it counts from one constant to another.

use naga::{
    BinaryOperator, Block, Expression, Function, Handle, Literal, Module, Statement, UnaryOperator,
};

pub enum Rounds {
    Exactly(u64),
    /// It may also be left early.
    AtMost(u64),
    Unknown,
    Endless,
}

/// The blocks that are directly in a statement.
pub fn blocks(statement: &Statement) -> impl Iterator<Item = &Block> {
    let (pair, cases) = match statement {
        Statement::Block(block) => ([Some(block), None], &[][..]),
        Statement::If { accept, reject, .. } => ([Some(accept), Some(reject)], &[][..]),
        Statement::Loop {
            body, continuing, ..
        } => ([Some(body), Some(continuing)], &[][..]),
        Statement::Switch { cases, .. } => ([None, None], &cases[..]),
        _ => ([None, None], &[][..]),
    };
    pair.into_iter()
        .flatten()
        .chain(cases.iter().map(|case| &case.body))
}

/// A statement, and all that are in it.
fn within(statement: &Statement) -> Vec<&Statement> {
    let inner = blocks(statement)
        .flat_map(|block| block.iter())
        .flat_map(within);
    [statement].into_iter().chain(inner).collect()
}

/// `before` is what precedes the loop in its block.
pub fn rounds(
    module: &Module,
    function: &Function,
    before: &[Statement],
    the_loop: &Statement,
) -> Rounds {
    let reader = Reader { module, function };
    let all = within(the_loop);
    let exits: usize = blocks(the_loop)
        .map(|block| reader.exits(block, true))
        .sum();
    let changes_nothing = !all
        .iter()
        .any(|it| matches!(it, Statement::Store { .. } | Statement::Call { .. }));
    if exits == 0 || changes_nothing {
        return Rounds::Endless;
    }
    match reader.count(before, the_loop, &all) {
        Some(rounds) if rounds.is_infinite() && exits == 1 => Rounds::Endless,
        Some(rounds) if exits == 1 => Rounds::Exactly(rounds as u64),
        Some(rounds) => Rounds::AtMost(rounds as u64),
        None => Rounds::Unknown,
    }
}

struct Reader<'a> {
    module: &'a Module,
    function: &'a Function,
}

impl Reader<'_> {
    /// How many ways out of the loop a block has. `breaks` is whether a `break` in it leaves that loop.
    fn exits(&self, block: &Block, breaks: bool) -> usize {
        let count = |statement: &Statement| match statement {
            Statement::Break => usize::from(breaks),
            Statement::Return { .. } | Statement::Kill => 1,
            Statement::If {
                condition,
                accept,
                reject,
            } if let Some(truth) = self.constant(*condition) => {
                self.exits(if truth == 0.0 { reject } else { accept }, breaks)
            }
            _ => {
                let breaks = breaks
                    && !matches!(statement, Statement::Loop { .. } | Statement::Switch { .. });
                blocks(statement)
                    .map(|block| self.exits(block, breaks))
                    .sum()
            }
        };
        block.iter().map(count).sum()
    }

    /// As [`constant`](Self::constant), or else the only value that a local variable is ever given.
    fn bound(&self, expression: Handle<Expression>) -> Option<f64> {
        self.constant(expression).or_else(|| {
            let variable = self.variable(expression)?;
            let is_it = |pointer: &Handle<Expression>| self.pointed_at(*pointer) == Some(variable);
            let stored = self
                .function
                .body
                .iter()
                .flat_map(within)
                .filter_map(|statement| match statement {
                    Statement::Store { pointer, value } if is_it(pointer) => {
                        Some(self.constant(*value))
                    }
                    Statement::Call { arguments, .. } if arguments.iter().any(is_it) => Some(None),
                    _ => None,
                });
            let first = self.function.local_variables[variable]
                .init
                .map(|value| self.constant(value));
            stored.chain(first).reduce(|a, b| a.filter(|_| a == b))?
        })
    }

    fn constant(&self, expression: Handle<Expression>) -> Option<f64> {
        match self.function.expressions[expression] {
            Expression::Literal(literal) => value(literal),
            Expression::Constant(constant) => {
                match self.module.global_expressions[self.module.constants[constant].init] {
                    Expression::Literal(literal) => value(literal),
                    _ => None,
                }
            }
            Expression::Unary {
                op: UnaryOperator::LogicalNot,
                expr,
            } => Some(1.0 - self.constant(expr)?),
            _ => None,
        }
    }

    /// The local variable that an expression reads.
    fn variable(&self, expression: Handle<Expression>) -> Option<Handle<naga::LocalVariable>> {
        match self.function.expressions[expression] {
            Expression::Load { pointer } => self.pointed_at(pointer),
            Expression::As { expr, .. } => self.variable(expr),
            _ => None,
        }
    }

    fn pointed_at(&self, pointer: Handle<Expression>) -> Option<Handle<naga::LocalVariable>> {
        match self.function.expressions[pointer] {
            Expression::LocalVariable(variable) => Some(variable),
            _ => None,
        }
    }

    /// The rounds of `for (i = A; i < B; i += C)` and its kin. A wrong answer is safe, as fuel is the real bound.
    fn count(&self, before: &[Statement], the_loop: &Statement, all: &[&Statement]) -> Option<f64> {
        use BinaryOperator::{Add, Greater, GreaterEqual, Less, LessEqual, Subtract};
        let expressions = &self.function.expressions;
        let Statement::Loop {
            body, continuing, ..
        } = the_loop
        else {
            return None;
        };
        let Statement::If {
            condition, accept, ..
        } = body.iter().find(|it| !matches!(it, Statement::Emit(_)))?
        else {
            return None;
        };
        let Expression::Unary {
            op: UnaryOperator::LogicalNot,
            expr,
        } = expressions[*condition]
        else {
            return None;
        };
        let (
            Expression::Binary {
                op: test,
                left,
                right,
            },
            [Statement::Break],
        ) = (&expressions[expr], &accept[..])
        else {
            return None;
        };
        let counter = self.variable(*left)?;
        let end = self.bound(*right)?;
        let stored = |statement: &Statement| match *statement {
            Statement::Store { pointer, value } if self.pointed_at(pointer) == Some(counter) => {
                Some(value)
            }
            _ => None,
        };
        let may_change = |statement: &Statement| match statement {
            Statement::Call { arguments, .. } => arguments
                .iter()
                .any(|&it| self.pointed_at(it) == Some(counter)),
            _ => stored(statement).is_some(),
        };
        if all.iter().filter(|statement| may_change(statement)).count() != 1 {
            return None;
        }
        let step = match expressions[continuing.iter().find_map(stored)?] {
            Expression::Binary {
                op: Add,
                left,
                right,
            } if self.variable(left) == Some(counter) => self.constant(right)?,
            Expression::Binary {
                op: Subtract,
                left,
                right,
            } if self.variable(left) == Some(counter) => -self.constant(right)?,
            _ => return None,
        };
        let start = match before
            .iter()
            .flat_map(within)
            .rfind(|statement| may_change(statement))
        {
            Some(statement) => stored(
                before
                    .last()
                    .filter(|last| std::ptr::eq(*last, statement))?,
            )?,
            None => self.function.local_variables[counter].init?,
        };
        let (distance, step) = match test {
            Less | LessEqual => (end - self.constant(start)?, step),
            Greater | GreaterEqual => (self.constant(start)? - end, -step),
            _ => return None,
        };
        // One more covers `<=`, and a float that falls just short.
        Some(match distance {
            ..0.0 => 0.0,
            _ if step <= 0.0 => f64::INFINITY,
            _ => (distance / step).ceil() + 1.0,
        })
    }
}

fn value(literal: Literal) -> Option<f64> {
    match literal {
        Literal::F32(number) => Some(number.into()),
        Literal::I32(number) => Some(number.into()),
        Literal::U32(number) => Some(number.into()),
        Literal::Bool(truth) => Some(f64::from(u8::from(truth))),
        _ => None,
    }
}
