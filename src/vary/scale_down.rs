//! Scaled-down copies of a slow input. They run faster than it does, so shrinking tries them first, the smallest first.

use super::validity::{candidate, written};
use crate::edit::{Candidate, removal};
use crate::format::Format;
use crate::format::tree::AtomKind;

/// A scaled-down copy, with its largest size or its largest value.
pub struct ScaledCopy {
    pub text: String,
    pub magnitude: u64,
}

/// The input cut to ever lower sizes, the smallest first.
pub fn with_lower_sizes(format: &Format, input: &str) -> Vec<ScaledCopy> {
    let (mut found, mut current) = (Vec::new(), candidate(format, input));
    let longest = |input: &Candidate| input.dimensions().iter().map(|it| it.positions).max().unwrap_or(0);
    let mut cap = current.as_ref().map_or(0, longest);
    while let Some(base) = current.as_ref().filter(|_| cap > 2) {
        // Small steps at small sizes, where the time may double with each element.
        cap = if cap > 64 { cap / 2 } else { cap * 4 / 5 };
        if let Some(cut) = cut_to(format, base, cap).filter(|cut| cut.values() < base.values()) {
            found.push(ScaledCopy { text: cut.reading.text.clone(), magnitude: longest(&cut) as u64 });
            current = Some(cut);
        }
    }
    found.reverse();
    found
}

/// The input with its numbers cut to ever fewer bits, the smallest first.
pub fn with_lower_values(format: &Format, input: &str) -> Vec<ScaledCopy> {
    let Some(base) = candidate(format, input) else { return Vec::new() };
    let numbers =
        || base.raised_atoms().filter(|(_, atom)| atom.kind == AtomKind::Number && atom.index.is_none());
    let bits_of = |distance: u128| u128::BITS - distance.leading_zeros();
    let most = numbers().map(|(_, atom)| bits_of(atom.value.abs_diff(atom.simplest()))).max().unwrap_or(0);
    let lowered = |bits: u32| {
        let draft = base.draft().with(numbers().map(|(id, atom)| {
            let distance = atom.value.saturating_sub(atom.simplest());
            (id, atom.simplest() + distance / (1 << bits_of(distance.unsigned_abs()).saturating_sub(bits)))
        }));
        Some(ScaledCopy { text: written(format, &draft)?.reading.text, magnitude: 1 << bits.min(63) })
    };
    // Each step of a long input is costly, so it gets fewer.
    let step = if base.values() > 10_000 { 10 } else { 2 };
    (step..most).step_by(step as usize).filter_map(lowered).collect()
}

/// Keeps the first elements of every list, and moves each index to the same share of the way along.
fn cut_to(format: &Format, base: &Candidate, cap: usize) -> Option<Candidate> {
    let graph =
        base.dimensions().iter().find(|dimension| !dimension.graphs.is_empty() && dimension.positions > cap);
    let with_fewer_vertices =
        graph.and_then(|graph| written(format, &removal(base, graph, cap..graph.positions)));
    let base = with_fewer_vertices.as_ref().unwrap_or(base);
    let (tree, mut draft) = (base.tree(), base.draft());
    for dimension in base.dimensions().iter().filter(|dimension| dimension.graphs.is_empty()) {
        let kept = cap.max(dimension.positions - dimension.spare);
        let is_edges =
            dimension.lists.iter().any(|&(list, _)| tree.list(list).is_some_and(|list| list.graph.is_some()));
        if kept < dimension.positions && !is_edges {
            dimension
                .cut(&mut draft, &Vec::from_iter((0..dimension.positions).map(|position| position >= kept)));
            let moved_to = Vec::from_iter(
                (0..dimension.positions).map(|position| position * kept / dimension.positions),
            );
            dimension.renumber(&mut draft, &moved_to);
        }
    }
    written(format, &draft).or(with_fewer_vertices)
}
