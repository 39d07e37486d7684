//! Parses `a[n]` and `a[n][m]`, with their order and their traits.

use super::{member, parents, rearrangement, table};
use crate::format::ast::{Array, Construct, Extent, Kind, Scalar, TableTraits};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::{Expr, Op, Purpose, VarId};
use crate::format::layout::Notation;
use crate::format::lex::is_name_part;
use crate::format::parse::kinds::{self, Bounded};
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::scope::{Declared, Scope};
use crate::format::parse::terms::{Type, apply};
use crate::format::parse::{counts, trait_words};

const SPELLINGS: [&str; 3] = ["sorted", "sorted desc", "distinct"];

type ParseArray = fn(&mut Parser, &str, Extent) -> Result<Construct>;

pub fn parse(parser: &mut Parser, name: &str, kind: Span) -> Result<Construct> {
    let (start, visible) = (parser.cursor.start - name.len(), parser.scope.visible.len());
    let mut extent = bracketed_extent(parser)?;
    let mut rows = None;
    if parser.cursor.touches("[") {
        rows = Some(std::mem::replace(&mut extent, bracketed_extent(parser)?));
    }
    let span = parser.cursor.since(start);
    let next = parser.cursor.peek_name();
    if !next.is_empty() && parser.cursor.after_next().touches("[") {
        return Err(Diagnostic::new(start..parser.cursor.end, "two arrays stand side by side").hint(
            format!(
                "for n lines of pairs, write `repeat n:` with `{name} {next}: ...` under it; \
                 for one array after the other on a line, put a comma between them"
            ),
        ));
    }
    if let Some((rest, parse)) = whole_array(parser, &kind) {
        if rows.is_some() {
            return Err(Diagnostic::new(span, "this kind is for an array, not for a table")
                .hint("write `repeat n:` with an array under it, or `all distinct` after a table's bounds"));
        }
        parser.scope.visible.truncate(visible);
        return parser.within(rest, |parser| parse(parser, name, extent));
    }
    let (mut sorted, mut falls, mut distinct, mut traits) = (false, false, false, TableTraits::default());
    let prefix = declare_prefix(parser, name, &kind, extent.counter.filter(|_| rows.is_none()))?;
    let (bounded, uses) = parser.noting(|parser| {
        parser.within(kind, |parser| {
            distinct = parser.eat_kind_word("perm");
            let bounded = if distinct {
                permutation(parser, &extent, &span)?
            } else {
                member::element_kind_or_member(parser)?
            };
            loop {
                if parser.cursor.eat("sorted") {
                    (sorted, falls) = (true, !parser.cursor.eat("asc") && parser.cursor.eat("desc"));
                } else if parser.cursor.eat("distinct") {
                    distinct = true;
                } else if !table::eat_trait(parser, &mut traits, |parser| {
                    table::fixed_value(parser, bounded.kind.notation())
                })? {
                    break;
                }
            }
            if (sorted || distinct) && ["in", "not"].contains(&parser.cursor.peek_name()) {
                return Err(parser
                    .cursor
                    .expected("nothing more")
                    .hint("`in` and `not in` come first: `b[n]: 1..9 not in a distinct`"));
            }
            trait_words::refuse_misspelt(&parser.cursor, &[&SPELLINGS[..], &table::SPELLINGS].concat())?;
            Ok(bounded)
        })
    })?;
    parser.scope.visible.truncate(visible);
    close_prefix(&mut parser.scope, prefix, &bounded, &span)?;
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
        parser
            .notes
            .warnings
            .push(Diagnostic::new(span.clone(), "these characters are separated by spaces").hint(hint));
    }
    let var = kinds::declare_bounded(parser, name, &bounded, 1 + usize::from(rows.is_some()))?;
    let varies = extent.counter.is_some_and(|counter| uses.contains(&counter)) || prefix.is_some();
    parser.state.extents.insert(var, rows.iter().chain([&extent]).cloned().collect());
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
        table::with_traits(array, traits, span).map(Construct::Table)
    }
}

/// Where a kind describes the array as a whole: the rest of the kind, and the function that parses it.
fn whole_array(parser: &mut Parser, kind: &Span) -> Option<(Span, ParseArray)> {
    let inner = parser.cursor.over(kind.clone());
    let outer = std::mem::replace(&mut parser.cursor, inner);
    let parse: Option<ParseArray> = if parser.eat_kind_word("parents") {
        Some(parents::parse)
    } else if parser.eat_kind_word("each") {
        Some(|parser, name, extent| rearrangement::each(parser, name, Some(extent)))
    } else if parser.eat_kind_word("perm") && parser.cursor.eat("of") {
        Some(|parser, name, extent| rearrangement::of(parser, name, Some(extent)))
    } else {
        None
    };
    Some((std::mem::replace(&mut parser.cursor, outer).span(), parse?))
}

pub fn bracketed_extent(parser: &mut Parser) -> Result<Extent> {
    parser.cursor.expect("[")?;
    let extent = counts::extent(parser, Purpose::Size)?;
    if parser.cursor.sees("..") {
        return Err(parser
            .cursor
            .expected("`]`")
            .hint("give the length, as in `a[n]`, or a counter, as in `a[i in 2..n]`"));
    }
    parser.cursor.expect("]")?;
    Ok(extent)
}

fn permutation(parser: &mut Parser, extent: &Extent, span: &Span) -> Result<Bounded> {
    let base = Expr::Const(counts::base(&mut parser.cursor)?);
    let past_first = apply(Op::Sub, extent.last.clone(), extent.first.clone(), span)?;
    let last = apply(Op::Add, past_first, base.clone(), span)?;
    let kind = Kind::Scalar(Scalar::new(vec![[base, last]], Notation::Integer));
    Ok(Bounded { kind, floor: Vec::new(), ceiling: parser.scope.uses.last().copied().into_iter().collect() })
}

/// Makes an array's own name visible to its bounds, if they use it and it means nothing else.
fn declare_prefix(
    parser: &mut Parser,
    name: &str,
    kind: &Span,
    counter: Option<VarId>,
) -> Result<Option<VarId>> {
    let text = &parser.cursor.source[kind.clone()];
    let is_own =
        |(at, _): (usize, _)| !text[..at].ends_with(is_name_part) && text[at + name.len()..].starts_with('[');
    if counter.is_none()
        || parser.scope.find(name).is_some()
        || text.starts_with(['"', '\'', '['])
        || !text.match_indices(name).any(is_own)
    {
        return Ok(None);
    }
    parser.declare(name, Declared::new(Type::INTEGER, 1)).map(Some)
}

fn close_prefix(scope: &mut Scope, prefix: Option<VarId>, bounded: &Bounded, span: &Span) -> Result<()> {
    let Some(prefix) = prefix else { return Ok(()) };
    // The array itself is to be the first variable of this name.
    scope.vars[prefix.0].name.clear();
    match bounded.kind.notation() {
        Notation::Integer if scope.vars[prefix.0].usage.measures.is_empty() => Ok(()),
        _ => {
            Err(Diagnostic::new(span.clone(), "bounds can use only single whole elements of their own array")
                .hint("say it on the next line instead, as in `require all a[i] >= a[i-1]`"))
        }
    }
}
