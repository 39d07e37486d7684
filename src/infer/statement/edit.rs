//! Writes rules into an outline.

use std::collections::BTreeSet;

use super::bounds::Bounds;
use super::names::{self, Path, Table};
use super::rule::{Rule, Side};
use super::term::{Function, Term, ValueId};
use crate::infer::outline::{
    Bound, Class, Count, Domain, Evidence, Expr, Item, Kind, Op, Outline, Range, Root, Run, Step, Trait,
    Value,
};

struct Editor<'e> {
    outline: Outline,
    table: &'e Table,
    /// New lines, each with the place of the step that it goes before.
    added: Vec<(Path, Step)>,
}

/// Each rule comes with its sentence. There is no outline if one of them does not suit its value.
pub fn with_rules(outline: &Outline, table: &Table, rules: &[(&Rule, &str)]) -> Option<Outline> {
    let mut editor = Editor { outline: outline.clone(), table, added: Vec::new() };
    let bounds = Bounds { rules };
    for id in 0..table.entries.len() {
        for side in [Side::Low, Side::High] {
            if let Some((limit, sentence)) = bounds.of(id, side) {
                editor.bound(id, side, &limit, sentence)?;
            }
        }
        editor.settle_range(id);
    }
    // A change of domain comes before what is added to it.
    let (classes, others): (Vec<_>, Vec<_>) =
        rules.iter().partition(|(rule, _)| matches!(rule, Rule::Class(..)));
    for (rule, sentence) in classes.into_iter().chain(others) {
        editor.rule(rule, Evidence::Phrase(str::to_string(sentence)))?;
    }
    let Editor { mut outline, mut added, .. } = editor;
    // A `sum` line must follow its block directly.
    added.sort_by_key(|(place, line)| (place.clone(), !matches!(line.kind, Kind::Sum(_))));
    for (place, line) in added.into_iter().rev() {
        let (&at, parent) = place.split_last()?;
        let steps = if parent.is_empty() {
            &mut outline.steps
        } else {
            step(&mut outline, parent)?.blocks_mut().pop()?
        };
        steps.insert(steps.len().min(at), line);
    }
    Some(outline)
}

fn step<'o>(outline: &'o mut Outline, path: &[usize]) -> Option<&'o mut Step> {
    let (&first, rest) = path.split_first()?;
    rest.iter()
        .try_fold(outline.steps.get_mut(first)?, |step, &at| step.blocks_mut().into_iter().flatten().nth(at))
}

impl Editor<'_> {
    fn value(&mut self, id: ValueId) -> &mut Value {
        self.outline.values_mut().swap_remove(id)
    }

    fn bound(&mut self, id: ValueId, side: Side, limit: &Term, sentence: &str) -> Option<()> {
        let bound = Bound { limit: self.expr(limit, id)?, evidence: Evidence::Phrase(sentence.into()) };
        // A domain with no range, such as a permutation, is within its limits already.
        if let Some(range) = self.value(id).domain.range_mut() {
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
            Rule::Text(_) | Rule::Bound(..) | Rule::Alias(..) => {}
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
            Rule::HasKind(tag) => self.count_kind(tag, evidence)?,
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

    /// Keeps the earlier value of the last row in a running value, as the lower bound of this one.
    fn follows(&mut self, id: ValueId, earlier: ValueId, steps: i128) -> Option<()> {
        let (entry, earlier) = (&self.table[id], &self.table[earlier].value.name);
        let name = format!("last_{earlier}");
        let low = &mut self.value(id).domain.range_mut()?.low.limit;
        let start = std::mem::replace(low, Expr::name(&name).plus(steps)).plus(-steps);
        self.added.push((
            entry.rows.clone()?.0,
            Kind::Line(vec![Item::Running { name: name.clone(), start }]).into(),
        ));
        step(&mut self.outline, &entry.path)?.items_mut()?.push(Item::Assign {
            name,
            op: None,
            value: Expr::name(earlier),
        });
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

    /// Adds the condition to the line of its latest value. `indexed` makes the item if it speaks of each element.
    fn require(&mut self, condition: &Term, indexed: fn(Expr) -> Item, evidence: Evidence) -> Option<()> {
        let latest = condition.values().into_iter().max()?;
        let array = self
            .walked_arrays(condition)
            .into_iter()
            .max()
            .filter(|_| self.table[latest].is_array() || self.table[latest].rows.is_none());
        let expr = self.expr(condition, array.unwrap_or(latest))?;
        let item = if array.is_some() { indexed(expr) } else { Item::Require(expr) };
        let is_cell = |part: &&Term| matches!(part, Term::Element(id, at) if *id == latest && matches!(**at, Term::Call(Function::Tuple, _)));
        if condition.all().iter().any(is_cell) {
            return self
                .add_after(&self.table[latest].rows.as_ref()?.0, Kind::Line(vec![item]).because(evidence));
        }
        let line = step(&mut self.outline, &self.table[latest].path)?;
        if !line.items().contains(&item) {
            line.items_mut()?.push(item);
            line.evidence = match (&line.evidence, evidence) {
                (Evidence::Phrase(old), Evidence::Phrase(new)) if !old.contains(&new) => {
                    Evidence::Phrase(format!("{old}; {new}"))
                }
                (old @ Evidence::Phrase(_), _) => old.clone(),
                (_, new) => new,
            };
        }
        Some(())
    }

    /// Counts the queries with this tag, and requires one after their block.
    fn count_kind(&mut self, tag: &str, evidence: Evidence) -> Option<()> {
        let query = self.table.entries.iter().find(|entry| entry.tag.is_some())?;
        let block = query.rows.clone()?.0;
        let kinds = step(&mut self.outline, &query.path[..query.path.len() - 1])?.blocks_mut().pop()?;
        let kind = kinds.iter_mut().find(|kind| kind.items().first() == Some(&Item::Literal(tag.into())))?;
        let name = format!("of_type_{}", tag.replace(|sign: char| !sign.is_ascii_alphanumeric(), "_"));
        kind.items_mut()?.push(Item::Assign { name: name.clone(), op: Some(Op::Plus), value: 1.into() });
        let start = Kind::Line(vec![Item::Running { name: name.clone(), start: 0.into() }]);
        self.added.push((block.clone(), start.into()));
        self.add_after(&block, Step::require(Expr::name(name).op(Op::AtLeast, 1), evidence))
    }

    fn add_after(&mut self, block: &[usize], line: Step) -> Option<()> {
        let (at, parent) = block.split_last()?;
        let place = [parent, &[at + 1]].concat();
        if !self.added.iter().any(|(path, old)| *path == place && old.kind == line.kind) {
            self.added.push((place, line));
        }
        Some(())
    }

    /// The arrays whose elements the term takes one at a time.
    fn walked_arrays(&self, term: &Term) -> Vec<ValueId> {
        match term {
            _ if self.whole_array(term).is_some() => Vec::new(),
            Term::Value(id) if self.table[*id].is_array() => vec![*id],
            Term::Element(id, index) if index.all().contains(&&Term::Counter) => vec![*id],
            _ => term.parts().into_iter().flat_map(|part| self.walked_arrays(part)).collect(),
        }
    }

    /// The array that a function such as `sum` takes as a whole.
    fn whole_array(&self, term: &Term) -> Option<ValueId> {
        let Term::Call(
            function @ (Function::Sum | Function::Min | Function::Max | Function::Gcd | Function::Len),
            arguments,
        ) = term
        else {
            return None;
        };
        let [Term::Value(id)] = arguments[..] else { return None };
        (self.table[id].is_array() && !(*function == Function::Len && self.table[id].is_text())).then_some(id)
    }

    /// The term as it is written at this value, which gets a counter if the term needs one.
    fn expr(&mut self, term: &Term, at: ValueId) -> Option<Expr> {
        let needs_counter = !self.walked_arrays(term).is_empty() || term.all().contains(&&Term::Counter);
        let counter = if needs_counter { Some(Expr::name(self.counter(at)?)) } else { None };
        let name = |id: ValueId| Expr::name(&self.table[id].value.name);
        let index = |term: &Term| match term {
            Term::Counter => counter.clone(),
            Term::Value(id) => Some(name(*id)),
            _ => None,
        };
        term.expr(&|part| match part {
            _ if self.whole_array(part).is_some() => part.expr(&index),
            Term::Value(id) if self.table[*id].is_array() => Some(name(*id).at(counter.clone()?)),
            Term::Element(id, cell) if let Term::Call(Function::Tuple, parts) = &**cell => {
                parts.iter().try_fold(name(*id), |table, at| Some(table.at(at.expr(&index)?)))
            }
            Term::Element(id, at) => Some(name(*id).at(at.expr(&index)?)),
            _ => index(part),
        })
    }

    fn counter(&mut self, id: ValueId) -> Option<String> {
        let (table, entry) = (self.table, &self.table[id]);
        let wishes = if entry.is_array() && entry.rows.is_some() { ["j", "k"] } else { ["i", "k"] };
        let fresh = names::unused(&wishes, |name| table.entries.iter().any(|it| it.value.name == name));
        let extent = if entry.is_array() {
            self.value(id).extents.last_mut()?
        } else {
            let Kind::Block(block) = &mut step(&mut self.outline, &entry.rows.as_ref()?.0)?.kind else {
                return None;
            };
            let Count::Given(extent) = &mut block.count else { return None };
            extent
        };
        Some(extent.counter.get_or_insert(fresh).clone())
    }
}
