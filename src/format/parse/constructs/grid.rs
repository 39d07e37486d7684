//! Parses `g: grid n m [.#]`, and the condition `connected(g, [.SG])`.

use super::table;
use crate::format::ast::{Block, Construct, Extent, Grid, TableTraits};
use crate::format::error::Diagnostic;
use crate::format::expr::{Expr, Measure, Op, Purpose};
use crate::format::lex::Cursor;
use crate::format::parse::keywords::Item;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::scope::Declared;
use crate::format::parse::terms::Type;
use crate::format::parse::{counts, names, trait_words};
use crate::format::values::code;
use crate::model::Interval;

pub fn parse(parser: &mut Parser, &Item { name, .. }: &Item) -> Result<Construct> {
    let rows = Extent::up_to(counts::count(parser, Purpose::Size)?);
    let columns = Extent::up_to(counts::count(parser, Purpose::Size)?);
    let start = parser.cursor.here();
    let class = parser.cursor.class()?;
    let (mut characters, mut once) = (class.clone(), Vec::new());
    let mut traits = TableTraits::default();
    while !parser.cursor.is_done() {
        if table::eat_trait(parser, &mut traits, |parser| fixed_character(&mut parser.cursor))? {
            continue;
        }
        if !once.is_empty() || !parser.cursor.eat("once") {
            trait_words::refuse_misspelt(&parser.cursor, &[&["once 'S'"][..], &table::SPELLINGS].concat())?;
            break;
        }
        while once.is_empty() || parser.cursor.at_quote() {
            let start = parser.cursor.here();
            let character = parser.cursor.quoted_char()?;
            if characters.contains(character) {
                return Err(Diagnostic::new(parser.cursor.since(start), "this character is already allowed")
                    .hint("leave a character that occurs once out of the class"));
            }
            characters.add(Interval::point(character));
            once.push(character);
        }
    }
    if traits.symmetric && !once.is_empty() {
        return Err(Diagnostic::new(parser.cursor.since(start), "`once` does not go with `symmetric`")
            .hint("a symmetric grid holds each character off its diagonal twice"));
    }
    let fixed = traits.fixed_value().and_then(Expr::constant);
    if let Some((place, _)) = traits.place().zip(fixed.filter(|fixed| once.contains(fixed))) {
        return Err(Diagnostic::new(
            parser.cursor.since(start),
            format!("a character that occurs once cannot fill the {}", place.name()),
        ));
    }
    if characters.holds(' ') || fixed == Some(code(' ')) {
        return Err(Diagnostic::new(parser.cursor.since(start), "a grid cannot hold spaces")
            .hint("write `repeat n:` with a string under it"));
    }
    let var = parser.declare(name, Declared { is_grid: true, ..Declared::new(Type::Character, 2) })?;
    Ok(Construct::Grid(Grid { var, rows, columns, class, once, characters, traits, connected: Vec::new() }))
}

/// What follows `diagonal` or `border`: a character in quotes, or a digit.
fn fixed_character(cursor: &mut Cursor) -> Result<Expr> {
    match cursor.rest().chars().next() {
        Some(digit @ '0'..='9') if cursor.eat(&digit.to_string()) => Ok(Expr::Const(code(digit))),
        _ => cursor.quoted_char().map(Expr::Const),
    }
}

/// Parses the arguments of `connected`, and gives the condition.
pub fn connected(parser: &mut Parser) -> Result<Expr> {
    let start = parser.cursor.here();
    let name = parser.cursor.name()?;
    let grid = names::look_up(parser, name, parser.cursor.since(start))?;
    let hint = "write `connected(g, [.SG])` for cells of a grid, or `graph n m connected` for a graph";
    if !parser.scope.declared[grid.0].is_grid {
        return Err(Diagnostic::new(parser.cursor.since(start), "this is not a grid").hint(hint));
    }
    parser.cursor.expect(",").map_err(|error| error.hint(hint))?;
    let class = parser.cursor.class_or_char()?;
    Ok(Expr::Binary(
        Op::Equal,
        Box::new([parser.scope.measured(grid, Measure::Regions(class)), Expr::Const(1)]),
    ))
}

/// Tells the grids among `earlier` which of their cells a required condition wants in one region.
pub fn note_regions(parser: &Parser, condition: &Expr, earlier: &mut [Block]) {
    match condition {
        Expr::Binary(Op::And, sides) => sides.iter().for_each(|side| note_regions(parser, side, earlier)),
        Expr::Binary(Op::Equal, sides)
            if let Expr::Measured(var, position) = sides[0]
                && let Measure::Regions(class) = &parser.scope.vars[var.0].usage.measures[position] =>
        {
            for step in earlier.iter_mut().flatten() {
                if let Construct::Grid(grid) = &mut step.construct
                    && grid.var == var
                    && grid.traits.has_plain_inside()
                {
                    grid.connected.push(class.clone());
                }
            }
        }
        _ => {}
    }
}
