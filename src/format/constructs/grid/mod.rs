//! `g: grid n m [.#]`: rows of characters with no spaces between them.

mod generate;
pub mod regions;

use super::array::make_distinct;
use super::table_traits::{self, TableTraits};
use crate::format::domain::character;
use crate::format::prelude::*;

#[derive(Clone, Debug)]
pub struct Grid {
    pub var: VarId,
    pub rows: Extent,
    pub columns: Extent,
    pub class: Domain,
    pub once: Vec<i128>,
    /// The class, then the characters that occur once.
    pub characters: Domain,
    traits: TableTraits,
    /// The classes whose cells a later line requires to form one region.
    connected: Vec<Domain>,
}

fn parse(parser: &mut Parser, &Item { name, .. }: &Item) -> syntax::Result<Construct> {
    let rows = Extent::up_to(parser.count(Purpose::Size)?);
    let columns = Extent::up_to(parser.count(Purpose::Size)?);
    let start = parser.here();
    let class = parser.class()?;
    let (mut characters, mut once) = (class.clone(), Vec::new());
    let mut traits = TableTraits::default();
    while !parser.rest().is_empty() {
        if traits.eat(parser, |parser| parser.fixed_character())? {
            continue;
        }
        if !once.is_empty() || !parser.eat_word("once") {
            parser.refuse_misspelt(&[&["once 'S'"][..], &table_traits::SPELLINGS].concat())?;
            break;
        }
        while once.is_empty() || parser.at_quote() {
            let start = parser.here();
            let character = parser.quoted_char()?;
            if characters.contains(character) {
                return Err(Diagnostic::new(parser.since(start), "this character is already allowed")
                    .hint("leave a character that occurs once out of the class"));
            }
            characters.add(Interval::point(character));
            once.push(character);
        }
    }
    if traits.symmetric && !once.is_empty() {
        return Err(Diagnostic::new(parser.since(start), "`once` does not go with `symmetric`")
            .hint("a symmetric grid holds each character off its diagonal twice"));
    }
    let fixed = traits.fixed_value().and_then(Expr::constant);
    if let Some((place, _)) = traits.place().zip(fixed.filter(|fixed| once.contains(fixed))) {
        return Err(Diagnostic::new(
            parser.since(start),
            format!("a character that occurs once cannot fill the {}", place.name()),
        ));
    }
    if characters.holds(' ') || fixed == Some(code(' ')) {
        return Err(Diagnostic::new(parser.since(start), "a grid cannot hold spaces")
            .hint("write `repeat n:` with a string under it"));
    }
    let var = parser.declare(name, Declared { is_grid: true, ..Declared::new(Type::Character, 2) })?;
    Ok(Construct::Grid(Grid { var, rows, columns, class, once, characters, traits, connected: Vec::new() }))
}

impl Parser<'_> {
    /// What follows `diagonal` or `border`: a character in quotes, or a digit.
    fn fixed_character(&mut self) -> syntax::Result<Expr> {
        match self.rest().chars().next() {
            Some(digit @ '0'..='9') if self.eat(&digit.to_string()) => Ok(Expr::Const(code(digit))),
            _ => self.quoted_char().map(Expr::Const),
        }
    }
}

impl Parse for Grid {
    fn keywords() -> &'static [Keyword] {
        &[Keyword::Item("grid", parse)]
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Lines(self.var)
    }
}

impl Read for Grid {
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        let label = reader.label(self.var);
        let ((_, rows), (_, columns)) = (reader.extent(&self.rows)?, reader.extent(&self.columns)?);
        self.traits.free_cells(rows, columns).map_err(|why| reader.fail(why))?;
        let fixed = self.traits.fixed_value().and_then(Expr::constant);
        let fixed = fixed.map(|fixed| Domain::from(Interval::point(fixed)));
        let is_fixed = |row: usize, column| self.traits.is_fixed((row - 1, column), (rows, columns));
        let allowed = |row: usize, column: usize| {
            fixed.as_ref().filter(|_| is_fixed(row, column)).unwrap_or(&self.characters)
        };
        let (list, row_list) = (reader.list_of(&self.rows), reader.list_of(&self.columns));
        let (start, mut table) = (reader.open(), Contents::table(1));
        let (mut placed, mut row_starts) = (vec![false; self.once.len()], Vec::new());
        for row in 1..=rows {
            let (mut at, mut text) = (reader.scanner.place(), "");
            if columns > 0 {
                at = reader.scanner.skip_space();
                text = reader.scanner.take_while(|c| !c.is_whitespace());
            }
            let length = text.chars().count();
            reader.count(length)?;
            let codes: Vec<i128> = text.chars().map(code).collect();
            let problem = match (0..length).find(|&column| !allowed(row, column).contains(codes[column])) {
                _ if length == 0 && columns > 0 => Some("is missing: the input ends here".into()),
                Some(column) => {
                    let place = self.traits.place().filter(|_| is_fixed(row, column));
                    let place = place.map(|place| format!(" on the {}", place.name())).unwrap_or_default();
                    let allowed = reader.layout.show_all(allowed(row, column), Notation::Character);
                    Some(format!("holds `{}`{place}, which is not in {allowed}", character(codes[column])))
                }
                None if length != columns => {
                    Some(format!("has {length} characters, but must have {columns}"))
                }
                None => codes.iter().find_map(|code| {
                    let once = self.once.iter().position(|once| once == code)?;
                    std::mem::replace(&mut placed[once], true)
                        .then(|| format!("holds a second `{}`", character(*code)))
                }),
            };
            if let Some(problem) = problem {
                return Err(reader.fail_at(at, format!("row {row} of {label} {problem}")));
            }
            let row_start = reader.open();
            (0..)
                .zip(&codes)
                .for_each(|(column, &code)| reader.record_symbol(self.var, code, allowed(row, column)));
            row_starts.push(at);
            reader.close(row_start, Some(row_list.clone()));
            reader.layout.string(&codes);
            table.push_row(&codes);
            reader.end_line()?;
        }
        if let Some(missing) = placed.iter().position(|placed| !placed) {
            return Err(reader.fail(format!("{label} holds no `{}`", character(self.once[missing]))));
        }
        if let Some((cell, problem)) = self.traits.broken(label.name, &table.items, columns) {
            return Err(reader.fail_at(row_starts[cell / columns], problem));
        }
        reader.note_length(self.var, &list);
        reader.note_width(self.var, &row_list);
        reader.close(start, Some(list));
        reader.env.store(self.var, table);
        Ok(())
    }
}

impl Forecast for Grid {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        let len = forecaster.extent(&self.rows)?;
        let columns = forecaster.extent(&self.columns)?;
        let fixed = self.traits.fixed_value().into_iter().map(|value| forecaster.range(value));
        let (value, items) = (fixed.fold(self.characters.hull(), Interval::join), len.times(columns));
        forecaster.var_bounds[self.var.0] = VarBounds { value, len, items };
        estimate.add_values(items, i128::MAX);
        let [height, width] = [len, columns].map(|side| self.traits.inner(to_count(side.hi)));
        (height.saturating_mul(width) >= self.once.len()
            && self.traits.may_hold(len, columns, self.characters.count()))
        .then_some(())
    }
}

impl Rewrite for Grid {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        let nodes = rewriter.inside(nodes);
        let ((_, rows), (_, columns)) =
            (rewriter.extent(&self.rows)?, self.columns.resolve(&rewriter.env).ok()?);
        // The characters that occur once come last, and must not be left out of a listing.
        let choose =
            if self.once.is_empty() && !self.traits.distinct { Choices::simple } else { Choices::any };
        rewriter.reserve(rows.checked_mul(columns)?)?;
        self.traits.free_cells(rows, columns).ok()?;
        let (nodes, letters) =
            (self.traits.free_nodes(rewriter, nodes, (rows, columns)), self.characters.count());
        let mut cells: Vec<i128> =
            nodes.into_iter().map(|node| rewriter.position(node, letters, choose)).collect();
        if self.traits.distinct && !rewriter.is_listing() {
            make_distinct(&mut cells, &Interval::new(0, letters - 1).into())?;
        }
        cells.iter_mut().for_each(|cell| *cell = self.characters.at(*cell));
        let ground = self.class.at(0);
        for &once in &self.once {
            let first = cells.iter().position(|&cell| cell == once);
            let place = first.or_else(|| cells.iter().position(|&cell| cell == ground));
            let place = place.or_else(|| cells.iter().position(|&cell| self.class.contains(cell)))?;
            cells.iter_mut().filter(|cell| **cell == once).for_each(|cell| *cell = ground);
            cells[place] = once;
        }
        for class in self.connected.iter().filter(|_| !rewriter.is_listing()) {
            self.tunnel(&mut cells, self.traits.inner(columns), class);
        }
        let cells = self.traits.spread(cells, (rows, columns), &rewriter.env).ok()?;
        rewriter.env.store(self.var, rewriter.layout.grid(&cells, rows, columns));
        Some(())
    }
}
