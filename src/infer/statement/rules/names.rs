//! The values of an outline as a table, and which of them a name in a sentence means.

use crate::infer::outline::{Block, Count, Domain, Extent, Item, Kind, Outline, Step, Value};
use crate::infer::statement::formula::runs;
use crate::infer::statement::formula::term::{Function, Name, Term, ValueId};
use crate::infer::statement::layout::Label;

/// The place of a step: its index at each depth.
pub type Path = Vec<usize>;

/// A name that could mean more values than this is not followed.
const MOST_READINGS: usize = 64;

pub struct Entry {
    pub label: Label,
    pub value: Value,
    pub path: Path,
    /// What is declared later under this path can use the value.
    scope: Path,
    /// The innermost block around it, unless that is of tests.
    pub rows: Option<(Path, Option<Extent>)>,
    pub outermost: Option<Path>,
    /// The tag of the query that it is part of.
    pub tag: Option<String>,
}

/// One kind of query.
pub struct Query {
    pub tag: String,
    pub line: Path,
    /// The block that repeats the queries.
    pub block: Path,
    pub values: Vec<ValueId>,
}

pub struct Table {
    pub entries: Vec<Entry>,
    pub queries: Vec<Query>,
    pub aliases: Vec<(Name, Term)>,
    /// The names that some formula gives the index 0.
    pub from_zero: Vec<String>,
}

/// The names as one sentence uses them.
pub struct Scope<'s> {
    pub table: &'s Table,
    pub sentence: usize,
    /// The sentence is only about queries with these tags.
    pub tags: Vec<String>,
    /// The names that it uses as subscripts.
    pub counters: Vec<Name>,
}

impl Entry {
    pub fn is_array(&self) -> bool {
        !self.value.extents.is_empty()
    }

    /// Whether it has an index: it is an array, or stands on repeated lines.
    pub fn is_many(&self) -> bool {
        self.is_array() || self.rows.is_some() || matches!(self.value.domain, Domain::Grid { .. })
    }

    pub fn is_text(&self) -> bool {
        self.value.is_text()
    }

    /// The characters that the samples have for it.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        let runs = if let Domain::String(runs) = &self.value.domain { &runs[..] } else { &[] };
        runs.iter().flat_map(|run| run.class.0.iter().copied())
    }

    pub fn is_real(&self) -> bool {
        matches!(self.value.domain, Domain::Real(..))
    }

    /// The indexes of its elements, or else of its lines.
    pub fn extent(&self) -> Option<&Extent> {
        self.value.extents.last().or(self.rows.as_ref().and_then(|rows| rows.1.as_ref()))
    }
}

impl Table {
    /// `labels` go with the values in order. A value without one goes by its own name.
    pub fn new(outline: &Outline, labels: &[Label]) -> Self {
        let mut table =
            Self { entries: Vec::new(), queries: Vec::new(), aliases: Vec::new(), from_zero: Vec::new() };
        for (at, step) in outline.steps.iter().enumerate() {
            table.add(step, vec![at], &[], false);
        }
        table.entries.iter_mut().zip(labels).for_each(|(entry, label)| entry.label = label.clone());
        table
    }

    fn add(&mut self, step: &Step, path: Path, blocks: &[(Path, &Block)], is_alternative: bool) {
        let tag = step
            .items()
            .first()
            .and_then(|item| if let Item::Literal(tag) = item { Some(tag) } else { None });
        let extent =
            |block: &Block| if let Count::Given(extent) = &block.count { Some(extent.clone()) } else { None };
        if let (Some(tag), Some((block, _)), true) = (tag, blocks.last(), is_alternative) {
            let values = (self.entries.len()..).take(step.values().len()).collect();
            self.queries.push(Query { tag: tag.clone(), line: path.clone(), block: block.clone(), values });
        }
        for value in step.items().iter().filter_map(Item::value) {
            self.entries.push(Entry {
                label: Label { name: Name::plain(&value.name), ..Label::default() },
                value: value.clone(),
                path: path.clone(),
                scope: path[..path.len() - usize::from(!is_alternative)].to_vec(),
                rows: blocks
                    .last()
                    .filter(|(_, block)| !block.is_tests)
                    .map(|(path, block)| (path.clone(), extent(block))),
                outermost: blocks.first().map(|(path, _)| path.clone()),
                tag: tag.cloned(),
            });
        }
        let mut blocks = blocks.to_vec();
        if let Kind::Block(block) = &step.kind {
            blocks.push((path.clone(), block));
        }
        for (at, inner) in step.inner().iter().enumerate() {
            self.add(inner, [&path[..], &[at]].concat(), &blocks, matches!(step.kind, Kind::OneOf(_)));
        }
    }

    pub fn ids(&self, wanted: impl Fn(&Entry) -> bool) -> Vec<ValueId> {
        (0..self.entries.len()).filter(|&id| wanted(&self.entries[id])).collect()
    }

    /// The value that says how many elements or lines this one has.
    pub fn count_of(&self, id: ValueId) -> Option<ValueId> {
        let name = *self[id].extent()?.last.names().first()?;
        (0..id).rfind(|&count| self[count].value.name == name)
    }

    /// Whether the latest of the term's values has all the others in sight.
    pub fn is_in_sight(&self, term: &Term) -> bool {
        let values = term.values();
        let latest = values.iter().max().map(|&id| &self.entries[id]);
        // The rows of a grid stay in sight after their block, since they become one value.
        let is_cell = |part: &&Term, id| matches!(part, Term::Element(own, at) if *own == id && matches!(**at, Term::Call(Function::Tuple, _)));
        let is_seen =
            |id: ValueId| latest.is_some_and(|latest| latest.path.starts_with(&self.entries[id].scope));
        values.iter().all(|&id| is_seen(id) || term.all().iter().any(|part| is_cell(part, id)))
    }
}

impl std::ops::Index<ValueId> for Table {
    type Output = Entry;

    fn index(&self, id: ValueId) -> &Entry {
        &self.entries[id]
    }
}

impl<'s> Scope<'s> {
    pub fn new(table: &'s Table, sentence: usize) -> Self {
        Self { table, sentence, tags: Vec::new(), counters: Vec::new() }
    }

    /// Whether the subscript is just part of a value's name, as in `x_s`.
    pub fn is_fixed(&self, name: &Name) -> bool {
        self.table.entries.iter().any(|entry| entry.label.name == *name)
    }

    /// Whether a subscript stands for every position, as `i` does, and not for one, as `n` does.
    pub fn is_generic(&self, index: &Term) -> bool {
        let is_one =
            |it: &Entry| !it.is_many() || (!it.is_array() && it.label.sentence == Some(self.sentence));
        let is_size = |name: &Name| self.table.entries.iter().any(|it| is_one(it) && it.label.name == *name);
        matches!(index, Term::Name(name) if name.is_counter() || (name.index.is_empty() && !is_size(name)))
    }

    /// The values that a name means as a whole, or at every position.
    pub fn values(&self, mention: &Name) -> Vec<ValueId> {
        let mut fixed = mention.clone();
        fixed.index.retain(|index| !self.is_generic(index));
        let is_indexed = fixed.index.len() < mention.index.len();
        let mut ids = self.table.ids(|entry| entry.label.name.spelling() == mention.spelling());
        if ids.is_empty() {
            ids = self.table.ids(|entry| entry.label.name.spelling() == fixed.spelling());
            // `x_i` also means `x_1` and `x_2`.
            if fixed.index.is_empty() && ids.iter().all(|&id| !self.table[id].is_many()) {
                let family =
                    self.table.ids(|it| it.label.name.base == fixed.base && !it.label.name.index.is_empty());
                ids = if family.is_empty() { ids } else { family };
            } else if fixed.index.is_empty() && is_indexed && !ids.iter().any(|&id| self.table[id].is_array())
            {
                // The first row may stand apart from the others.
                let first = Name { base: fixed.base.clone(), index: vec![Term::Number(1)] };
                let apart = self.table.ids(|it| it.label.name == first && !it.is_many());
                if !apart.is_empty() {
                    return [apart, ids].concat();
                }
            }
        }
        let mut prefer = |wanted: &dyn Fn(&Entry) -> bool| {
            if ids.iter().any(|&id| wanted(&self.table[id])) {
                ids.retain(|&id| wanted(&self.table[id]));
            }
        };
        prefer(&|entry| entry.tag.as_ref().is_some_and(|tag| self.tags.contains(tag)));
        prefer(&|entry| entry.label.sentence == Some(self.sentence) && (is_indexed || !entry.is_array()));
        prefer(&|entry| {
            if is_indexed {
                entry.is_array() || entry.tag.is_none() && entry.is_many()
            } else {
                !entry.is_array()
            }
        });
        ids
    }

    /// Every way to read the term's names as values. There is none if a name is unknown.
    pub fn readings(&self, term: &Term) -> Vec<Term> {
        match term {
            Term::Name(name) => self.readings_of_name(name),
            Term::Run(first, _) => self.readings(&runs::generalize(&Term::Name(first.clone()))),
            Term::Value(id) if *id >= self.table.entries.len() => Vec::new(),
            Term::Dots => Vec::new(),
            _ => {
                let mut lists: Vec<Vec<Term>> = vec![Vec::new()];
                for part in term.parts() {
                    let readings = self.readings(part);
                    let longer = |list: &Vec<Term>| {
                        readings
                            .iter()
                            .map(|it| [&list[..], std::slice::from_ref(it)].concat())
                            .collect::<Vec<_>>()
                    };
                    lists = lists.iter().flat_map(longer).take(MOST_READINGS).collect();
                }
                let rebuild = |list: Vec<Term>| {
                    let mut parts = list.into_iter();
                    term.map(&mut |_| parts.next()).map(|term| self.settle_bars(term))
                };
                lists.into_iter().filter_map(rebuild).filter(|term| self.table.is_in_sight(term)).collect()
            }
        }
    }

    fn settle_bars(&self, term: Term) -> Term {
        let Term::Call(Function::Bars, inner) = term else { return term };
        let is_text = matches!(inner[..], [Term::Value(id)] if self.table[id].is_text());
        Term::Call(if is_text { Function::Len } else { Function::Abs }, inner)
    }

    fn readings_of_name(&self, name: &Name) -> Vec<Term> {
        // `a_{i,i}` is only the diagonal.
        let repeats_index = matches!(&name.index[..], [one, other] if one == other && self.is_generic(one));
        let values = self.values(name);
        if self.counters.contains(name)
            && name.is_counter()
            && values.iter().all(|&id| self.table[id].label.sentence != Some(self.sentence))
        {
            return vec![Term::Counter];
        }
        if !values.is_empty() {
            return values.into_iter().filter(|_| !repeats_index).map(Term::Value).collect();
        }
        match &name.index[..] {
            [] if let Some((_, term)) = self.table.aliases.iter().find(|(alias, _)| alias == name) => {
                vec![term.clone()]
            }
            // One cell of a grid or a table.
            [_, _]
                if let [id] = self.values(&Name::plain(&name.base))[..]
                    && !name.index.iter().any(|it| self.is_generic(it)) =>
            {
                let cells = self.readings(&Term::Call(Function::Tuple, name.index.clone()));
                cells.into_iter().map(|cell| Term::Element(id, Box::new(cell))).collect()
            }
            [] if name.is_counter() || self.counters.contains(name) => vec![Term::Counter],
            [index] if let [id] = self.values(&Name::plain(&name.base))[..] => {
                let entry = &self.table[id];
                let has_elements = entry.value.extents.len() == 1 || (entry.is_text() && !entry.is_many());
                let indexes = self.readings(index).into_iter().filter(|_| has_elements);
                let shift = entry.is_text() && self.table.from_zero.contains(&name.base);
                indexes
                    .map(|index| Term::Element(id, Box::new(if shift { index.plus(1) } else { index })))
                    .collect()
            }
            _ => name.as_product().map_or(Vec::new(), |product| self.readings(&product)),
        }
    }
}
