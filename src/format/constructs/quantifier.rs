//! `require all a[i] != i` and `require any a[i] == k`: a condition over the counter of an array.
//!
//! An index at which the condition reads outside an array, as `a[i-1]` does at the first, is passed over.

use smallvec::{SmallVec, smallvec};

use crate::format::Format;
use crate::format::ast::Role;
use crate::format::generate::ranges::combine;
use crate::format::limits;
use crate::format::prelude::*;
use crate::format::syntax::cursor::{is_name_part, leading_name};

/// A value for each counter.
pub type Indexes = SmallVec<[i128; 2]>;

#[derive(Clone, Debug)]
pub struct Quantifier {
    pub is_all: bool,
    /// Each counter, with the dimension of an array that it goes through.
    counters: Vec<(VarId, Extent)>,
    condition: Expr,
    pub uses: Vec<VarId>,
}

impl Parser<'_> {
    /// Passes `all` or `any`, unless it is the name of a value in the condition.
    pub fn eat_quantifier(&mut self, word: &str) -> bool {
        let after = self.rest().strip_prefix(word).unwrap_or_default().trim_start();
        let is_operator =
            ["in", "not", "and", "or"].contains(&leading_name(after)) && self.find(word).is_some();
        !is_operator && self.eat_kind_word(word)
    }

    pub fn quantifier(&mut self, is_all: bool) -> syntax::Result<Construct> {
        let (start, visible) = (self.here(), self.scope.len());
        let mut counters = Vec::new();
        for (counter, extent) in self.counters_in(self.rest()) {
            let name = self.vars[counter.0].name.clone();
            let own = self.declare(&name, Declared::new(Type::INTEGER, 0))?;
            (self.vars[own.0].role, self.vars[own.0].is_constant) = (Role::Named, true);
            counters.push((own, extent));
        }
        let Some(&(first, _)) = counters.first() else {
            return Err(Diagnostic::new(start..self.cursor.end, "this uses the counter of no array").hint(
                "give the array one, as in `a[i in 1..n]: 1..n`, and write `require all a[i] != i`; \
                 over a set, write `require all x != a for a b in s`",
            ));
        };
        let (condition, mut uses) = self.noting(Self::condition)?;
        self.scope.truncate(visible);
        uses.retain(|&var| var < first);
        uses.sort();
        uses.dedup();
        Ok(Construct::Quantifier(Quantifier { is_all, counters, condition, uses }))
    }

    /// The counters that a condition names. Of two arrays with the same counter, one that it names comes
    /// first, and then the later one.
    fn counters_in(&self, condition: &str) -> Vec<(VarId, Extent)> {
        let is_named =
            |var: VarId| condition.split(|c| !is_name_part(c)).any(|word| word == self.vars[var.0].name);
        let mut arrays: Vec<VarId> =
            self.scope.iter().rev().copied().filter(|var| self.state.extents.contains_key(var)).collect();
        arrays.sort_by_key(|&array| !is_named(array));
        let mut counters: Vec<(VarId, Extent)> = Vec::new();
        for (array, extent) in
            arrays.iter().flat_map(|array| self.state.extents[array].iter().map(move |it| (array, it)))
        {
            let Some(counter) = extent.counter.filter(|&counter| is_named(counter)) else { continue };
            let name = &self.vars[counter.0].name;
            let is_hidden = self.find(name).is_some_and(|other| other > *array || !is_named(*array));
            if !is_hidden && counters.iter().all(|(known, _)| self.vars[known.0].name != *name) {
                counters.push((counter, extent.clone()));
            }
        }
        counters.sort_by_key(|(counter, _)| *counter);
        counters
    }
}

/// Gives each array the rules that its elements decide, so that it can be made to meet them.
pub fn attach_to_arrays(steps: &mut [Step]) {
    for position in 0..steps.len() {
        let (earlier, step) = steps[..=position].split_at_mut(position);
        step[0].construct.operations_mut().bodies().into_iter().for_each(|body| attach_to_arrays(body));
        let Construct::Quantifier(rule) = &step[0].construct else { continue };
        for step in earlier.iter_mut().rev().take_while(|step| !is_update_of(step, &rule.uses)) {
            if let Construct::Array(array) = &mut step.construct
                && rule.uses.last() == Some(&array.var)
            {
                array.rules.push(rule.clone());
            }
        }
    }
}

fn is_update_of(step: &Step, vars: &[VarId]) -> bool {
    step.changes.iter().any(|var| vars.contains(var))
}

impl Quantifier {
    /// Every combination of the counters' values.
    pub fn instances(&self, env: &mut Env) -> Result<Vec<Indexes>, String> {
        let mut instances: Vec<Indexes> = vec![smallvec![]];
        for (_, extent) in &self.counters {
            let mut longer = Vec::new();
            for indexes in instances {
                self.visit(env, &indexes);
                let (first, count) = extent.resolve(env).map_err(|error| error.to_string())?;
                if longer.len().saturating_add(count) > limits::CASE_VALUES / 4 {
                    return Err("this condition has too many indexes to go through".into());
                }
                longer.extend(
                    (0..count as i128)
                        .map(|offset| indexes.iter().copied().chain([first + offset]).collect()),
                );
            }
            instances = longer;
        }
        Ok(instances)
    }

    fn visit(&self, env: &mut Env, indexes: &[i128]) {
        for ((counter, extent), &index) in self.counters.iter().zip(indexes) {
            env.set(*counter, index);
            // The length of a row may depend on the array's own counter of rows.
            extent.visit(env, index, 0);
        }
    }

    /// `None` where the condition reads outside an array.
    pub fn holds_at(&self, env: &mut Env, indexes: &[i128]) -> Result<Option<bool>, EvalError> {
        self.visit(env, indexes);
        match self.condition.holds(env) {
            Err(EvalError::NoElement(_)) => Ok(None),
            holds => holds.map(Some),
        }
    }

    /// Whether the condition may hold, with the element of an array at a position anywhere in a range.
    pub fn may_hold_at(&self, env: &mut Env, indexes: &[i128], unknown: (VarId, usize, Interval)) -> bool {
        self.visit(env, indexes);
        range(&self.condition, env, unknown).hi > 0
    }

    /// The last position of an array that the condition reads, unless it reads outside the array.
    pub fn last_read(&self, env: &mut Env, indexes: &[i128], array: VarId) -> Option<usize> {
        self.visit(env, indexes);
        let mut last = None;
        self.condition.each_operand(&mut |operand| last = last.max(last_position(operand, env, array)));
        last
    }

    /// Why the condition does not hold, if it does not, and the effort of finding that out.
    fn fault(&self, env: &mut Env, format: &Format) -> Result<(Option<String>, usize), String> {
        let instances = self.instances(env)?;
        for indexes in &instances {
            match self.holds_at(env, indexes).map_err(|error| error.to_string())? {
                Some(true) if !self.is_all => return Ok((None, instances.len())),
                Some(false) if self.is_all => {
                    let names = self.counters.iter().map(|(counter, _)| &format.vars[counter.0].name);
                    let at: Vec<_> =
                        names.zip(indexes).map(|(name, index)| format!("{name} = {index}")).collect();
                    return Ok((
                        Some(format!("a requirement is not met at {}", at.join(", "))),
                        instances.len(),
                    ));
                }
                _ => {}
            }
        }
        Ok(((!self.is_all).then(|| "a requirement is met at no index".into()), instances.len()))
    }
}

fn last_position(operand: &Expr, env: &Env, array: VarId) -> Option<usize> {
    match operand {
        Expr::Element(place, index) => {
            let own = (place.var == array).then(|| Some(env.element(place, index.eval(env).ok()?).ok()?.0));
            own.flatten().or_else(|| {
                let mut last = None;
                index.each_operand(&mut |inner| last = last.max(last_position(inner, env, array)));
                last
            })
        }
        Expr::Holds(_, member) => member
            .iter()
            .filter_map(|part| part.value())
            .filter_map(|part| last_position(part, env, array))
            .max(),
        _ => None,
    }
}

fn range(expr: &Expr, env: &Env, unknown @ (array, position, values): (VarId, usize, Interval)) -> Interval {
    match expr {
        Expr::Abs(inner) => range(inner, env, unknown).abs(),
        Expr::Binary(op, sides) => {
            combine(*op, range(&sides[0], env, unknown), range(&sides[1], env, unknown))
        }
        _ if last_position(expr, env, array) != Some(position) => {
            expr.eval(env).map_or(Interval::ANY, Interval::point)
        }
        Expr::Element(place, _) if place.var == array => values,
        Expr::Holds(..) => Interval::new(0, 1),
        _ => Interval::ANY,
    }
}

impl Parse for Quantifier {
    fn shape(&self) -> Shape<'_> {
        Shape::Unwritten
    }
}

impl Read for Quantifier {
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        let (fault, effort) =
            self.fault(&mut reader.env, reader.format).map_err(|error| reader.fail(error))?;
        reader.work += effort;
        fault.map_or(Ok(()), |fault| Err(reader.fail(fault + &reader.env.describe(&self.uses))))
    }
}

impl Generate for Quantifier {
    fn generate(&self, generator: &mut Generator, _: &[Step]) -> generate::Result<()> {
        let (fault, effort) =
            self.fault(&mut generator.env, generator.format).map_err(|error| generator.stuck(error))?;
        generator.drawing += effort;
        fault.map_or(Ok(()), |_| Err(generator.stuck("no values were found that meet this requirement")))
    }
}

impl Forecast for Quantifier {
    fn forecast(&self, forecaster: &mut Forecaster, _: &mut Estimate) -> Option<()> {
        let [(counter, extent)] = &self.counters[..] else { return Some(()) };
        let (first, last) = (forecaster.range(&extent.first), forecaster.range(&extent.last));
        let mut reads_unknown = false;
        self.condition.each_operand(&mut |operand| {
            reads_unknown |= matches!(operand, Expr::Element(place, _) if place.var >= forecaster.unknown);
        });
        let mut may_hold = |indexes: Interval| {
            *forecaster.work += 1;
            forecaster.assume(*counter, indexes);
            forecaster.range(&self.condition).hi > 0
        };
        match (first.as_point().zip(last.as_point()), self.is_all) {
            (Some((first, last)), true) if !reads_unknown => {
                (first..=last).take(KNOWN_INDEXES).all(|index| {
                    // An element that is missing may have any value, and so rules nothing out.
                    may_hold(Interval::point(index))
                })
            }
            (Some((first, last)), false)
                if !reads_unknown && last.saturating_sub(first) < KNOWN_INDEXES as i128 =>
            {
                (first..=last).any(|index| may_hold(Interval::point(index)))
            }
            (_, true) => true,
            (_, false) => Interval::new(first.lo, last.hi).nonempty().is_some_and(may_hold),
        }
        .then_some(())
    }
}

/// A forecast goes through at most so many indexes.
const KNOWN_INDEXES: usize = 1 << 20;

impl Rewrite for Quantifier {
    /// Its array has been mended already.
    fn rewrite(&self, _: &mut Rewriter, _: &[Node]) -> Option<()> {
        Some(())
    }
}
