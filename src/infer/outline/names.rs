//! Finds and changes names, wherever they are declared or used.

use super::{Count, Domain, Expr, Extent, Item, Kind, Outline, Promise, Range, Run, Step, Trait, Value};

impl Outline {
    /// Each pair is an old name and its new one. All change at once, so two may swap.
    pub fn rename(&mut self, pairs: &[(String, String)]) {
        let mut change = |name: &mut String| {
            if let Some((_, new)) = pairs.iter().find(|(old, _)| old == name) {
                name.clone_from(new);
            }
        };
        Visitor(&mut change).steps(&mut self.steps);
    }
}

impl Step {
    pub fn mentions(&self, name: &str) -> bool {
        let mut is_found = false;
        Visitor(&mut |own| is_found |= own == name).steps(&mut [self.clone()]);
        is_found
    }
}

struct Visitor<'a>(&'a mut dyn FnMut(&mut String));

impl Visitor<'_> {
    fn names<'n>(&mut self, names: impl IntoIterator<Item = &'n mut String>) {
        names.into_iter().for_each(|name| self.0(name));
    }

    fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e mut Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn expr(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Name(name) => self.names([name]),
            Expr::Element(one, other) | Expr::Binary(one, _, other) => self.exprs([&mut **one, other]),
            Expr::Call(_, arguments) => self.exprs(arguments),
            Expr::Negative(inner) | Expr::Not(inner) => self.expr(inner),
            _ => {}
        }
    }

    fn steps(&mut self, steps: &mut [Step]) {
        for step in steps {
            step.promises_mut().into_iter().for_each(|promises| self.promises(promises));
            step.items_mut().into_iter().flatten().for_each(|item| self.item(item));
            step.inner_mut().into_iter().for_each(|block| self.steps(block));
            match &mut step.kind {
                Kind::Graph(graph) => self.exprs(graph.edges.iter_mut().chain([&mut graph.vertices])),
                Kind::Block(block) => match &mut block.count {
                    Count::Given(extent) => self.extent(extent),
                    Count::UntilEnd(range) | Count::UntilLine(range, _) => self.range(range),
                },
                Kind::Polygon { vertices: expr, .. } | Kind::Sum(expr) => self.expr(expr),
                Kind::Line(_) | Kind::Blank | Kind::OneOf(_) => {}
            }
        }
    }

    fn item(&mut self, item: &mut Item) {
        match item {
            Item::Value(value) => self.value(value),
            Item::Literal(_) => {}

            Item::Require(expr) | Item::RequireAll(expr) | Item::RequireAny(expr) => self.expr(expr),
            Item::Collection { name, start, .. } => self.names(start.iter_mut().chain([name])),
            Item::Add { member, to: name } | Item::Remove { member, from: name } => {
                self.names(member.iter_mut().chain([name]))
            }
            Item::Running { name, start: expr } | Item::Assign { name, value: expr, .. } => {
                self.names([name]);
                self.expr(expr);
            }
        }
    }

    fn value(&mut self, value: &mut Value) {
        self.names([&mut value.name]);
        value.extents.iter_mut().for_each(|extent| self.extent(extent));
        self.domain(&mut value.domain);
        self.promises(&mut value.promises);
    }

    fn extent(&mut self, extent: &mut Extent) {
        self.names(&mut extent.counter);
        self.exprs([&mut extent.first, &mut extent.last]);
    }

    fn range(&mut self, range: &mut Range) {
        self.exprs([&mut range.low.limit, &mut range.high.limit]);
    }

    fn run(&mut self, run: &mut Run) {
        run.length.iter_mut().for_each(|length| self.range(length));
    }

    fn domain(&mut self, domain: &mut Domain) {
        match domain {
            Domain::Integer(range) | Domain::Real(range, _) => self.range(range),
            Domain::String(runs) => runs.iter_mut().for_each(|run| self.run(run)),

            Domain::Exactly(expr) => self.expr(expr),
            Domain::Choice(domains) => domains.iter_mut().for_each(|domain| self.domain(domain)),
            Domain::Grid { rows, columns, .. } => self.exprs([rows, columns]),
            Domain::Each(domain, times) => {
                self.domain(domain);
                self.expr(times);
            }
            Domain::PermutationOf(name) | Domain::Member(name) => self.names([name]),
            Domain::Permutation | Domain::Parents(_) => {}
        }
    }

    fn promises(&mut self, promises: &mut [Promise]) {
        for promise in promises {
            match &mut promise.what {
                Trait::NotIn(name) => self.names([name]),
                Trait::SortedBy { names, .. } | Trait::DistinctBy(names) => self.names(names),
                Trait::Diagonal(expr) | Trait::Border(expr) | Trait::ReachableFrom(expr) => self.expr(expr),
                _ => {}
            }
        }
    }
}
