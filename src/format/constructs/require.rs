//! `require`: a condition on the values before it.

use crate::format::prelude::*;
use crate::format::tree::{AtomId, AtomKind};

#[derive(Clone, Debug)]
pub struct Require {
    pub condition: Expr,
    /// The variables in the condition, whose values an error message shows.
    uses: Vec<VarId>,
    depends_on_state: bool,
}

/// How far a value is moved in search of one that meets a condition which cannot be solved.
const NUDGE: i128 = 16;

fn parse(parser: &mut Parser, statement: &mut Statement) -> syntax::Result<Step> {
    let construct = parser.requirement()?;
    if let Construct::Require(require) = &construct {
        parser.note_regions(&require.condition, statement.earlier);
    }
    Ok(Step { construct, ..parser.line_step() })
}

/// The conditions that the `require` lines among `steps` demand, in order, with each `and` taken apart.
pub fn conditions(steps: &[Step]) -> Vec<&Expr> {
    fn add<'a>(condition: &'a Expr, parts: &mut Vec<&'a Expr>) {
        match condition {
            Expr::Binary(Op::And, sides) => sides.iter().for_each(|side| add(side, parts)),
            _ => parts.push(condition),
        }
    }
    let mut parts = Vec::new();
    for step in steps {
        if let Construct::Require(require) = &step.construct {
            add(&require.condition, &mut parts);
        }
    }
    parts
}

impl Require {
    pub fn new(condition: Expr, uses: Vec<VarId>) -> Self {
        Self { condition, uses, depends_on_state: false }
    }
}

impl Parser<'_> {
    /// Parses what follows `require`.
    pub fn requirement(&mut self) -> syntax::Result<Construct> {
        if let Some(word) = ["all", "any"].into_iter().find(|word| self.eat_quantifier(word)) {
            return self.member_rule(word == "all")?.map_or_else(|| self.quantifier(word == "all"), Ok);
        }
        let (condition, mut uses) = self.noting(Self::condition)?;
        uses.sort();
        uses.dedup();
        let is_state = |var: &VarId| self.vars[var.0].is_state() && !self.state.aliases.contains_key(var);
        Ok(Construct::Require(Require { condition, depends_on_state: uses.iter().any(is_state), uses }))
    }
}

/// Whether a condition is about divisors or bits, which no solving for a value can meet.
fn is_irregular(condition: &Expr) -> bool {
    matches!(condition, Expr::Binary(op, sides)
        if matches!(op, Op::Gcd | Op::Xor | Op::Popcount) || sides.iter().any(is_irregular))
}

impl Parse for Require {
    fn keywords() -> &'static [Keyword] {
        &[Keyword::Line("require", LineForm::NoColon, parse)]
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Unwritten
    }
}

impl Read for Require {
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        match self.condition.holds(&reader.env).map_err(|error| reader.fail(error))? {
            true => Ok(()),
            false => Err(reader.fail(format!("a requirement is not met{}", reader.env.describe(&self.uses)))),
        }
    }
}

impl Generate for Require {
    fn generate(&self, generator: &mut Generator, _: &[Step]) -> generate::Result<()> {
        match self.condition.holds(&generator.env).map_err(|error| generator.stuck(error))? {
            true => Ok(()),
            false => Err(generator.stuck("no values were found that meet this requirement")),
        }
    }
}

impl Forecast for Require {
    fn forecast(&self, forecaster: &mut Forecaster, _: &mut Estimate) -> Option<()> {
        forecaster.learn_bounds(&self.condition);
        (forecaster.range(&self.condition).hi > 0).then_some(())
    }
}

impl Rewrite for Require {
    fn rewrite(&self, rewriter: &mut Rewriter, _: &[Node]) -> Option<()> {
        if self.condition.holds(&rewriter.env) == Ok(true) {
            return Some(());
        }
        if self.depends_on_state && (rewriter.links.may_drop || rewriter.is_listing()) {
            return rewriter.orphan();
        }
        let proposed = rewriter.repairs.len();
        rewriter.repair(&self.condition);
        if rewriter.repairs.len() == proposed && (self.depends_on_state || is_irregular(&self.condition)) {
            let nudged = self.uses.iter().rev().find_map(|&var| rewriter.nudge(var, &self.condition));
            rewriter.repairs.extend(nudged);
        }
        if self.depends_on_state && rewriter.repairs.len() == proposed { rewriter.orphan() } else { Some(()) }
    }
}

impl Rewriter<'_> {
    /// Proposes changes that meet a broken condition, to values that the edit left alone.
    pub fn repair(&mut self, condition: &Expr) {
        let (Expr::Binary(op, sides), Ok(false)) = (condition, condition.holds(&self.env)) else { return };
        let margin = match op {
            Op::And => return sides.iter().for_each(|side| self.repair(side)),
            Op::Equal | Op::AtMost | Op::AtLeast => 0,
            Op::Less => 1,
            Op::Greater => -1,
            _ => return,
        };
        let Some(excess) = self.difference(sides).and_then(|excess| excess.checked_add(margin)) else {
            return;
        };
        let mut vars = Vec::new();
        condition.each_operand(&mut |operand| {
            if let Expr::Var(var) = operand {
                vars.push(*var);
            }
        });
        vars.retain(|var| self.format.vars[var.0].purpose == Purpose::Value);
        let repairs = (vars.into_iter().rev().find_map(|var| self.solve(var, sides, excess)))
            .or_else(|| self.distribute_over(&sides[0], excess.checked_neg()?))
            .or_else(|| self.distribute_over(&sides[1], excess));
        self.repairs.extend(repairs.into_iter().flatten());
    }

    /// A value near that of `var` which meets a condition. The later lines go on with it.
    fn nudge(&mut self, var: VarId, condition: &Expr) -> Option<(AtomId, i128)> {
        let Node::Atom(id) = self.sources[var.0]? else { return None };
        let (atom, value) = (self.draft.tree.atom(id), self.env.value(var));
        (atom.kind == AtomKind::Number && self.format.vars[var.0].purpose == Purpose::Value).then_some(())?;
        let near =
            (1..=NUDGE).flat_map(|distance| [value.saturating_sub(distance), value.saturating_add(distance)]);
        let found = near.filter(|&near| atom.range.contains(near)).find(|&near| {
            self.env.set(var, near);
            condition.holds(&self.env) == Ok(true)
        });
        self.env.set(var, found.unwrap_or(value));
        Some((id, found?))
    }

    fn difference(&self, [left, right]: &[Expr; 2]) -> Option<i128> {
        left.eval(&self.env).ok()?.checked_sub(right.eval(&self.env).ok()?)
    }

    pub fn is_untouched(&self, id: AtomId) -> bool {
        let atom = self.draft.tree.atom(id);
        atom.kind == AtomKind::Number && self.draft.value(id) == atom.value
    }

    /// The value of `var` that takes `excess` off the difference of the sides, if that is linear.
    fn solve(&mut self, var: VarId, sides: &[Expr; 2], excess: i128) -> Option<Vec<(AtomId, i128)>> {
        let Node::Atom(id) = self.sources[var.0]? else { return None };
        let (value, now) = (self.env.value(var), self.difference(sides)?);
        self.env.set(var, value.checked_add(1)?);
        let next = self.difference(sides);
        self.env.set(var, value);
        let solved = value.checked_sub(excess.checked_div(next?.checked_sub(now)?)?)?;
        let is_allowed = self.is_untouched(id) && self.draft.tree.atom(id).range.contains(solved);
        (is_allowed && solved != value).then(|| vec![(id, solved)])
    }

    /// Adds `amount` to a side that is the sum of an array, from its last element backwards.
    fn distribute_over(&self, side: &Expr, mut amount: i128) -> Option<Vec<(AtomId, i128)>> {
        let Expr::Measured(var, position) = side else { return None };
        (self.format.vars[var.0].measures[*position] == Measure::Sum).then_some(())?;
        let mut repairs = Vec::new();
        for node in self.children(self.sources[var.0]).iter().rev() {
            if let Node::Atom(id) = *node
                && amount != 0
                && self.is_untouched(id)
            {
                let atom = self.draft.tree.atom(id);
                let moved = atom.range.clamp(atom.value.saturating_add(amount));
                amount -= moved - atom.value;
                repairs.push((id, moved));
            }
        }
        (amount == 0).then_some(repairs)
    }
}
