//! Ever smaller likenesses of an input, so that a slow failure can be approached from below.

use crate::format::Format;
use crate::format::tree::AtomKind;
use crate::shrink::{Candidate, removal};

/// A likeness, with its largest size or its largest value.
pub struct Likeness {
    pub text: String,
    pub magnitude: u64,
}

impl Format {
    /// The input cut to ever lower sizes, the smallest first.
    pub fn with_lower_sizes(&self, input: &str) -> Vec<Likeness> {
        let (mut found, mut current) = (Vec::new(), self.candidate(input));
        let longest =
            |candidate: &Candidate| candidate.dimensions().iter().map(|it| it.positions).max().unwrap_or(0);
        let mut cap = current.as_ref().map_or(0, longest);
        while let Some(base) = current.as_ref().filter(|_| cap > 2) {
            // Small steps at small sizes, where the time may double with each element.
            cap = if cap > 64 { cap / 2 } else { cap * 4 / 5 };
            if let Some(cut) = self.cut_to(base, cap).filter(|cut| cut.values() < base.values()) {
                found.push(Likeness { text: cut.reading.text.clone(), magnitude: longest(&cut) as u64 });
                current = Some(cut);
            }
        }
        found.reverse();
        found
    }

    /// The input with its numbers cut to ever fewer bits, the smallest first.
    pub fn with_lower_values(&self, input: &str) -> Vec<Likeness> {
        let Some(base) = self.candidate(input) else { return Vec::new() };
        let numbers =
            || base.raised_atoms().filter(|(_, atom)| atom.kind == AtomKind::Number && atom.index.is_none());
        let bits_of = |distance: u128| u128::BITS - distance.leading_zeros();
        let most =
            numbers().map(|(_, atom)| bits_of(atom.value.abs_diff(atom.simplest()))).max().unwrap_or(0);
        let lowered = |bits: u32| {
            let draft = base.draft().with(numbers().map(|(id, atom)| {
                let distance = atom.value.saturating_sub(atom.simplest());
                (
                    id,
                    atom.simplest() + distance / (1 << bits_of(distance.unsigned_abs()).saturating_sub(bits)),
                )
            }));
            Some(Likeness { text: self.written(&draft)?.reading.text, magnitude: 1 << bits.min(63) })
        };
        // Each step of a long input is costly, so it gets fewer.
        let step = if base.values() > 10_000 { 10 } else { 2 };
        (step..most).step_by(step as usize).filter_map(lowered).collect()
    }

    /// Keeps the first elements of every list, and moves each index to the same share of the way along.
    fn cut_to(&self, base: &Candidate, cap: usize) -> Option<Candidate> {
        let graph = base
            .dimensions()
            .iter()
            .find(|dimension| !dimension.graphs.is_empty() && dimension.positions > cap);
        let with_fewer_vertices =
            graph.and_then(|graph| self.written(&removal(base, graph, cap..graph.positions)));
        let base = with_fewer_vertices.as_ref().unwrap_or(base);
        let (tree, mut draft) = (base.tree(), base.draft());
        for dimension in base.dimensions().iter().filter(|dimension| dimension.graphs.is_empty()) {
            let kept = cap.max(dimension.positions - dimension.spare);
            let is_edges = dimension
                .lists
                .iter()
                .any(|&(list, _)| tree.list(list).is_some_and(|list| list.graph.is_some()));
            if kept < dimension.positions && !is_edges {
                dimension.cut(
                    &mut draft,
                    &Vec::from_iter((0..dimension.positions).map(|position| position >= kept)),
                );
                let moved_to = Vec::from_iter(
                    (0..dimension.positions).map(|position| position * kept / dimension.positions),
                );
                dimension.renumber(&mut draft, &moved_to);
            }
        }
        self.written(&draft).or(with_fewer_vertices)
    }
}
