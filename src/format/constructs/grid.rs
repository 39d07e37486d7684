//! `g: grid n m [.#]`: rows of characters with no spaces between them.

use rand::prelude::*;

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
}

fn parse(parser: &mut Parser, &Item { name, .. }: &Item) -> syntax::Result<Construct> {
    let rows = Extent::up_to(parser.count(Purpose::Size)?);
    let columns = Extent::up_to(parser.count(Purpose::Size)?);
    let start = parser.here();
    let class = parser.class()?;
    let (mut characters, mut once) = (class.clone(), Vec::new());
    if parser.eat_word("once") {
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
    if characters.holds(' ') {
        return Err(Diagnostic::new(parser.since(start), "a grid cannot hold spaces")
            .hint("write `repeat n:` with a string under it"));
    }
    let var = parser.declare(name, Declared { is_grid: true, ..Declared::new(Type::Character, 2) })?;
    Ok(Construct::Grid(Grid { var, rows, columns, class, once, characters }))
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
        let (list, row_list) = (reader.list_of(&self.rows), reader.list_of(&self.columns));
        let (start, mut table) = (reader.open(), Contents::table(1));
        let mut placed = vec![false; self.once.len()];
        for row in 1..=rows {
            let (mut at, mut text) = (reader.scanner.place(), "");
            if columns > 0 {
                at = reader.scanner.skip_space();
                text = reader.scanner.take_while(|c| !c.is_whitespace());
            }
            let length = text.chars().count();
            reader.count(length)?;
            let codes: Vec<i128> = text.chars().map(code).collect();
            let problem = match codes.iter().find(|&&code| !self.characters.contains(code)) {
                _ if length == 0 && columns > 0 => Some("is missing: the input ends here".into()),
                Some(&outsider) => {
                    let allowed = reader.layout.show_all(&self.characters, Notation::Character);
                    Some(format!("holds `{}`, which is not in {allowed}", character(outsider)))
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
            codes.iter().for_each(|&code| reader.record_symbol(self.var, code, &self.characters));
            reader.close(row_start, Some(row_list.clone()));
            reader.layout.string(&codes);
            table.push_row(&codes);
            reader.end_line()?;
        }
        if let Some(missing) = placed.iter().position(|placed| !placed) {
            return Err(reader.fail(format!("{label} holds no `{}`", character(self.once[missing]))));
        }
        reader.note_length(self.var, &list);
        reader.note_width(self.var, &row_list);
        reader.close(start, Some(list));
        reader.env.store(self.var, table);
        Ok(())
    }
}

impl Generate for Grid {
    fn generate<'f>(&self, generator: &mut Generator<'f>, rest: &'f [Step]) -> generate::Result<()> {
        let ((_, rows), (_, columns)) = (generator.extent(&self.rows)?, generator.extent(&self.columns)?);
        let cells = rows.saturating_mul(columns);
        generator.spend(cells.max(rows))?;
        let Some(plain) = cells.checked_sub(self.once.len()) else {
            return Err(
                generator.stuck(format!("a grid of {cells} cells has no room for all that occurs once"))
            );
        };
        let mut items = self.scatter(generator, plain);
        generator.fit_counts(self.var, &mut items, &self.class, rest);
        for &once in &self.once {
            let anywhere = generator.rng.random_range(0..=items.len());
            items.insert(pick(generator.rng, &[0, items.len(), anywhere, anywhere, anywhere]), once);
        }
        generator.env.store(self.var, generator.layout.grid(&items, rows, columns));
        generator.matching.clear();
        Ok(())
    }
}

impl Grid {
    /// Fills the cells with one character and strews others over it, from sparsely to densely.
    fn scatter(&self, generator: &mut Generator, cells: usize) -> Vec<i128> {
        let (style, letters) = (generator.style(self.var, true), self.class.count());
        if generator.is_uniform || generator.rng.random_bool(0.25) {
            return (0..cells).map(|_| self.class.at(style.letter(generator.rng, letters))).collect();
        }
        let ground = if generator.rng.random_bool(0.6) { 0 } else { generator.rng.random_range(0..letters) };
        let crowding = pick(generator.rng, &[0, 5, 10, 20, 20, 30, 30, 40, 50, 70]);
        let mut draw = || match letters > 1 && generator.rng.random_range(0..100) < crowding {
            true => (ground + generator.rng.random_range(1..letters)) % letters,
            false => ground,
        };
        (0..cells).map(|_| self.class.at(draw())).collect()
    }
}

impl Forecast for Grid {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        let len = forecaster.extent(&self.rows)?;
        let items = len.times(forecaster.extent(&self.columns)?);
        forecaster.var_bounds[self.var.0] = VarBounds { value: self.characters.hull(), len, items };
        estimate.add_values(items, i128::MAX);
        (items.hi >= self.once.len() as i128).then_some(())
    }
}

impl Rewrite for Grid {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        let nodes = rewriter.inside(nodes);
        let ((_, rows), (_, columns)) =
            (rewriter.extent(&self.rows)?, self.columns.resolve(&rewriter.env).ok()?);
        // The characters that occur once come last, and must not be left out of a listing.
        let choose = if self.once.is_empty() { Choices::simple } else { Choices::any };
        let mut cells = Vec::with_capacity(rewriter.reserve(rows.checked_mul(columns)?)?);
        for row in 0..rows {
            let row = rewriter.children(nodes.get(row).copied());
            cells.extend((0..columns).map(|at| {
                self.characters.at(rewriter.position(row.get(at).copied(), self.characters.count(), choose))
            }));
        }
        let ground = self.class.at(0);
        for &once in &self.once {
            let first = cells.iter().position(|&cell| cell == once);
            let place = first.or_else(|| cells.iter().position(|&cell| cell == ground));
            let place = place.or_else(|| cells.iter().position(|&cell| self.class.contains(cell)))?;
            cells.iter_mut().filter(|cell| **cell == once).for_each(|cell| *cell = ground);
            cells[place] = once;
        }
        rewriter.env.store(self.var, rewriter.layout.grid(&cells, rows, columns));
        Some(())
    }
}
