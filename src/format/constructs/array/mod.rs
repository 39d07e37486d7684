//! `a[n]` and `a[n][m]`: values of one kind on a line, or on several lines.

mod fit;
mod generate;
mod mend;
mod read;
mod recurrence;
mod rewrite;
mod sieved;
mod table;

pub use self::rewrite::make_distinct;
pub use self::table::Table;
use super::quantifier::Quantifier;
use super::table_traits::{self, TableTraits};
use super::{parents, rearrangement};
use crate::format::kinds::Bounded;
use crate::format::prelude::*;
use crate::format::syntax::Result;
use crate::format::syntax::cursor::leading_name;
use crate::format::syntax::terms::apply;

const SPELLINGS: [&str; 3] = ["sorted", "sorted desc", "distinct"];

type ParseArray = fn(&mut Parser, &str, Extent) -> Result<Construct>;

#[derive(Clone, Debug)]
pub struct Array {
    pub var: VarId,
    pub rows: Option<Extent>,
    pub extent: Extent,
    pub kind: Kind,
    pub sorted: bool,
    /// Whether it is sorted from the highest element down.
    pub falls: bool,
    pub distinct: bool,
    /// Whether the bounds of an element use the counter.
    pub varies: bool,
    /// Holds the elements so far, where bounds such as `a[i-1]..9` use them.
    pub prefix: Option<VarId>,
    /// The `require all` and `require any` lines that are decided by its elements.
    pub rules: Vec<Quantifier>,
}

impl Parser<'_> {
    pub fn array(&mut self, name: &str, kind: Span) -> Result<Construct> {
        let (start, visible) = (self.cursor.start - name.len(), self.scope.len());
        let mut extent = self.bracketed_extent()?;
        let mut rows = None;
        if self.adjacent().starts_with('[') {
            rows = Some(std::mem::replace(&mut extent, self.bracketed_extent()?));
        }
        let span = self.since(start);
        let next = leading_name(self.rest());
        if !next.is_empty() && self.rest()[next.len()..].starts_with('[') {
            return Err(Diagnostic::new(start..self.cursor.end, "two arrays stand side by side").hint(
                format!(
                    "for n lines of pairs, write `repeat n:` with `{name} {next}: ...` under it; \
                 for one array after the other on a line, put a comma between them"
                ),
            ));
        }
        if let Some((rest, parse)) = self.whole_array(&kind) {
            if rows.is_some() {
                return Err(Diagnostic::new(span, "this kind is for an array, not for a table").hint(
                    "write `repeat n:` with an array under it, or `all distinct` after a table's bounds",
                ));
            }
            self.scope.truncate(visible);
            return self.within(rest, |parser| parse(parser, name, extent));
        }
        let (mut sorted, mut falls, mut distinct, mut traits) = (false, false, false, TableTraits::default());
        let prefix = self.declare_prefix(name, &kind, extent.counter.filter(|_| rows.is_none()))?;
        let (bounded, uses) = self.noting(|parser| {
            parser.within(kind, |parser| {
                distinct = parser.eat_kind_word("perm");
                let bounded = if distinct {
                    parser.permutation(&extent, &span)?
                } else {
                    parser.element_kind_or_member()?
                };
                loop {
                    if parser.eat_word("sorted") {
                        (sorted, falls) = (true, !parser.eat_word("asc") && parser.eat_word("desc"));
                    } else if parser.eat_word("distinct") {
                        distinct = true;
                    } else if !traits.eat(parser, |parser| parser.fixed_value(bounded.kind.notation()))? {
                        break;
                    }
                }
                if (sorted || distinct) && ["in", "not"].contains(&leading_name(parser.rest())) {
                    return Err(parser
                        .expected("nothing more")
                        .hint("`in` and `not in` come first: `b[n]: 1..9 not in a distinct`"));
                }
                parser.refuse_misspelt(&[&SPELLINGS[..], &table_traits::SPELLINGS].concat())?;
                Ok(bounded)
            })
        })?;
        self.scope.truncate(visible);
        self.close_prefix(prefix, &bounded, &span)?;
        let is_text = matches!(bounded.kind, Kind::Text(_));
        if rows.is_some() && is_text {
            return Err(Diagnostic::new(span, "a table cannot hold strings")
                .hint("write `repeat n:` with an array of strings under it"));
        }
        if bounded.kind.notation() == Notation::Character && !is_text {
            let hint = match rows {
                None => format!("for a string with no spaces, write `{name}: [a-z]{{n}}`"),
                Some(_) => format!("for rows with no spaces, write `{name}: grid n m [.#]`"),
            };
            self.warnings
                .push(Diagnostic::new(span.clone(), "these characters are separated by spaces").hint(hint));
        }
        let var = self.declare_bounded(name, &bounded, 1 + usize::from(rows.is_some()))?;
        let varies = extent.counter.is_some_and(|counter| uses.contains(&counter)) || prefix.is_some();
        self.state.extents.insert(var, rows.iter().chain([&extent]).cloned().collect());
        let array = Array {
            var,
            rows,
            extent,
            kind: bounded.kind,
            sorted,
            falls,
            distinct,
            varies,
            prefix,
            rules: Vec::new(),
        };
        if traits.is_plain() {
            Ok(Construct::Array(array))
        } else {
            Table::new(array, traits, span).map(Construct::Table)
        }
    }

    /// Where a kind describes the array as a whole: the rest of the kind, and the function that parses it.
    fn whole_array(&mut self, kind: &Span) -> Option<(Span, ParseArray)> {
        let outer = std::mem::replace(&mut self.cursor, kind.clone());
        let parse: Option<ParseArray> = if self.eat_kind_word("parents") {
            Some(parents::parse)
        } else if self.eat_kind_word("each") {
            Some(|parser, name, extent| rearrangement::parse::each(parser, name, Some(extent)))
        } else if self.eat_kind_word("perm") && self.eat_word("of") {
            Some(|parser, name, extent| rearrangement::parse::of(parser, name, Some(extent)))
        } else {
            None
        };
        Some((std::mem::replace(&mut self.cursor, outer), parse?))
    }

    pub fn bracketed_extent(&mut self) -> Result<Extent> {
        self.expect("[")?;
        let extent = self.extent(Purpose::Size)?;
        if self.rest().starts_with("..") {
            return Err(self
                .expected("`]`")
                .hint("give the length, as in `a[n]`, or a counter, as in `a[i in 2..n]`"));
        }
        self.expect("]")?;
        Ok(extent)
    }

    fn permutation(&mut self, extent: &Extent, span: &Span) -> Result<Bounded> {
        let base = Expr::Const(self.base()?);
        let past_first = apply(Op::Sub, extent.last.clone(), extent.first.clone(), span)?;
        let last = apply(Op::Add, past_first, base.clone(), span)?;
        let kind = Kind::Scalar(Scalar::new(vec![[base, last]], Notation::Integer));
        Ok(Bounded { kind, floor: Vec::new(), ceiling: self.uses.last().copied().into_iter().collect() })
    }
}

impl Array {
    /// Puts elements in the order that `sorted` stands for.
    fn sort<T: Ord>(&self, elements: &mut [T]) {
        elements.sort_unstable();
        if self.falls {
            elements.reverse();
        }
    }
}

impl Parse for Array {
    fn keywords() -> &'static [Keyword] {
        // An array is recognised by its brackets, so this is reached only where they are missing.
        &[Keyword::Item("perm", |parser, item| {
            if parser.eat_word("of") {
                return rearrangement::parse::of(parser, item.name, None);
            }
            Err(Diagnostic::new(item.span.clone(), "a permutation needs a length")
                .hint(format!("write `{}[n]: perm`", item.name)))
        })]
    }

    fn shape(&self) -> Shape<'_> {
        if self.rows.is_some() { Shape::Lines(self.var) } else { Shape::Item(self.var, Some(&self.kind)) }
    }

    fn check_in_line(&mut self, span: &Span, _: &[Step]) -> Result<()> {
        self.kind.set_ending(span, false, false)
    }
}

impl Forecast for Array {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        let rows = self.rows.as_ref().map_or(Some(ONE), |rows| forecaster.extent(rows))?;
        let columns = forecaster.extent(&self.extent).or((rows.lo == 0).then_some(Interval::ZERO))?;
        let may_be_empty = rows.lo == 0 || columns.lo == 0;
        let element =
            forecaster.kind(self.var, &self.kind).filter(|(_, count)| !self.distinct || *count >= columns.lo);
        let (element, _) = element.or(may_be_empty.then_some((VarBounds::of(Interval::ZERO), 0)))?;
        let items = rows.times(columns).times(element.items);
        let len = if self.rows.is_some() { rows } else { columns };
        forecaster.var_bounds[self.var.0] =
            VarBounds { value: forecaster.sized(self.var, element.value), len, items };
        estimate.add_values(items, i128::MAX);
        Some(())
    }
}
