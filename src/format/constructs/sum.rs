//! `sum n <= 2e5`: a limit on the total of a term over the block before it.
//!
//! The line becomes a `Sum` around that block, and an `Addend` wherever the term gets a value.

use crate::format::ast::SumId;
use crate::format::generate::repetitions::Quota;
use crate::format::limits;
use crate::format::prelude::*;
use crate::format::read::Total;
use crate::format::syntax::lines;
use crate::format::syntax::terms::{Term, apply, rescale};

#[derive(Clone, Debug)]
pub struct Sum {
    id: SumId,
    limit: Expr,
    body: Block,
}

#[derive(Clone, Debug)]
pub struct Addend {
    id: SumId,
    term: Expr,
}

/// The term of a `sum` line, while it is tried at each place in the block.
struct PendingTerm {
    id: SumId,
    term: Span,
    /// The decimals of the term, once it has been found anywhere.
    decimals: Option<u32>,
    /// Why the term made no sense in the last place that was tried.
    error: Option<Diagnostic>,
}

fn parse(parser: &mut Parser, statement: &mut Statement) -> syntax::Result<Step> {
    let line = parser.line.clone();
    let is_block = |steps: &mut Block| matches!(steps[0].shape(), Shape::Block | Shape::Loop { .. });
    let Some(mut body) = statement.earlier.pop_if(is_block) else {
        return Err(Diagnostic::new(
            line,
            "a `sum` line must follow a block, at the indentation of its first line",
        )
        .hint("to limit the total of an array, write `require sum(a) <= 100`"));
    };
    let Some(sign) = ['<', '≤'].into_iter().find_map(|sign| lines::find(parser.source, &parser.cursor, sign))
    else {
        return Err(Diagnostic::new(line, "a `sum` line needs an upper limit").hint("write `sum n <= 2e5`"));
    };
    parser.sums += 1;
    parser.at_most(parser.sums, limits::SUMS, "`sum` lines")?;
    let mut sum =
        PendingTerm { id: SumId(parser.sums), term: parser.cursor.start..sign, decimals: None, error: None };
    parser.insert_addends(&mut body[0], &mut sum);
    let Some(decimals) = sum.decimals else {
        let unrelated = || Diagnostic::new(line.clone(), "this sum uses no name that the block declares");
        return Err(sum.error.unwrap_or_else(unrelated));
    };
    parser.cursor.start = sign;
    let is_strict = parser.comparison_sign() == Some(Op::Less);
    let start = parser.here();
    let (limit, span) = (parser.quantity()?, parser.since(start));
    let limit = rescale(limit.number(&span)?, decimals, is_strict, &span)?;
    let limit = apply(Op::Sub, limit, Expr::Const(is_strict.into()), &span)?;
    let (first_var, step) = (body[0].first_var, parser.line_step());
    Ok(Step { construct: Construct::Sum(Sum { id: sum.id, limit, body }), first_var, ..step })
}

impl Parser<'_> {
    fn insert_addends(&mut self, step: &mut Step, sum: &mut PendingTerm) {
        let given = if let Shape::Loop { given, .. } = step.shape() { given.to_vec() } else { Vec::new() };
        for body in step.construct.operations_mut().bodies() {
            let visible = self.scope.len();
            self.scope.extend(&given);
            let mut steps: Block = self.addend(&given, sum).into_iter().collect();
            for mut inner in std::mem::take(body) {
                self.insert_addends(&mut inner, sum);
                let declared = inner.declares();
                steps.push(inner);
                self.scope.extend(declared);
                steps.extend(self.addend(declared.as_slice(), sum));
            }
            *body = steps;
            self.scope.truncate(visible);
        }
    }

    /// The step to insert once `fresh` have values, if they complete the term.
    fn addend(&mut self, fresh: &[VarId], sum: &mut PendingTerm) -> Option<Step> {
        let newest = *fresh.last()?;
        let term = self.within(sum.term.clone(), |parser| match parser.quantity()? {
            Term::Many(..) => {
                Err(Diagnostic::new(lines::trim(parser.source, sum.term.clone()), "expected a number")
                    .hint("write `sum len(s) <= ...` for lengths, or `sum sum(a) <= ...` for elements"))
            }
            term => term.number(&sum.term),
        });
        let uses = std::mem::take(&mut self.uses);
        let is_complete = uses.iter().max().is_some_and(|last| fresh.contains(last));
        match term {
            Ok(term) if is_complete => {
                let decimals = *sum.decimals.get_or_insert(term.1);
                let construct = Construct::Addend(Addend {
                    id: sum.id,
                    term: rescale(term, decimals, true, &sum.term).ok()?,
                });
                Some(Step {
                    construct,
                    span: self.line.clone(),
                    joined: false,
                    first_var: VarId(newest.0 + 1),
                    uses,
                })
            }
            Err(error) if is_complete || sum.error.is_none() => {
                sum.error = Some(error);
                None
            }
            _ => None,
        }
    }
}

impl Parse for Sum {
    fn keywords() -> &'static [Keyword] {
        &[Keyword::Line("sum", LineForm::NoColon, parse)]
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Block
    }

    fn bodies(&mut self) -> Vec<&mut Block> {
        vec![&mut self.body]
    }
}

impl Read for Sum {
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        let Self { id: sum, limit, body } = self;
        let limit = limit.eval(&reader.env).map_err(|error| reader.fail(error))?;
        let span = reader.span.clone();
        reader.totals[sum.0 - 1] = Total { limit, sum: 0, passed_at: None };
        reader.block(body)?;
        reader.span = span;
        let total = reader.totals[sum.0 - 1];
        if total.sum <= limit {
            return Ok(());
        }
        let message = format!("the sum passes its limit of {limit} here, and comes to {}", total.sum);
        Err(reader.fail_at(total.passed_at.unwrap_or(reader.scanner.place()), message))
    }
}

impl Generate for Sum {
    fn generate<'f>(&'f self, generator: &mut Generator<'f>, _: &[Step]) -> generate::Result<()> {
        let Self { id: sum, limit, body } = self;
        let (limit, step) =
            (limit.eval(&generator.env).map_err(|error| generator.stuck(error))?, generator.step);
        generator.quotas[sum.0] = Quota { spent: 0, ceiling: limit, share: limit };
        let outcome = generator.block(body);
        let spent = std::mem::replace(&mut generator.quotas[sum.0], Quota::UNLIMITED).spent;
        outcome?;
        generator.step = step;
        if spent > limit {
            Err(generator.stuck(format!("this sum cannot stay within {limit}")))
        } else {
            Ok(())
        }
    }
}

impl Forecast for Sum {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        let mut inner = forecaster.walk(&self.body)?;
        let total = std::mem::replace(&mut inner.totals[self.id.0], Interval::ZERO);
        estimate.add(&inner, ONE);
        (total.lo <= forecaster.range(&self.limit).hi).then_some(())
    }
}

impl Rewrite for Sum {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        rewriter.steps(&self.body, rewriter.inside(nodes))
    }
}

impl Parse for Addend {
    fn shape(&self) -> Shape<'_> {
        Shape::Unwritten
    }
}

impl Read for Addend {
    /// The sum is checked when its block ends, since a later term may be negative.
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        let Self { id: sum, term } = self;
        let added = term.eval(&reader.env).and_then(|term| Op::Add.apply(reader.totals[sum.0 - 1].sum, term));
        let added = added.map_err(|error| reader.fail(error))?;
        let at = reader.last_token();
        let total = &mut reader.totals[sum.0 - 1];
        total.sum = added;
        total.passed_at = total.passed_at.or((added > total.limit).then_some(at));
        Ok(())
    }
}

impl Generate for Addend {
    fn generate(&self, generator: &mut Generator, _: &[Step]) -> generate::Result<()> {
        let Self { id: sum, term } = self;
        let spent =
            term.eval(&generator.env).and_then(|term| Op::Add.apply(generator.quotas[sum.0].spent, term));
        generator.quotas[sum.0].spent = spent.map_err(|error| generator.stuck(error))?;
        match generator.quotas[sum.0].left(false) {
            0.. => Ok(()),
            _ => Err(generator.stuck("this sum cannot stay within its limit")),
        }
    }
}

impl Forecast for Addend {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        estimate.totals[self.id.0] = estimate.totals[self.id.0].plus(forecaster.range(&self.term));
        Some(())
    }
}

impl Rewrite for Addend {
    fn rewrite(&self, _: &mut Rewriter, _: &[Node]) -> Option<()> {
        Some(())
    }
}
