//! Writes conditions and running values into an outline, as items and lines of their own.

use super::{Editor, step};
use crate::infer::outline::{Count, Evidence, Expr, Item, Kind, Op, Step};
use crate::infer::statement::formula::term::{Function, Term, ValueId};
use crate::infer::statement::layout::skeleton::unused;

impl Editor<'_> {
    /// Adds the condition to the line of its latest value. `indexed` makes the item if it speaks of each element.
    pub(super) fn require(
        &mut self,
        condition: &Term,
        indexed: fn(Expr) -> Item,
        evidence: Evidence,
    ) -> Option<()> {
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
    pub(super) fn count_kind(&mut self, tag: &str, evidence: Evidence) -> Option<()> {
        let query = self.table.entries.iter().find(|entry| entry.tag.is_some())?;
        let block = query.rows.clone()?.0;
        let kinds = step(&mut self.outline, &query.path[..query.path.len() - 1])?.inner_mut()?;
        let kind = kinds.iter_mut().find(|kind| kind.items().first() == Some(&Item::Literal(tag.into())))?;
        let name = format!("of_type_{}", tag.replace(|sign: char| !sign.is_ascii_alphanumeric(), "_"));
        kind.items_mut()?.push(Item::Assign { name: name.clone(), op: Some(Op::Plus), value: 1.into() });
        let start = Kind::Line(vec![Item::Running { name: name.clone(), start: 0.into() }]);
        self.added.push((block.clone(), start.into()));
        self.add_after(&block, Step::require(Expr::name(name).op(Op::AtLeast, 1), evidence))
    }

    /// Keeps the earlier value of the last row in a running value, as the lower bound of this one.
    pub(super) fn follows(&mut self, id: ValueId, earlier: ValueId, steps: i128) -> Option<()> {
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

    pub(super) fn add_after(&mut self, block: &[usize], line: Step) -> Option<()> {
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
    pub(super) fn expr(&mut self, term: &Term, at: ValueId) -> Option<Expr> {
        let needs_counter = !self.walked_arrays(term).is_empty() || term.all().contains(&&Term::Counter);
        let counter = if needs_counter { Some(Expr::name(self.counter(at)?)) } else { None };
        // Without a counter, a format counts the elements of an array from 1.
        for part in term.all() {
            if let Term::Element(id, _) = *part
                && self.table[id].value.extents.last().is_some_and(|it| it.first.constant() != Some(1))
            {
                self.counter(id)?;
            }
        }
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
        let fresh = unused(&wishes, |name| table.entries.iter().any(|it| it.value.name == name));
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
