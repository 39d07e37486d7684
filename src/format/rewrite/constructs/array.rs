//! Writes out the arrays of a draft, sorted and distinct where they must be.

use crate::format::ast::{Array, Kind, Scalar, Text};
use crate::format::expr::{Contents, Env};
use crate::format::mend::{Source, mend};
use crate::format::rewrite::distinct::make_distinct;
use crate::format::rewrite::rewriter::Rewriter;
use crate::format::rewrite::{scalar, text};
use crate::format::tree::Node;
use crate::format::values::Domain;
use crate::model::Interval;

pub fn rewrite(rewriter: &mut Rewriter, array: &Array, nodes: &[Node]) -> Option<()> {
    let nodes = rewriter.inside(nodes);
    let Some(rows) = &array.rows else {
        let contents = write_row(rewriter, array, nodes)?;
        rewriter.env.store(array.var, contents);
        return Some(());
    };
    let (first, count) = rewriter.extent(rows)?;
    let mut table = Contents::table(first);
    for position in 0..count {
        rows.visit(&mut rewriter.env, first, position);
        let row = write_row(rewriter, array, rewriter.children(nodes.get(position).copied()))?;
        table.first = row.first;
        table.push_row(&row.items);
        rewriter.layout.end_line();
    }
    rewriter.env.store(array.var, table);
    Some(())
}

fn write_row(rewriter: &mut Rewriter, array: &Array, nodes: &[Node]) -> Option<Contents> {
    let (first, count) = rewriter.extent(&array.extent)?;
    let scalar = match &array.kind {
        Kind::Scalar(scalar) => scalar,
        Kind::Text(text) => return write_strings(rewriter, array, text, (first, count), nodes),
    };
    let mut items = values(rewriter, array, scalar, (first, count), nodes)?;
    if !array.rules.is_empty() && array.rows.is_none() && !rewriter.is_listing() {
        items = mended(rewriter, array, scalar, Contents::list(items, first))?;
    }
    items.iter().for_each(|&item| rewriter.layout.scalar(item, scalar.notation));
    Some(Contents::list(items, first))
}

pub fn values(
    rewriter: &mut Rewriter,
    array: &Array,
    scalar: &Scalar,
    (first, count): (i128, usize),
    nodes: &[Node],
) -> Option<Vec<i128>> {
    let (mut items, mut domain) = (Vec::with_capacity(count), Domain::default());
    let mut open: Option<Domain> = None;
    for position in 0..count {
        array.visit(&mut rewriter.env, first, &items);
        if position == 0 || array.varies {
            domain = scalar.domain(&rewriter.env).ok()?;
        }
        // A listing would otherwise go through every order of the same values, and every repeat.
        if let Some(&last) = items.last().filter(|_| rewriter.is_listing() && !array.varies) {
            let from = if array.sorted { last } else { i128::MIN };
            let left = open.as_ref().unwrap_or(&domain).within(Interval::new(from, i128::MAX));
            open = Some(if array.distinct { left.without(Interval::point(last)) } else { left });
        }
        let wanted = scalar::wanted(
            rewriter,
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

fn write_strings(
    rewriter: &mut Rewriter,
    array: &Array,
    text: &Text,
    (first, count): (i128, usize),
    nodes: &[Node],
) -> Option<Contents> {
    let strings = (0..count).map(|position| {
        array.extent.visit(&mut rewriter.env, first, position);
        text::nearest(rewriter, array.var, text, nodes.get(position).copied())
    });
    let mut strings: Vec<_> = strings.collect::<Option<_>>()?;
    if array.sorted {
        array.sort(&mut strings);
    }
    Some(rewriter.layout.strings(&strings, first))
}

struct Drafted<'a, 'f> {
    env: &'a mut Env<'f>,
    scalar: &'a Scalar,
}

impl<'f> Source<'f> for Drafted<'_, 'f> {
    fn env(&mut self) -> &mut Env<'f> {
        self.env
    }

    fn domain(&mut self, _: usize) -> Option<Domain> {
        self.scalar.domain(self.env).ok()
    }

    fn value(&mut self, domain: &Domain, current: i128) -> i128 {
        domain.nearest(current).unwrap_or(current)
    }

    fn place(&mut self, count: usize, attempt: usize) -> usize {
        attempt % count
    }
}

fn mended(
    rewriter: &mut Rewriter,
    array: &Array,
    scalar: &Scalar,
    mut contents: Contents,
) -> Option<Vec<i128>> {
    mend(array, &mut Drafted { env: &mut rewriter.env, scalar }, &mut contents, false).0?;
    Some(contents.items)
}
