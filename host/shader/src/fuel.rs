//! Makes every loop pay for each round from one tank, and end when that is empty.

use crate::cost::{self, Cost, Tally};
use naga::{
    AddressSpace, Arena, BinaryOperator, Block, Expression, GlobalVariable, Handle, Literal,
    Module, Range, Scalar, Span, Statement, Type, TypeInner,
};

const NOWHERE: Span = Span::UNDEFINED;

pub fn inject(module: &mut Module, cost: &Cost) {
    let integer = module.types.insert(
        Type {
            name: None,
            inner: TypeInner::Scalar(Scalar::I32),
        },
        NOWHERE,
    );
    let full = module.global_expressions.append(
        Expression::Literal(Literal::I32(cost.total as i32)),
        NOWHERE,
    );
    let tank = GlobalVariable {
        name: Some("jj_fuel".into()),
        space: AddressSpace::Private,
        binding: None,
        ty: integer,
        init: Some(full),
        memory_decorations: Default::default(),
    };
    let tank = module.global_variables.append(tank, NOWHERE);
    for (_, function) in module.functions.iter_mut() {
        Meter {
            tank,
            expressions: &mut function.expressions,
            functions: &cost.functions,
        }
        .block(&mut function.body);
    }
}

struct Meter<'a> {
    tank: Handle<GlobalVariable>,
    expressions: &'a mut Arena<Expression>,
    functions: &'a [Tally],
}

impl Meter<'_> {
    fn block(&mut self, block: &mut Block) {
        for statement in block.iter_mut() {
            let price = matches!(statement, Statement::Loop { .. })
                .then(|| cost::of_round(statement, self.functions));
            match statement {
                Statement::Block(inner) => self.block(inner),
                Statement::If { accept, reject, .. } => [accept, reject]
                    .into_iter()
                    .for_each(|inner| self.block(inner)),
                Statement::Switch { cases, .. } => {
                    cases.iter_mut().for_each(|case| self.block(&mut case.body))
                }
                Statement::Loop {
                    body, continuing, ..
                } => {
                    self.block(body);
                    self.block(continuing);
                    let mut metered = self.toll(price.unwrap_or(1));
                    metered.append(body);
                    *body = metered;
                }
                _ => {}
            }
        }
    }

    /// `if (fuel < 0) break; fuel -= price;`
    fn toll(&mut self, price: u64) -> Block {
        let mut add = |expression| self.expressions.append(expression, NOWHERE);
        let pointer = add(Expression::GlobalVariable(self.tank));
        let zero = add(Expression::Literal(Literal::I32(0)));
        let price = add(Expression::Literal(Literal::I32(
            price.min(cost::MAX_COST.into()) as i32,
        )));
        let left = add(Expression::Load { pointer });
        let condition = add(Expression::Binary {
            op: BinaryOperator::Less,
            left,
            right: zero,
        });
        let value = add(Expression::Binary {
            op: BinaryOperator::Subtract,
            left,
            right: price,
        });
        Block::from_vec(vec![
            Statement::Emit(Range::new_from_bounds(left, value)),
            Statement::If {
                condition,
                accept: Block::from_vec(vec![Statement::Break]),
                reject: Block::new(),
            },
            Statement::Store { pointer, value },
        ])
    }
}
