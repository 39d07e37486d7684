//! Ways through an outline, for those who edit it.

use super::{Block, Graph, Item, Kind, Outline, Piece, Promise, Step, Value};

impl Outline {
    /// Every value at any depth, in the order of the input. The ends of edges are not among them.
    pub fn values(&self) -> Vec<&Value> {
        self.steps.iter().flat_map(Step::values).collect()
    }

    pub fn values_mut(&mut self) -> Vec<&mut Value> {
        self.steps.iter_mut().flat_map(Step::values_mut).collect()
    }

    /// The first of this name. Kinds of query may each have one.
    pub fn value_mut(&mut self, name: &str) -> Option<&mut Value> {
        self.values_mut().into_iter().find(|value| value.name == name)
    }

    /// Shows each list of steps to `edit`, the outer ones first.
    pub fn each_block(&mut self, edit: &mut impl FnMut(&mut Vec<Step>)) {
        fn visit(steps: &mut Vec<Step>, edit: &mut impl FnMut(&mut Vec<Step>)) {
            edit(steps);
            steps.iter_mut().flat_map(Step::blocks_mut).for_each(|inner| visit(inner, edit));
        }
        visit(&mut self.steps, edit);
    }
}

impl Step {
    /// Those on its own line.
    pub fn items(&self) -> &[Item] {
        match &self.kind {
            Kind::Line(items) | Kind::Graph(Graph { items, .. }) | Kind::Polygon { items, .. } => items,
            _ => &[],
        }
    }

    pub fn items_mut(&mut self) -> Option<&mut Vec<Item>> {
        match &mut self.kind {
            Kind::Line(items) | Kind::Graph(Graph { items, .. }) | Kind::Polygon { items, .. } => Some(items),
            _ => None,
        }
    }

    /// Those of a graph, a polygon or a block as a whole.
    pub fn promises_mut(&mut self) -> Option<&mut Vec<Promise>> {
        match &mut self.kind {
            Kind::Graph(Graph { promises, .. })
            | Kind::Polygon { promises, .. }
            | Kind::Block(Block { promises, .. }) => Some(promises),
            _ => None,
        }
    }

    /// The steps directly under it.
    pub fn inner(&self) -> impl Iterator<Item = &Self> {
        let (first, second): (&[Self], &[Self]) = match &self.kind {
            Kind::Block(Block { body, .. }) | Kind::OneOf(body) => (body, &[]),
            Kind::If { then, otherwise, .. } => (then, otherwise),
            _ => (&[], &[]),
        };
        first.iter().chain(second)
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Vec<Self>> {
        match &mut self.kind {
            Kind::Block(Block { body, .. }) | Kind::OneOf(body) => vec![body],
            Kind::If { then, otherwise, .. } => vec![then, otherwise],
            _ => Vec::new(),
        }
    }

    /// Its values at any depth.
    pub fn values(&self) -> Vec<&Value> {
        self.items().iter().flat_map(Item::values).chain(self.inner().flat_map(Self::values)).collect()
    }

    pub fn values_mut(&mut self) -> Vec<&mut Value> {
        match &mut self.kind {
            Kind::Line(items) | Kind::Graph(Graph { items, .. }) | Kind::Polygon { items, .. } => {
                items.iter_mut().flat_map(Item::values_mut).collect()
            }
            Kind::Block(Block { body, .. }) | Kind::OneOf(body) => {
                body.iter_mut().flat_map(Self::values_mut).collect()
            }
            Kind::If { then, otherwise, .. } => {
                then.iter_mut().chain(otherwise).flat_map(Self::values_mut).collect()
            }
            Kind::Blank | Kind::Sum(_) => Vec::new(),
        }
    }
}

impl Item {
    pub fn values(&self) -> Vec<&Value> {
        match self {
            Self::Value(value) => vec![value],
            Self::Template(pieces) => pieces
                .iter()
                .filter_map(|piece| if let Piece::Value(it) = piece { Some(it) } else { None })
                .collect(),
            _ => Vec::new(),
        }
    }

    fn values_mut(&mut self) -> Vec<&mut Value> {
        match self {
            Self::Value(value) => vec![value],
            Self::Template(pieces) => pieces
                .iter_mut()
                .filter_map(|piece| if let Piece::Value(it) = piece { Some(it) } else { None })
                .collect(),
            _ => Vec::new(),
        }
    }
}
