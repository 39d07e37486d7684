//! `a[n][n]: 0..9 symmetric diagonal 0` and `all distinct`: a table whose rows depend on each other.

use super::Array;
use crate::format::constructs::table_traits::TableTraits;
use crate::format::layout::Layout;
use crate::format::prelude::*;
use crate::format::syntax::terms::rescale;

#[derive(Clone, Debug)]
pub struct Table {
    /// The table without its traits. It is `distinct` if all the free cells are, which are drawn as one row.
    pub array: Array,
    rows: Extent,
    scalar: Scalar,
    traits: TableTraits,
}

impl Parser<'_> {
    /// What follows `diagonal` or `border`, as a table of this notation holds it.
    pub(super) fn fixed_value(&mut self, notation: Notation) -> syntax::Result<Expr> {
        let start = self.here();
        match notation {
            Notation::Character => self.quoted_char().map(Expr::Const),
            Notation::Words if self.at_quote() => {
                let word = self.quoted()?;
                if word.is_empty() || word.contains(' ') {
                    return Err(Diagnostic::new(self.since(start), "expected one word in the quotes"));
                }
                Ok(Expr::Const(self.word_value(&word)))
            }
            Notation::Real { most, .. } => {
                let term = self.quantity()?;
                rescale(term.number(&self.since(start))?, most, false, &self.since(start))
            }
            Notation::Integer | Notation::Words => self.integer(),
        }
    }
}

impl Table {
    pub(super) fn new(mut array: Array, traits: TableTraits, span: Span) -> syntax::Result<Self> {
        let error = |message: &str, hint: &str| Err(Diagnostic::new(span.clone(), message).hint(hint));
        let (Some(rows), Kind::Scalar(scalar)) = (array.rows.clone(), array.kind.clone()) else {
            return error(
                "`symmetric`, `diagonal`, `border` and `all distinct` are for tables",
                "write `a[n][n]` for a table, or `distinct` for an array",
            );
        };
        if array.sorted || array.distinct {
            return error(
                "`sorted`, `distinct` and `perm` are about each row, and do not go with a trait of the whole table",
                "for no value twice in the table, write `all distinct`",
            );
        }
        if rows.counter.is_some() || array.extent.counter.is_some() {
            return error("a table with these traits takes no counter", "give its sides, as in `a[n][n]`");
        }
        array.distinct = traits.distinct;
        Ok(Self { array, rows, scalar, traits })
    }

    /// Writes the cells, and returns them as later lines see them.
    fn write(&self, layout: &mut Layout, cells: &[i128], (rows, columns): (usize, usize)) -> Contents {
        let mut table = Contents::table(1);
        for row in (0..rows).map(|row| &cells[row * columns..][..columns]) {
            row.iter().for_each(|&cell| layout.scalar(cell, self.scalar.notation));
            layout.end_line();
            table.push_row(row);
        }
        table
    }
}

impl Parse for Table {
    fn shape(&self) -> Shape<'_> {
        Shape::Lines(self.array.var)
    }
}

impl Read for Table {
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        let label = reader.label(self.array.var);
        let ((_, rows), (_, columns)) = (reader.extent(&self.rows)?, reader.extent(&self.array.extent)?);
        self.traits.free_cells(rows, columns).map_err(|why| reader.fail(why))?;
        let domain = self.scalar.domain(&reader.env).map_err(|error| reader.fail(error))?;
        let only = self.traits.fixed_value().into_iter().map(|value| [value.clone(), value.clone()]);
        let only = Scalar::new(only.collect(), self.scalar.notation);
        let fixed = only.domain(&reader.env).map_err(|error| reader.fail(error))?;
        let (list, row_list) = (reader.list_of(&self.rows), reader.list_of(&self.array.extent));
        let (start, mut table, mut row_starts) = (reader.open(), Contents::table(1), Vec::new());
        for row in 0..rows {
            row_starts.push(reader.scanner.peek());
            let row_start = reader.open();
            let cells = (0..columns).map(|column| {
                let label = label.at(row as i128 + 1).at(column as i128 + 1);
                match self.traits.is_fixed((row, column), (rows, columns)) {
                    true => {
                        // `--set` narrows the free cells only.
                        let keeps_to_set = std::mem::take(&mut reader.keeps_to_set);
                        let cell = reader.scalar(label, &only, &fixed);
                        reader.keeps_to_set = keeps_to_set;
                        cell
                    }
                    false => reader.scalar(label, &self.scalar, &domain),
                }
            });
            table.push_row(&cells.collect::<read::Result<Vec<_>>>()?);
            reader.close(row_start, Some(row_list.clone()));
            reader.end_line()?;
        }
        if let Some((cell, problem)) = self.traits.broken(label.name, &table.items, columns) {
            return Err(reader.fail_at(row_starts[cell / columns], problem));
        }
        reader.note_length(self.array.var, &list);
        reader.close(start, Some(list));
        reader.env.store(self.array.var, table);
        Ok(())
    }
}

impl Generate for Table {
    fn generate<'f>(&self, generator: &mut Generator<'f>, rest: &'f [Step]) -> generate::Result<()> {
        let sides = (generator.extent(&self.rows)?.1, generator.extent(&self.array.extent)?.1);
        let count = self.traits.free_cells(sides.0, sides.1).map_err(|why| generator.stuck(why))?;
        generator.spend(sides.0.saturating_mul(sides.1).max(sides.0))?;
        let domains = generator.domains(&self.array, &self.scalar, 1, count)?;
        let mut free = Contents::table(1);
        if count > 0 {
            free.push_row(&generator.row(&self.array, &self.scalar, &domains, count)?);
        }
        match domains.shared() {
            Some(_) if !self.traits.symmetric => generator.fit(&self.array, &mut free, &domains, rest),
            Some(domain) if !self.traits.distinct => {
                generator.fit_mirrored_counts(self.array.var, &mut free.items, domain, rest)
            }
            _ => {}
        }
        let cells =
            self.traits.spread(free.items, sides, &generator.env).map_err(|error| generator.stuck(error))?;
        generator.env.store(self.array.var, self.write(&mut generator.layout, &cells, sides));
        Ok(())
    }
}

impl Forecast for Table {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        let (rows, columns) = (forecaster.extent(&self.rows)?, forecaster.extent(&self.array.extent)?);
        let (element, values) =
            forecaster.kind(self.array.var, &self.array.kind).unwrap_or((VarBounds::of(Interval::ZERO), 0));
        let fixed = self.traits.fixed_value().into_iter().map(|value| forecaster.range(value));
        let (value, items) = (fixed.fold(element.value, Interval::join), rows.times(columns));
        forecaster.var_bounds[self.array.var.0] = VarBounds { value, len: rows, items };
        estimate.add_values(items, i128::MAX);
        self.traits.may_hold(rows, columns, values).then_some(())
    }
}

impl Rewrite for Table {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        let sides = (rewriter.extent(&self.rows)?.1, self.array.extent.resolve(&rewriter.env).ok()?.1);
        let count = self.traits.free_cells(sides.0, sides.1).ok()?;
        rewriter.reserve(sides.0.checked_mul(sides.1)?)?;
        let nodes = self.traits.free_nodes(rewriter, rewriter.inside(nodes), sides);
        let free = rewriter.values(
            &self.array,
            &self.scalar,
            (1, count),
            &Vec::from_iter(nodes.into_iter().flatten()),
        )?;
        let cells = self.traits.spread(free, sides, &rewriter.env).ok()?;
        rewriter.env.store(self.array.var, self.write(&mut rewriter.layout, &cells, sides));
        Some(())
    }
}
