//! Writes out the arrays of a draft, sorted and distinct where they must be.

use rustc_hash::FxHashSet;

use super::Array;
use crate::format::kinds::text::Text;
use crate::format::prelude::*;

impl Rewrite for Array {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        let nodes = rewriter.inside(nodes);
        let Some(rows) = &self.rows else {
            let contents = rewriter.row(self, nodes)?;
            rewriter.env.store(self.var, contents);
            return Some(());
        };
        let (first, count) = rewriter.extent(rows)?;
        let mut table = Contents::table(first);
        for position in 0..count {
            rows.visit(&mut rewriter.env, first, position);
            let row = rewriter.row(self, rewriter.children(nodes.get(position).copied()))?;
            table.first = row.first;
            table.push_row(&row.items);
            rewriter.layout.end_line();
        }
        rewriter.env.store(self.var, table);
        Some(())
    }
}

impl Rewriter<'_> {
    fn row(&mut self, array: &Array, nodes: &[Node]) -> Option<Contents> {
        let (first, count) = self.extent(&array.extent)?;
        let scalar = match &array.kind {
            Kind::Scalar(scalar) => scalar,
            Kind::Text(text) => return self.strings(array, text, (first, count), nodes),
        };
        let mut items = self.values(array, scalar, (first, count), nodes)?;
        if !array.rules.is_empty() && array.rows.is_none() && !self.is_listing() {
            items = self.mended(array, scalar, Contents::list(items, first))?;
        }
        items.iter().for_each(|&item| self.layout.scalar(item, scalar.notation));
        Some(Contents::list(items, first))
    }

    pub(super) fn values(
        &mut self,
        array: &Array,
        scalar: &Scalar,
        (first, count): (i128, usize),
        nodes: &[Node],
    ) -> Option<Vec<i128>> {
        let (mut items, mut domain) = (Vec::with_capacity(count), Domain::default());
        let mut open: Option<Domain> = None;
        for position in 0..count {
            array.visit(&mut self.env, first, &items);
            if position == 0 || array.varies {
                domain = scalar.domain(&self.env).ok()?;
            }
            // A listing would otherwise go through every order of the same values, and every repeat.
            if let Some(&last) = items.last().filter(|_| self.is_listing() && !array.varies) {
                let from = if array.sorted { last } else { i128::MIN };
                let left = open.as_ref().unwrap_or(&domain).within(Interval::new(from, i128::MAX));
                open = Some(if array.distinct { left.without(Interval::point(last)) } else { left });
            }
            let wanted = self.wanted(
                array.var,
                scalar,
                open.as_ref().unwrap_or(&domain),
                nodes.get(position).copied(),
            );
            items.push(if array.distinct && !array.varies { wanted } else { domain.nearest(wanted)? });
        }
        if array.distinct && !array.varies {
            make_distinct(&mut items, &domain)?;
        }
        if array.sorted {
            array.sort(&mut items);
        }
        Some(items)
    }

    fn strings(
        &mut self,
        array: &Array,
        text: &Text,
        (first, count): (i128, usize),
        nodes: &[Node],
    ) -> Option<Contents> {
        let strings = (0..count).map(|position| {
            array.extent.visit(&mut self.env, first, position);
            self.string(array.var, text, nodes.get(position).copied())
        });
        let mut strings: Vec<_> = strings.collect::<Option<_>>()?;
        if array.sorted {
            array.sort(&mut strings);
        }
        Some(self.layout.strings(&strings, first))
    }
}

/// A permutation keeps the order of its items. Otherwise a repeat becomes the simplest value left.
pub fn make_distinct(items: &mut [i128], domain: &Domain) -> Option<()> {
    let count = domain.count();
    if count <= items.len() as i128 {
        let mut order: Vec<usize> = (0..items.len()).collect();
        order.sort_by_key(|&at| items[at]);
        (0..).zip(order).for_each(|(rank, at)| items[at] = domain.at(rank));
        return Some(());
    }
    let mut taken = FxHashSet::default();
    let mut repeats = Vec::new();
    for item in items {
        *item = domain.nearest(*item)?;
        if !taken.insert(*item) {
            repeats.push(item);
        }
    }
    let simplest = domain.position(domain.nearest(0)?);
    let positions = (0..count).flat_map(|distance| [simplest.saturating_add(distance), simplest - distance]);
    let mut free = positions.map(|position| domain.at(position)).filter(|&value| taken.insert(value));
    repeats.into_iter().try_for_each(|item| free.next().map(|value| *item = value))
}
