//! Ways through an outline, for those who edit it.

use super::{Block, Graph, Item, Kind, Outline, Promise, Step, Value};

impl Outline {
    /// Every value at any depth, in the order of the input. The ends of edges are not among them.
    pub fn values(&self) -> Vec<&Value> {
        self.steps.iter().flat_map(Step::values).collect()
    }

    pub fn values_mut(&mut self) -> Vec<&mut Value> {
        self.steps.iter_mut().flat_map(Step::values_mut).collect()
    }

    /// Shows each list of steps to `edit`, the outer ones first.
    pub fn each_block(&mut self, edit: &mut impl FnMut(&mut Vec<Step>)) {
        fn visit(steps: &mut Vec<Step>, edit: &mut impl FnMut(&mut Vec<Step>)) {
            edit(steps);
            steps.iter_mut().filter_map(Step::inner_mut).for_each(|inner| visit(inner, edit));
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
    pub fn inner(&self) -> &[Self] {
        if let Kind::Block(Block { body, .. }) | Kind::OneOf(body) = &self.kind { body } else { &[] }
    }

    pub fn inner_mut(&mut self) -> Option<&mut Vec<Self>> {
        if let Kind::Block(Block { body, .. }) | Kind::OneOf(body) = &mut self.kind {
            Some(body)
        } else {
            None
        }
    }

    /// Its values at any depth.
    pub fn values(&self) -> Vec<&Value> {
        self.items()
            .iter()
            .filter_map(Item::value)
            .chain(self.inner().iter().flat_map(Self::values))
            .collect()
    }

    pub fn values_mut(&mut self) -> Vec<&mut Value> {
        match &mut self.kind {
            Kind::Line(items) | Kind::Graph(Graph { items, .. }) | Kind::Polygon { items, .. } => {
                items.iter_mut().filter_map(Item::value_mut).collect()
            }
            Kind::Block(Block { body, .. }) | Kind::OneOf(body) => {
                body.iter_mut().flat_map(Self::values_mut).collect()
            }

            Kind::Blank | Kind::Sum(_) => Vec::new(),
        }
    }
}

impl Item {
    pub fn value(&self) -> Option<&Value> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    fn value_mut(&mut self) -> Option<&mut Value> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }
}
