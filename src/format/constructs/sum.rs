//! `sum n <= 2e5`, `sum k == m` and `sum (k == 2) >= 1`: a limit on the total of a term
//! over the block before it.
//!
//! The line becomes a `Sum` around that block, and an `Addend` wherever the term gets a value.

use crate::format::ast::SumId;
use crate::format::generate::repetitions::Quota;
use crate::format::limits;
use crate::format::prelude::*;
use crate::format::read::Total;
use crate::format::syntax::lines;
use crate::format::syntax::terms::{Term, apply, rescale};
use crate::format::tree::AtomId;

#[derive(Clone, Debug)]
pub struct Sum {
    id: SumId,
    pub least: Option<Expr>,
    most: Expr,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Addend {
    pub id: SumId,
    pub term: Expr,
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
    let Some(sign) = find_comparison(parser) else {
        return Err(Diagnostic::new(line, "a `sum` line needs a limit")
            .hint("write `sum n <= 2e5`; a condition to count goes in brackets: `sum (k == 2) >= 1`"));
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
    let Some(op) = parser.comparison_sign() else {
        return Err(parser.expected("`<=`, `>=` or `==`"));
    };
    let start = parser.here();
    let (limit, span) = (parser.quantity()?, parser.since(start));
    let limit = limit.number(&span)?;
    if parser.comparison_sign().is_some() {
        return Err(Diagnostic::new(line, "a `sum` line has one limit")
            .hint("a condition to count goes in brackets: `sum (k == 2) >= 1`; two limits take two lines"));
    }
    let bound = |is_lower: bool, is_strict: bool| {
        let rounded = rescale(limit.clone(), decimals, is_lower != is_strict, &span)?;
        apply(if is_lower { Op::Add } else { Op::Sub }, rounded, Expr::Const(is_strict.into()), &span)
    };
    let least = matches!(op, Op::Greater | Op::AtLeast | Op::Equal).then(|| bound(true, op == Op::Greater));
    let most = matches!(op, Op::Less | Op::AtMost | Op::Equal).then(|| bound(false, op == Op::Less));
    let (least, most) = (least.transpose()?, most.transpose()?.unwrap_or(Expr::Const(i128::MAX)));
    parser.floors.extend(least.is_some().then_some((sum.id, line)));
    let (first_var, step) = (body[0].first_var, parser.line_step());
    Ok(Step { construct: Construct::Sum(Sum { id: sum.id, least, most, body }), first_var, ..step })
}

/// Where the first comparison outside brackets is, that is not a shift.
fn find_comparison(parser: &Parser) -> Option<usize> {
    let mut rest = parser.cursor.clone();
    loop {
        let signs = "<>=≤≥⩽⩾≦≧".chars().filter_map(|sign| lines::find(parser.source, &rest, sign));
        let sign = signs.min()?;
        if !["<<", ">>"].iter().any(|shift| parser.source[sign..].starts_with(shift)) {
            return Some(sign).filter(|_| !parser.source[..sign].ends_with('!'));
        }
        rest.start = sign + 2;
    }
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
                let declared = inner.binds();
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
            Term::Value(condition, Type::Condition) => Ok((condition, 0)),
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
                    changes: Vec::new(),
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

impl Sum {
    fn limits(&self, env: &Env) -> Result<Interval, EvalError> {
        let least = self.least.as_ref().map_or(Ok(i128::MIN), |least| least.eval(env))?;
        Ok(Interval::new(least, self.most.eval(env)?))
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
        let Self { id: sum, body, .. } = self;
        let Interval { lo: least, hi: limit } =
            self.limits(&reader.env).map_err(|error| reader.fail(error))?;
        let span = reader.span.clone();
        reader.totals[sum.0 - 1] = Total { limit, sum: 0, passed_at: None };
        reader.block(body)?;
        reader.span = span;
        let total = reader.totals[sum.0 - 1];
        if total.sum < least {
            return Err(reader.fail(format!("the sum comes to {}, but must reach {least}", total.sum)));
        }
        if total.sum <= limit {
            return Ok(());
        }
        let message = format!("the sum passes its limit of {limit} here, and comes to {}", total.sum);
        Err(reader.fail_at(total.passed_at.unwrap_or(reader.scanner.place()), message))
    }
}

impl Generate for Sum {
    fn generate<'f>(&'f self, generator: &mut Generator<'f>, _: &[Step]) -> generate::Result<()> {
        let (Self { id: sum, body, .. }, step) = (self, generator.step);
        let Interval { lo: floor, hi: limit } =
            self.limits(&generator.env).map_err(|error| generator.stuck(error))?;
        generator.quotas[sum.0] = Quota { spent: 0, ceiling: limit, share: limit, floor };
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
        // The limits are those from before the block, whose updates a walk does not keep.
        let mut inner = forecaster.walk(&self.body)?;
        let total = std::mem::replace(&mut inner.totals[self.id.0], Interval::ZERO);
        estimate.add(&inner, ONE);
        let least = self.least.as_ref().map_or(i128::MIN, |least| forecaster.range(least).lo);
        (total.lo <= forecaster.range(&self.most).hi && total.hi >= least).then_some(())
    }
}

impl Rewrite for Sum {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        if self.least.is_none() {
            return rewriter.steps(&self.body, rewriter.inside(nodes));
        }
        let limits = self.limits(&rewriter.env).ok()?;
        rewriter.tallies.insert(self.id.0, Tally::default());
        rewriter.steps(&self.body, rewriter.inside(nodes))?;
        let tally = rewriter.tallies.remove(&self.id.0)?;
        if !limits.contains(tally.total) {
            let (limit, op) = match &self.least {
                Some(least) if tally.total < limits.lo => (least, Op::AtLeast),
                _ => (&self.most, Op::AtMost),
            };
            let proposed = rewriter.repairs.len();
            rewriter.repair(&Expr::Binary(op, Box::new([Expr::Const(tally.total), limit.clone()])));
            if rewriter.repairs.len() == proposed {
                rewriter.make_up(limits.clamp(tally.total).saturating_sub(tally.total), tally);
            }
        }
        Some(())
    }
}

/// A sum with a lower limit while it is rewritten.
#[derive(Default)]
pub struct Tally {
    total: i128,
    /// The terms that are values which the edit left alone.
    values: Vec<(AtomId, i128)>,
    /// For each counted condition that is false, changes that would make it true.
    remedies: Vec<Vec<(AtomId, i128)>>,
}

impl Rewriter<'_> {
    /// Proposes changes that add `amount` to a sum, from its last term backwards.
    fn make_up(&mut self, mut amount: i128, tally: Tally) {
        for (id, value) in tally.values.into_iter().rev() {
            let moved = self.draft.tree.atom(id).range.clamp(value.saturating_add(amount));
            amount -= moved - value;
            self.repairs.extend((moved != value).then_some((id, moved)));
        }
        self.repairs.extend(tally.remedies.into_iter().rev().take(to_count(amount)).flatten());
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
    fn rewrite(&self, rewriter: &mut Rewriter, _: &[Node]) -> Option<()> {
        let Some(mut tally) = rewriter.tallies.remove(&self.id.0) else { return Some(()) };
        let value = self.term.eval(&rewriter.env).ok()?;
        tally.total = tally.total.checked_add(value)?;
        if let Expr::Var(var) = self.term
            && let Some(Node::Atom(id)) = rewriter.sources[var.0]
        {
            tally.values.extend(rewriter.is_untouched(id).then_some((id, value)));
        } else {
            let proposed = rewriter.repairs.len();
            rewriter.repair(&self.term);
            tally
                .remedies
                .extend(Some(rewriter.repairs.split_off(proposed)).filter(|remedy| !remedy.is_empty()));
        }
        rewriter.tallies.insert(self.id.0, tally);
        Some(())
    }
}
