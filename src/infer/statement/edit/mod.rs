//! Writes rules into an outline.

mod bounds;
pub mod fold;
mod lines;

use std::collections::BTreeSet;

use self::bounds::Bounds;
use super::formula::term::{Term, ValueId};
use super::rules::names::{Path, Table};
use super::rules::{Rule, Side};
use crate::infer::outline::{
    Bound, Class, Domain, Evidence, Expr, Item, Kind, Outline, Range, Root, Run, Step, Trait, Value,
};

struct Editor<'e> {
    outline: Outline,
    table: &'e Table,
    /// New lines, each with the place of the step that it goes before.
    added: Vec<(Path, Step)>,
}

/// Each rule comes with its evidence. There is no outline if one of them does not suit its value.
pub fn with_rules(outline: &Outline, table: &Table, rules: &[(&Rule, Evidence)]) -> Option<Outline> {
    let mut editor = Editor { outline: outline.clone(), table, added: Vec::new() };
    let bounds = Bounds { table, rules };
    for id in 0..table.entries.len() {
        for side in [Side::High, Side::Low] {
            if let Some((limit, evidence)) = bounds.of(id, side) {
                editor.bound(id, side, &limit, evidence.clone())?;
            }
        }
        editor.settle_range(id);
    }
    // A change of domain comes before what is added to it.
    let (classes, others): (Vec<_>, Vec<_>) =
        rules.iter().partition(|(rule, _)| matches!(rule, Rule::Class(..)));
    for (rule, evidence) in classes.into_iter().chain(others) {
        editor.rule(rule, evidence.clone())?;
    }
    let Editor { mut outline, mut added, .. } = editor;
    // A `sum` line must follow its block directly.
    added.sort_by_key(|(place, line)| (place.clone(), !matches!(line.kind, Kind::Sum(_))));
    for (place, line) in added.into_iter().rev() {
        let (&at, parent) = place.split_last()?;
        let steps =
            if parent.is_empty() { &mut outline.steps } else { step(&mut outline, parent)?.inner_mut()? };
        steps.insert(steps.len().min(at), line);
    }
    Some(outline)
}

fn step<'o>(outline: &'o mut Outline, path: &[usize]) -> Option<&'o mut Step> {
    let (&first, rest) = path.split_first()?;
    rest.iter()
        .try_fold(outline.steps.get_mut(first)?, |step, &at| step.inner_mut().into_iter().flatten().nth(at))
}

impl Editor<'_> {
    fn value(&mut self, id: ValueId) -> &mut Value {
        self.outline.values_mut().swap_remove(id)
    }

    fn bound(&mut self, id: ValueId, side: Side, limit: &Term, evidence: Evidence) -> Option<()> {
        let bound = Bound { limit: self.expr(limit, id)?, evidence };
        // What the samples suggested to be a permutation is none if its values may be larger.
        let value = self.value(id);
        let is_larger = side == Side::High
            && bound.limit.constant().is_some()
            && value.extents.iter().all(|it| it.last.constant().is_none());
        if value.domain == Domain::Permutation && is_larger {
            let first = i128::from(!value.has(&Trait::FromZero));
            value.promises = vec![Trait::Distinct.because(Evidence::Always)];
            value.domain = Domain::Integer(Range::new(first, first));
        }
        // Any other domain with no range is within its limits already.
        // So is a string whose length the layout gives.
        let is_laid_out = |range: &Range| {
            range.high.evidence == Evidence::Plain
                && range.low == range.high
                && side == Side::Low
                && limit.is_constant()
        };
        if let Some(range) = self.value(id).domain.range_mut().filter(|range| !is_laid_out(range)) {
            *(if side == Side::Low { &mut range.low } else { &mut range.high }) = bound;
        }
        Some(())
    }

    /// Fits an end that was not stated to one that was.
    fn settle_range(&mut self, id: ValueId) {
        let value = self.value(id);
        let is_text = value.is_text();
        let Some(Range { low, high }) = value.domain.range_mut() else { return };
        if is_text
            && high.evidence.is_stated()
            && !low.evidence.is_stated()
            && low.evidence != Evidence::Plain
        {
            *low = Bound { limit: 1.into(), evidence: high.evidence.clone() };
        } else if low.evidence.is_stated() && high.evidence == Evidence::Always && is_text {
            low.limit = high.limit.clone();
        } else if !high.evidence.is_stated()
            && low.limit.constant() > high.limit.constant().or(Some(i128::MAX))
        {
            high.limit = low.limit.clone();
        }
    }

    fn rule(&mut self, rule: &Rule, evidence: Evidence) -> Option<()> {
        match rule {
            Rule::Text(_) | Rule::Implied(..) | Rule::Sometimes(..) | Rule::Bound(..) | Rule::Alias(..) => {}
            Rule::Among(id, ranges) => {
                let domain = self.among(*id, ranges, &evidence)?;
                self.set_domain(*id, domain, evidence);
            }
            Rule::Words(id, words) => {
                let words = words.iter().map(|word| Domain::Exactly(Expr::Text(word.clone())));
                self.set_domain(*id, Domain::Choice(words.collect()), evidence);
            }
            Rule::Class(id, characters) => {
                let value = self.value(*id);
                let is_unstated = |range: &Range| {
                    !range.high.evidence.is_stated() && range.high.limit.constant() == Some(1)
                };
                if value.domain.range().is_some_and(is_unstated) {
                    value.domain = Domain::character(Class(characters.clone()));
                }
                if !value.evidence.is_stated() {
                    (*value.domain.class_mut()?, value.evidence) = (Class(characters.clone()), evidence);
                }
                // The lengths in the samples are of no interest where the layout gives one.
                if value
                    .domain
                    .range()
                    .is_none_or(|it| it.high.evidence == Evidence::Plain && it.low == it.high)
                {
                    value.seen = None;
                }
            }
            Rule::Head(id, head) => self.head(*id, head.as_ref())?,
            Rule::PowerOfTwo(id) => {
                let Range { low, high } = self.value(*id).domain.range()?;
                let range = low.limit.constant()?..=high.limit.constant()?;
                let powers = (0..127).map(|exponent| 1 << exponent).filter(|power| range.contains(power));
                self.set_domain(
                    *id,
                    Domain::Choice(powers.map(|power| Domain::Exactly(Expr::Integer(power))).collect()),
                    evidence,
                );
            }
            Rule::Follows(id, earlier, steps) => self.follows(*id, *earlier, *steps)?,
            Rule::Decimals(id, fewest, most) => {
                let range = self.value(*id).domain.range()?.clone();
                self.set_domain(*id, Domain::Real(range, (*fewest, *most)), evidence);
            }
            Rule::Remainder(id, modulus, rest) => self.remainder(*id, *modulus, *rest, evidence)?,
            Rule::Permutation(id, from) => self.permutation(*id, *from, evidence)?,
            Rule::Each(id, times) => {
                let values = Domain::Integer(self.value(*id).domain.range()?.clone());
                self.set_domain(*id, Domain::Each(Box::new(values), (*times).into()), evidence);
            }
            Rule::PermutationOf(id, source) => {
                self.set_domain(*id, Domain::PermutationOf(self.table[*source].value.name.clone()), evidence);
            }
            Rule::Parents(id) => {
                // Parents that come before their children form a tree anyway.
                let value = self.value(*id);
                if let [extent] = &mut value.extents[..]
                    && extent.counter.is_none()
                {
                    self.set_domain(*id, Domain::Parents(Root::Omitted(1)), evidence);
                }
            }
            Rule::Trait(id, what) => {
                let value = self.value(*id);
                if !(value.domain == Domain::Permutation && *what == Trait::Distinct) {
                    value.promises.push(what.clone().because(evidence));
                }
            }
            Rule::Block(path, what) => {
                step(&mut self.outline, path)?.promises_mut()?.push(what.clone().because(evidence))
            }
            Rule::Require(condition) => self.require(condition, Item::RequireAll, evidence)?,
            Rule::RequireAny(condition) => self.require(condition, Item::RequireAny, evidence)?,
            Rule::Covers(id, last) => self.covers(*id, last, evidence)?,
            Rule::SameLength(id) => self.same_length(*id, evidence)?,
            Rule::Member(id, collection) => {
                self.set_domain(*id, Domain::Member(collection.clone()), evidence)
            }
            Rule::Before(path, item) => {
                self.add(path.clone(), Kind::Line(vec![item.clone()]).because(evidence))
            }
            Rule::After(path, item) => {
                self.add_after(path, Kind::Line(vec![item.clone()]).because(evidence))?
            }
            Rule::Item(path, after, item) => self.insert(path, *after, item.clone(), evidence)?,
            Rule::Total(block, condition) => {
                let total = Kind::Sum(self.expr(condition, condition.values().into_iter().max()?)?);
                self.add_after(block, total.because(evidence))?;
            }
        }
        Some(())
    }

    fn set_domain(&mut self, id: ValueId, domain: Domain, evidence: Evidence) {
        let value = self.value(id);
        (value.domain, value.evidence, value.seen) = (domain, evidence, None);
    }

    fn head(&mut self, id: ValueId, head: Option<&BTreeSet<char>>) -> Option<()> {
        let Domain::String(runs) = &mut self.value(id).domain else { return head.is_none().then_some(()) };
        if runs.len() == 1 {
            let Range { low, high } = runs[0].length.as_mut()?;
            (low.limit, high.limit) = (low.limit.clone().plus(-1), high.limit.clone().plus(-1));
            runs.insert(0, Run { class: runs[0].class.clone(), length: None });
        }
        match head {
            Some(head) => runs[0].class.0.clone_from(head),
            None => runs[0].class.0.retain(|digit| *digit != '0'),
        }
        Some(())
    }

    fn among(&mut self, id: ValueId, ranges: &[(Term, Term)], evidence: &Evidence) -> Option<Domain> {
        let mut merged: Vec<(Term, Term)> = Vec::new();
        for (low, high) in ranges {
            match merged.last_mut() {
                Some(last) if last.1.clone().plus(1) == low.clone().plus(0) => last.1 = high.clone(),
                _ => merged.push((low.clone(), high.clone())),
            }
        }
        let is_alone = merged.len() == 1;
        let domain = |(low, high): &(Term, Term)| {
            let range = Range::new(self.expr(low, id)?, self.expr(high, id)?).because(evidence.clone());
            Some(if low == high && low.is_constant() && !is_alone {
                Domain::Exactly(range.low.limit)
            } else {
                Domain::Integer(range)
            })
        };
        let mut domains = merged.iter().map(domain).collect::<Option<Vec<_>>>()?;
        if is_alone { domains.pop() } else { Some(Domain::Choice(domains)) }
    }

    fn remainder(&mut self, id: ValueId, modulus: i128, rest: i128, evidence: Evidence) -> Option<()> {
        let value = self.value(id);
        let what = match (modulus, rest) {
            (2, 0) => Trait::Even,
            (2, 1) => Trait::Odd,
            _ => {
                let low = &mut value.domain.range_mut()?.low.limit;
                *low = low.clone().plus(rest.checked_sub(low.constant()?)?.rem_euclid(modulus));
                Trait::Step(modulus)
            }
        };
        value.promises.push(what.because(evidence));
        Some(())
    }

    fn permutation(&mut self, id: ValueId, from: i128, evidence: Evidence) -> Option<()> {
        let entry = &self.table[id];
        if entry.is_array() {
            let value = self.value(id);
            value.promises.retain(|promise| promise.what != Trait::Distinct);
            value.promises.extend((from == 0).then(|| Trait::FromZero.because(evidence.clone())));
            self.set_domain(id, Domain::Permutation, evidence);
            return Some(());
        }
        let extent = entry.extent()?;
        let last = extent.last.clone().plus(from.checked_sub(extent.first.constant()?)?);
        self.set_domain(
            id,
            Domain::Integer(Range::new(from, last).because(evidence.clone())),
            evidence.clone(),
        );
        self.rule(
            &Rule::Block(entry.rows.clone()?.0, Trait::DistinctBy(vec![entry.value.name.clone()])),
            evidence,
        )
    }
}
