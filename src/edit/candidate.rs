//! A valid input with its structure, and the one order that says which of two is smaller.

use std::cell::OnceCell;

use super::dimension::{Dimension, dimensions};
use crate::format::tree::{Atom, AtomId, AtomKind, GroupId, Rank, Tree};
use crate::format::{Draft, Format, Reading};

pub struct Candidate {
    pub reading: Reading,
    dimensions: OnceCell<Vec<Dimension>>,
}

impl Candidate {
    /// `None` for an input that is not valid.
    pub fn read(format: &Format, input: &str) -> Option<Self> {
        Some(Self { reading: format.read_tree(input)?, dimensions: OnceCell::new() })
    }

    pub fn tree(&self) -> &Tree {
        &self.reading.tree
    }

    pub fn values(&self) -> usize {
        self.reading.values
    }

    pub fn draft(&self) -> Draft<'_> {
        Draft::new(self.tree())
    }

    pub fn dimensions(&self) -> &[Dimension] {
        self.dimensions.get_or_init(|| dimensions(self.tree()))
    }

    pub fn dimension(&self, count: AtomId) -> Option<&Dimension> {
        let position = self.dimensions().binary_search_by_key(&count, |dimension| dimension.count).ok()?;
        self.dimensions().get(position)
    }

    pub fn dimension_of(&self, list: GroupId) -> Option<&Dimension> {
        self.dimension(self.tree().list(list)?.count()?)
    }

    /// The numbers and symbols that can change without changing the shape of the input.
    pub fn free_atoms(&self) -> impl Iterator<Item = (AtomId, Atom)> {
        self.tree().ids().filter(|(id, atom)| {
            let sizes_lists = || {
                self.dimension(*id)
                    .is_some_and(|dimension| !dimension.lists.is_empty() || !dimension.graphs.is_empty())
            };
            atom.kind == AtomKind::Symbol || (atom.kind == AtomKind::Number && !sizes_lists())
        })
    }

    /// The free atoms that are not yet their simplest.
    pub fn raised_atoms(&self) -> impl Iterator<Item = (AtomId, Atom)> {
        self.free_atoms().filter(|(_, atom)| !atom.is_simplest())
    }

    /// The smaller has fewer values, or else the first simpler value, or else the lesser text.
    pub fn is_smaller_than(&self, other: &Self) -> bool {
        let by_text = || {
            (self.reading.text.len(), &self.reading.text)
                .cmp(&(other.reading.text.len(), &other.reading.text))
        };
        self.values()
            .cmp(&other.values())
            .then_with(|| self.ranks().cmp(other.ranks()))
            .then_with(by_text)
            .is_lt()
    }

    fn ranks(&self) -> impl Iterator<Item = Rank> {
        self.tree().atoms.iter().filter(|atom| atom.kind != AtomKind::Length).map(Atom::rank)
    }
}
