//! `p[n]: parents root 0`: the parent of each vertex of a rooted tree with any labels.

use rand::prelude::*;

use super::graph::edges::rooted_tree;
use crate::format::kinds::Bounded;
use crate::format::prelude::*;
use crate::format::syntax::terms::apply;

#[derive(Clone, Debug)]
pub struct Parents {
    var: VarId,
    /// The entries that are written.
    extent: Extent,
    scalar: Scalar,
    base: i128,
    root: Root,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Root {
    /// Any vertex, whose entry is this number, which is no label.
    Marked(i128),
    /// Any vertex, which is its own parent.
    Itself,
    /// The first vertex, which is its own parent.
    First,
    /// The first vertex, which has no entry.
    Omitted,
}

const HINT: &str = "write `parents root 0` where the root's entry is 0, `parents root itself` where it is its own \
                    parent, or `parents root 1 omitted` where vertex 1 is the root and has no entry";

/// Parses what follows the word `parents`.
pub fn parse(parser: &mut Parser, name: &str, mut extent: Extent) -> syntax::Result<Construct> {
    let (start, span) = (parser.here(), &parser.line.clone());
    if !parser.eat_word("root") {
        return Err(parser.expected("`root`").hint(HINT));
    }
    let number = match parser.eat_word("itself") {
        true => None,
        false => Some(parser.integer().map_err(|error| error.hint(HINT))?.constant().unwrap_or(i128::MAX)),
    };
    let (mut is_omitted, mut base) = (false, None);
    while !parser.rest().is_empty() {
        if parser.eat_word("omitted") {
            is_omitted = true;
        } else if parser.rest().starts_with("from ") {
            base = Some(parser.base()?);
        } else {
            return Err(parser.unknown_trait(&["omitted", "from 0"], "nothing more"));
        }
    }
    let base = base.or(number.filter(|root| is_omitted && *root == 0)).unwrap_or(1);
    let root = match (number, is_omitted) {
        (None, false) => Root::Itself,
        (Some(mark), false) if mark < base => Root::Marked(mark),
        (Some(first), _) if first == base => {
            if is_omitted {
                Root::Omitted
            } else {
                Root::First
            }
        }
        _ => {
            return Err(
                Diagnostic::new(parser.since(start), "this does not say how the root is written").hint(HINT)
            );
        }
    };
    if root == Root::Omitted && extent.counter.is_none() {
        // `p[n]` counts the vertices and `p[n-1]` the entries. Both mean `p[v in 2..n]`.
        let last = match extent.last {
            Expr::Binary(Op::Sub, sides) if sides[1].constant() == Some(1) => sides[0].clone(),
            last => last,
        };
        let counter = parser.declare("_", Declared::new(Type::INTEGER, 0))?;
        parser.scope.pop();
        parser.vars[counter.0].purpose = Purpose::Counter;
        extent = Extent { counter: Some(counter), first: Expr::Const(2), last };
    }
    let past_first = apply(Op::Sub, extent.last.clone(), extent.first.clone(), span)?;
    let last = apply(Op::Add, past_first, Expr::Const(base + i128::from(root == Root::Omitted)), span)?;
    let mark = if let Root::Marked(mark) = root { Some([mark, mark].map(Expr::Const)) } else { None };
    let scalar =
        Scalar::new(mark.into_iter().chain([[Expr::Const(base), last]]).collect(), Notation::Integer);
    let ceiling = parser.uses.last().copied().into_iter().collect();
    let var = parser.declare_bounded(
        name,
        &Bounded { kind: Kind::Scalar(scalar.clone()), floor: Vec::new(), ceiling },
        1,
    )?;
    // The entries must form a tree, so `--set` and the caps on values have nothing to narrow.
    parser.vars[var.0].narrowable = None;
    Ok(Construct::Parents(Parents { var, extent, scalar, base, root }))
}

impl Parse for Parents {
    fn keywords() -> &'static [Keyword] {
        &[Keyword::Item("parents", |_, item| {
            Err(Diagnostic::new(item.span.clone(), "a list of parents needs a length")
                .hint(format!("write `{}[n]: parents root 0`", item.name)))
        })]
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Item(self.var, None)
    }
}

impl Parents {
    fn omitted(&self) -> usize {
        (self.root == Root::Omitted).into()
    }

    /// The position of each vertex's parent. An entry that marks the root gives the vertex's own.
    fn positions(&self, entries: &[i128]) -> Vec<usize> {
        let written = (self.omitted()..).zip(entries).map(|(vertex, &entry)| match self.root {
            Root::Marked(mark) if entry == mark => vertex,
            _ => to_count(entry - self.base),
        });
        (0..self.omitted()).chain(written).collect()
    }

    fn entries(&self, parents: &[usize]) -> Vec<i128> {
        let entry = |(vertex, &parent): (usize, &usize)| match self.root {
            Root::Marked(mark) if parent == vertex => mark,
            _ => parent as i128 + self.base,
        };
        parents.iter().enumerate().skip(self.omitted()).map(entry).collect()
    }

    /// Why the entries are no tree, if they are none.
    fn broken(&self, entries: &[i128]) -> Option<String> {
        let (parents, label) = (self.positions(entries), |vertex: usize| vertex as i128 + self.base);
        let is_root = |&vertex: &usize| match self.root {
            Root::Marked(mark) => entries[vertex] == mark,
            Root::Itself => parents[vertex] == vertex,
            Root::First | Root::Omitted => vertex == 0 && parents[0] == 0,
        };
        let (roots, cycles): (Vec<_>, Vec<_>) = ends(&parents).into_iter().partition(is_root);
        match (&roots[..], &cycles[..]) {
            ([one, other, ..], _) => Some(format!("has two roots, {} and {}", label(*one), label(*other))),
            ([], _) => Some("has no root".into()),
            (_, [vertex, ..]) => Some(format!("makes vertex {} its own ancestor", label(*vertex))),
            ([_], []) => None,
        }
    }
}

/// One vertex of each cycle in which following the parents ends. A root is a cycle of one.
fn ends(parents: &[usize]) -> Vec<usize> {
    let mut first_passed_from = vec![None; parents.len()];
    let end_from = |start: usize| {
        let mut at = start;
        while first_passed_from[at].is_none() {
            (first_passed_from[at], at) = (Some(start), parents[at]);
        }
        (first_passed_from[at] == Some(start)).then_some(at)
    };
    (0..parents.len()).filter_map(end_from).collect()
}

impl Read for Parents {
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        let (label, (first, count)) = (reader.label(self.var), reader.extent(&self.extent)?);
        let domain = self.scalar.domain(&reader.env).map_err(|error| reader.fail(error))?;
        if count + self.omitted() == 0 || !domain.contains(self.base) {
            return Err(reader.fail("a rooted tree has at least one vertex"));
        }
        let (list, start) = (reader.list_of(&self.extent), reader.open());
        let entries = (0..count).map(|at| reader.scalar(label.at(first + at as i128), &self.scalar, &domain));
        let entries = entries.collect::<read::Result<Vec<_>>>()?;
        if let Some(problem) = self.broken(&entries) {
            return Err(reader.fail(format!("{label} {problem}, but must give a rooted tree")));
        }
        reader.note_length(self.var, &list);
        reader.close(start, Some(list));
        reader.env.store(self.var, Contents::list(entries, first));
        Ok(())
    }
}

impl Generate for Parents {
    fn generate(&self, generator: &mut Generator, _: &[Step]) -> generate::Result<()> {
        let (first, count) = generator.extent(&self.extent)?;
        let vertices = count + self.omitted();
        if vertices == 0 || !self.scalar.domain(&generator.env).is_ok_and(|domain| domain.contains(self.base))
        {
            return Err(generator.stuck("a rooted tree has at least one vertex"));
        }
        generator.spend(count)?;
        let anywhere = generator.rng.random_range(0..vertices);
        let root = match self.root {
            Root::Marked(_) | Root::Itself => pick(generator.rng, &[0, vertices - 1, anywhere, anywhere]),
            Root::First | Root::Omitted => 0,
        };
        let entries = self.entries(&rooted_tree(generator.rng, (vertices, root), generator.draw.extreme()));
        entries.iter().for_each(|&entry| generator.layout.scalar(entry, Notation::Integer));
        generator.env.store(self.var, Contents::list(entries, first));
        Ok(())
    }
}

impl Forecast for Parents {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        let len = forecaster.extent(&self.extent)?;
        let last = forecaster.range(&self.scalar.options.last()?[1]).hi;
        let lowest = if let Root::Marked(mark) = self.root { mark } else { self.base };
        forecaster.var_bounds[self.var.0] = VarBounds::many(Interval::new(lowest, last), len);
        estimate.add_values(len, i128::MAX);
        (last >= self.base).then_some(())
    }
}

impl Rewrite for Parents {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        let (nodes, (first, count)) = (rewriter.inside(nodes), rewriter.extent(&self.extent)?);
        let domain = self.scalar.domain(&rewriter.env).ok()?;
        let wanted = |at: usize| {
            let any = |choices: &mut Choices| domain.at(choices.any(Interval::new(0, domain.count() - 1)));
            domain.nearest(rewriter.choose(rewriter.first_value(nodes.get(at).copied()), any))
        };
        let mut entries = (0..count).map(wanted).collect::<Option<Vec<_>>>()?;
        if !rewriter.is_listing() {
            let mut parents = self.positions(&entries);
            let ends = ends(&parents);
            let root = match self.root {
                Root::Marked(_) | Root::Itself => *ends.iter().min_by_key(|&&end| parents[end] != end)?,
                Root::First | Root::Omitted => 0,
            };
            // Whatever has come loose hangs from the root.
            *parents.get_mut(root)? = root;
            ends.into_iter().for_each(|end| parents[end] = root);
            entries = self.entries(&parents);
        }
        entries.iter().for_each(|&entry| rewriter.layout.scalar(entry, Notation::Integer));
        rewriter.env.store(self.var, Contents::list(entries, first));
        Some(())
    }
}
