//! The layout from sentences such as "Each of the next m lines contains two integers u and v".

use super::layout::{Field, Label, Part, Shape, Slot, Span};
use super::meaning::{Meaning, Sort};
use super::picture;
use super::sentence::{Phrase, Sentence};
use super::term::{Function, Name, Term};
use crate::infer::page::Role;

/// One line, or several that are alike, as the sentences describe it.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub count: Option<Term>,
    pub slots: Vec<Slot>,
    /// The kinds of query, if it has those in place of slots.
    pub forms: Vec<Vec<Field>>,
    /// The sentence said "each line", but not how many there are.
    pub lacks_count: bool,
}

#[derive(Default)]
struct Reader {
    drafts: Vec<Draft>,
    /// The place of the sentence in hand.
    sentence: usize,
    mode: Mode,
    /// How many values of the last noun have no name yet. They are the last slot.
    unnamed: i128,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    /// The sentence has not spoken of a line.
    #[default]
    Outside,
    /// The sentence began with "Then", so a noun starts a line.
    AfterThen,
    /// A noun or a name declares a value.
    Declaring,
    /// Only a name that has limits, or that a noun waits for, declares one.
    Describing,
}

impl Draft {
    pub fn part(&self) -> Part {
        let fields = self.slots.iter().map(|slot| Field::Value(Box::new(slot.clone())));
        let line = if self.forms.is_empty() {
            Part::Line(fields.collect())
        } else {
            Part::OneOf(self.forms.clone())
        };
        match &self.count {
            Some(count) => Part::repeat(Span::of(count.clone()), false, vec![line]),
            None => line,
        }
    }

    fn is_empty(&self) -> bool {
        self.slots.is_empty() && self.forms.is_empty()
    }

    fn values(&self) -> usize {
        self.slots.len() + self.forms.iter().flatten().filter_map(Field::slot).count()
    }
}

/// Reads the sentences of the input section. The phrases that declare values become `Meaning::Declared`.
pub fn drafts(sentences: &mut [Sentence]) -> Vec<Draft> {
    let mut reader = Reader::default();
    let told = forms(sentences, Role::Story);
    for (at, sentence) in sentences.iter_mut().enumerate().filter(|(_, it)| it.role == Role::Input) {
        (reader.sentence, reader.mode) = (at, Mode::Outside);
        reader.read(sentence);
    }
    reader.close_line(false);
    if let Some(last) = reader.drafts.last_mut()
        && told.len() > 1
        && last.count.is_some()
        && last.forms.is_empty()
        && last.slots.iter().all(|slot| slot.label.name.base.is_empty())
    {
        (last.slots, last.forms) = (Vec::new(), told);
    }
    reader.drafts
}

/// The kinds of query that the sentences of this role show.
pub fn forms(sentences: &[Sentence], role: Role) -> Vec<Vec<Field>> {
    let mut forms = Vec::new();
    for (at, sentence) in sentences.iter().enumerate().filter(|(_, sentence)| sentence.role == role) {
        let phrases = sentence.phrases.iter().filter(|phrase| phrase.meaning == Meaning::Form);
        phrases.for_each(|phrase| add_form(&mut forms, phrase.terms(), at));
    }
    forms
}

fn add_form(forms: &mut Vec<Vec<Field>>, terms: &[Term], sentence: usize) {
    let is_known =
        |form: &Vec<Field>| matches!((&form[0], &terms[0]), (Field::Tag(a), Term::Text(b)) if a == b);
    let fields = terms.iter().map(|term| picture::field(term, None)).collect::<Option<Vec<_>>>();
    let Some(mut fields) = fields.filter(|_| !forms.iter().any(is_known)) else { return };
    for field in &mut fields {
        if let Field::Value(slot) = field {
            slot.label.sentence = Some(sentence);
        }
    }
    forms.push(fields);
}

impl Reader {
    fn read(&mut self, sentence: &mut Sentence) {
        let limited: Vec<Name> = sentence.conditions().flat_map(Term::names).cloned().collect();
        // Each phrase that declared values, and the first of them.
        let mut starts: Vec<(usize, usize)> = Vec::new();
        let (mut depth, mut previous) = (0, Meaning::Pause);
        for (at, phrase) in sentence.phrases.iter().enumerate() {
            let before = self.values();
            match phrase.meaning {
                Meaning::Open => depth += 1,
                Meaning::Close => depth = 0,
                Meaning::Condition => self.name_by_limits(&phrase.terms()[0]),
                _ if depth > 0 => {}
                Meaning::Promise | Meaning::Remark => self.mode = Mode::Outside,
                Meaning::Form => self.form(phrase),
                meaning if meaning.starts_line() => self.start_line(phrase),
                Meaning::Then if self.mode == Mode::Outside && at == 0 => self.mode = Mode::AfterThen,
                _ if self.mode == Mode::Outside => {}
                Meaning::Then | Meaning::Contains | Meaning::Consists if self.mode == Mode::Describing => {
                    if phrase.meaning == Meaning::Then || self.line().is_empty() {
                        self.mode = Mode::Declaring;
                    }
                }
                Meaning::Describes
                    if previous == Meaning::Then || phrase.words.is_empty() && self.unnamed > 0 => {}
                Meaning::Describes | Meaning::Tests | Meaning::If | Meaning::Permits => self.describe(),
                Meaning::Prose if !self.line().is_empty() => self.describe(),
                Meaning::Terms if previous == Meaning::Length => self.set_length(&phrase.terms()[0]),
                Meaning::Terms => self.terms(phrase.terms(), previous, &limited),
                _ => self.noun(phrase),
            }
            if self.values() > before && (phrase.sort().is_some() || !self.continues(before)) {
                starts.push((at, before));
            }
            if phrase.meaning != Meaning::Filler {
                previous = phrase.meaning;
            }
        }
        let mut end = self.values();
        for &(at, start) in starts.iter().rev() {
            let declared = Phrase::new(Meaning::Declared, vec![(start..end).map(Term::Value).collect()]);
            sentence.phrases.insert(at, declared);
            end = start.min(end);
        }
    }

    /// Whether the value at this place was split from the noun before it.
    fn continues(&self, id: usize) -> bool {
        let first_on_line = self.values() - self.drafts.last().map_or(0, Draft::values);
        let slot = id.checked_sub(first_on_line).and_then(|at| self.drafts.last()?.slots.get(at));
        slot.is_some_and(|slot| slot.sort != Sort::Unknown)
    }

    fn values(&self) -> usize {
        self.drafts.iter().map(Draft::values).sum()
    }

    fn line(&mut self) -> &mut Draft {
        if self.drafts.is_empty() {
            self.drafts.push(Draft::default());
        }
        self.drafts.last_mut().expect("a line was just added")
    }

    fn describe(&mut self) {
        self.mode = if self.mode == Mode::AfterThen { Mode::Outside } else { Mode::Describing };
    }

    /// Ends the last line. Lines with a count and no contents hold whatever the samples show, unless they only
    /// announce the lines of a test.
    fn close_line(&mut self, is_before_test: bool) {
        self.unnamed = 0;
        let sentence = Some(self.sentence);
        let Some(last) = self.drafts.last_mut().filter(|last| last.is_empty()) else { return };
        match &last.count {
            Some(count) if !is_before_test && !count.is_constant() => {
                let label = Label { name: Name::default(), sentence };
                last.slots.push(Slot { label, shape: Shape::RestOfLine, ..Slot::default() });
            }
            _ => drop(self.drafts.pop()),
        }
    }

    fn start_line(&mut self, phrase: &Phrase) {
        let count = phrase.terms().first().filter(|count| count.constant() != Some(1));
        let is_in_hand = self.mode != Mode::Outside && self.mode != Mode::AfterThen;
        let is_repeated = self.drafts.last().is_some_and(|last| last.count.is_some() || last.lacks_count);
        let repeats_count = count.is_some()
            && self.drafts.last().is_some_and(|last| {
                last.count.as_ref() == count
                    && last.slots.iter().all(|slot| slot.label.name.base.is_empty())
                    && last.forms.is_empty()
                    && (last.is_empty()
                        || !phrase
                            .words
                            .iter()
                            .any(|word| word == "next" || word == "following" || word == "last"))
            });
        self.mode = Mode::Declaring;
        if (phrase.meaning == Meaning::EachLine && is_repeated) || repeats_count {
            if !self.line().is_empty() {
                self.mode = Mode::Describing;
            }
        } else if !(is_in_hand && is_repeated && self.line().is_empty() && count.is_none()) {
            let is_first = phrase.words.iter().any(|word| word == "first");
            self.close_line(phrase.meaning == Meaning::TestLine || is_first);
            let lacks_count = phrase.meaning == Meaning::EachLine;
            self.drafts.push(Draft { count: count.cloned(), lacks_count, ..Draft::default() });
        }
    }

    fn form(&mut self, phrase: &Phrase) {
        let sentence = self.sentence;
        let line = self.line();
        let is_unnamed = line.slots.iter().all(|slot| slot.label.name.base.is_empty());
        if line.count.is_some() && (is_unnamed || line.slots.len() == 1) {
            line.slots.clear();
            add_form(&mut line.forms, phrase.terms(), sentence);
            (self.mode, self.unnamed) = (Mode::Outside, 0);
        }
    }

    fn noun(&mut self, phrase: &Phrase) {
        let Some(sort) = phrase.sort().filter(|sort| *sort != Sort::Graph) else { return };
        let (count, sentence) = (phrase.exact_count().cloned(), self.sentence);
        if self.mode == Mode::AfterThen {
            self.close_line(false);
            self.drafts.push(Draft::default());
            self.mode = Mode::Declaring;
        }
        if self.mode != Mode::Declaring || !self.line().forms.is_empty() {
            return;
        }
        // "a sequence of n integers" and "a string of n letters" are one value.
        if let Some(last) = self.line().slots.last_mut().filter(|last| last.label.sentence == Some(sentence))
        {
            let is_whole =
                matches!(last.sort, Sort::Sequence | Sort::String | Sort::Strings | Sort::Characters)
                    || matches!(last.shape, Shape::Array(_));
            if is_whole
                && (sort == Sort::Characters
                    || last.shape == Shape::RestOfLine
                    || phrase.meaning == Meaning::Permutation)
            {
                if last.sort == Sort::Sequence {
                    last.sort = if sort == Sort::Characters { Sort::String } else { sort };
                }
                if let Some(count) = count.filter(|_| last.shape == Shape::RestOfLine) {
                    last.shape = Shape::Array(Span::of(count));
                } else if last.sort == Sort::String && last.shape == Shape::RestOfLine {
                    last.shape = Shape::Single;
                }
                return;
            }
        }
        let count = if sort == Sort::Pair && count.is_none() { Some(Term::Number(2)) } else { count };
        let shape = match count.clone() {
            Some(count) if count.constant() != Some(1) => Shape::Array(Span::of(count)),
            None if matches!(sort, Sort::Numbers | Sort::Strings | Sort::Sequence | Sort::Characters) => {
                Shape::RestOfLine
            }
            _ => Shape::Single,
        };
        self.unnamed = count.and_then(|count| count.constant()).unwrap_or(1);
        let label = Label { name: Name::default(), sentence: Some(sentence) };
        self.line().slots.push(Slot { label, sort, shape, ..Slot::default() });
    }

    /// "an array of length n".
    fn set_length(&mut self, length: &Term) {
        if let Some(last) = self.line().slots.last_mut().filter(|last| last.shape == Shape::RestOfLine) {
            last.shape = Shape::Array(Span::of(length.clone()));
        }
    }

    fn is_declared(&self, mention: &Name) -> bool {
        let forms = self.drafts.iter().flat_map(|draft| draft.forms.iter().flatten()).filter_map(Field::slot);
        let mut slots = self.drafts.iter().flat_map(|draft| &draft.slots).chain(forms);
        slots.any(|slot| slot.label.name.is_meant_by(mention))
    }

    fn terms(&mut self, terms: &[Term], previous: Meaning, limited: &[Name]) {
        if self.mode == Mode::AfterThen {
            return;
        }
        let follows_noun = matches!(previous, Meaning::Noun(_) | Meaning::Letters(_) | Meaning::Permutation)
            || previous.is_adjective();
        let parts = terms.iter().flat_map(|term| match term {
            Term::Call(Function::Tuple, parts) => parts.iter().collect(),
            _ => vec![term],
        });
        let parts: Vec<&Term> = parts.collect();
        for term in &parts {
            let Some(name) = term.name() else { continue };
            let is_on_line = self.line().slots.iter().any(|slot| slot.label.name.is_meant_by(name));
            let is_new = !self.is_declared(name) && !name.is_counter();
            let is_direct = self.mode == Mode::Declaring;
            let has_limits =
                limited.iter().any(|other| other.spelling() == name.spelling() || other.base == name.base);
            if is_on_line {
                self.refine(term);
            } else if self.unnamed > 0 && (is_new || (is_direct && previous != Meaning::Prose)) {
                self.name_next(term, parts.len());
            } else if self.line().forms.is_empty()
                && ((is_new && (is_direct || has_limits || self.line().is_empty()))
                    || (is_direct && !follows_noun && has_limits && self.line().is_empty()))
            {
                let label = Label { name: Name::default(), sentence: Some(self.sentence) };
                self.line().slots.push(Slot { label, ..Slot::default() });
                self.unnamed = 1;
                self.name_next(term, 1);
            }
        }
    }

    /// A run gives the indexes of an array that has its name already.
    fn refine(&mut self, term: &Term) {
        if let (Term::Run(first, end), Some(last)) = (term, self.line().slots.last_mut())
            && let Some(span) = Span::of_run(first, end).filter(|_| last.shape == Shape::RestOfLine)
        {
            last.shape = Shape::Array(span);
        }
    }

    /// Limits on names that nothing declared give those names to the values that have none.
    fn name_by_limits(&mut self, condition: &Term) {
        for name in condition.names() {
            if self.unnamed > 0 && !self.is_declared(name) && !name.is_counter() {
                self.name_next(&Term::Name(name.clone()), 1);
            }
        }
    }

    /// Names the last slot. If that stands for several values, the rest of them become a new slot.
    fn name_next(&mut self, term: &Term, listed: usize) {
        let (unnamed, is_repeated) = (self.unnamed, self.line().count.is_some() || self.line().lacks_count);
        let (Some(name), Some(mut slot)) = (term.name(), self.line().slots.pop()) else { return };
        let rest = slot.clone();
        let is_generic =
            |part: &Term| part.name().is_some_and(|index| index.is_counter() || index.base == "k");
        let has_own_index =
            name.index.iter().filter(|part| is_generic(part)).count() > usize::from(is_repeated);
        slot.label.name = name.clone();
        slot.label.name.index.retain(|part| !is_generic(part));
        let mut taken = unnamed;
        match (term, &slot.shape) {
            (Term::Run(first, last), _) => {
                slot.label.name.index.clear();
                let span = Span::of_run(first, last);
                let is_own_length =
                    span.as_ref().is_some_and(|span| span.1.names().iter().any(|it| !self.is_declared(it)));
                match span {
                    _ if slot.sort == Sort::String => slot.shape = Shape::Single,
                    Some(span)
                        if !is_own_length
                            && (span.0.constant() != Some(1)
                                || !matches!(slot.shape, Shape::Array(_))
                                || listed > 1) =>
                    {
                        taken = span.1.constant().filter(|_| listed > 1).unwrap_or(unnamed);
                        slot.shape = Shape::Array(span);
                    }
                    _ => {}
                }
            }
            (_, Shape::Array(_))
                if unnamed > 1
                    && (listed > 1 || (!has_own_index && unnamed < 7 && slot.sort != Sort::Characters)) =>
            {
                (slot.shape, taken) = (Shape::Single, 1);
            }
            (_, Shape::RestOfLine) if slot.sort != Sort::Sequence && (listed > 1 || !has_own_index) => {
                slot.shape = Shape::Single
            }
            _ => {}
        }
        self.line().slots.push(slot);
        self.unnamed = (unnamed - taken).max(0);
        if self.unnamed > 0 {
            let count = Term::Number(self.unnamed);
            let shape = if self.unnamed == 1 { Shape::Single } else { Shape::Array(Span::of(count)) };
            self.line().slots.push(Slot { shape, ..rest });
        }
    }
}
