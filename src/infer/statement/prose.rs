//! The layout from sentences such as "Each of the next m lines contains two integers u and v".

use super::formula::Parser;
use super::layout::{Field, Label, Part, Shape, Slot, Span};
use super::meaning::{Meaning, Sort};
use super::picture;
use super::promises::spelled;
use super::sentence::{Phrase, Sentence};
use super::term::{Function, Name, Term};
use super::token;
use crate::infer::page::Role;

/// One line, or several that are alike, as the sentences describe it.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub count: Option<Term>,
    pub slots: Vec<Slot>,
    /// The sentence that first spoke of it.
    pub sentence: Option<usize>,
    /// The kinds of query, if it has those in place of slots.
    pub forms: Vec<Vec<Field>>,
    /// The sentence said "each line", but not how many there are.
    pub lacks_count: bool,
    /// It was called "the second line" or the like, so it exists even if nothing is said of what it holds.
    pub is_sure: bool,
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
    // What comes before "the first line" is an introduction.
    let names_line = |phrase: &Phrase| {
        matches!(phrase.meaning, Meaning::Line | Meaning::Lines) && phrase.has_any("line lines")
    };
    let first = sentences.iter().enumerate().filter(|(_, it)| it.role == Role::Input).find_map(|(at, it)| {
        it.phrases
            .iter()
            .find(|phrase| names_line(phrase) && !phrase.terms().first().is_some_and(Term::is_constant))
            .map(|phrase| if phrase.has_any("first") { at } else { 0 })
    });
    for (at, sentence) in
        sentences.iter_mut().enumerate().skip(first.unwrap_or(0)).filter(|(_, it)| it.role == Role::Input)
    {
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
        let limited: Vec<Name> = sentence
            .conditions()
            .filter(|it| it.parts().iter().any(|part| part.is_constant()) || it.parts().len() > 2)
            .flat_map(Term::names)
            .cloned()
            .collect();
        self.make_forms(sentence);
        let is_headless = !sentence.phrases.iter().any(|it| {
            it.meaning.starts_line()
                || matches!(it.meaning, Meaning::Promise | Meaning::If | Meaning::OfKinds)
        });
        // Each phrase that declared values, and the first of them.
        let mut starts: Vec<(usize, usize)> = Vec::new();
        let (mut depth, mut previous, mut is_vague) = (0, Meaning::Pause, false);
        // "k integers follow".
        if sentence.phrases.first().is_some_and(|first| first.exact_count().is_some())
            && sentence.has(Meaning::Then)
        {
            self.mode = Mode::AfterThen;
        }
        for (at, phrase) in sentence.phrases.iter().enumerate() {
            let rest = &sentence.phrases[at + 1..];
            let starts_aside = phrase.has_any("where")
                || (phrase.words.is_empty()
                    && rest
                        .first()
                        .is_some_and(|next| next.has_any("the each") && !next.meaning.starts_line()));
            let names = rest
                .iter()
                .take(2)
                .find(|next| next.meaning == Meaning::Terms)
                .map_or(Vec::new(), |next| next.terms()[0].names());
            let has_new_name = names
                .iter()
                .any(|name| !self.is_declared(name) && limited.iter().any(|it| it.base == name.base));
            // "An edge is given by two integers u and v" names no line, but fills one.
            if phrase.sort().is_some() && has_new_name && depth == 0 && self.unnamed == 0 {
                let is_waiting = self.drafts.last().is_some_and(Draft::is_empty);
                match self.mode {
                    Mode::Outside | Mode::Describing if is_waiting => self.mode = Mode::Declaring,
                    Mode::Outside if is_headless => self.mode = Mode::AfterThen,
                    _ => {}
                }
            }
            let before = self.values();
            match phrase.meaning {
                Meaning::Open => depth += 1,
                Meaning::Close => depth = 0,
                Meaning::Condition => self.name_by_limits(&phrase.terms()[0]),
                _ if depth > 0 => {}
                Meaning::Promise | Meaning::Remark => self.mode = Mode::Outside,
                Meaning::Form => self.form(phrase),
                meaning if meaning.starts_line() => {
                    let is_counted = |it: &Phrase| it.sort().is_some() && it.exact_count().is_some();
                    self.start_line(phrase, rest.iter().any(is_counted));
                }
                // "The next t lines contain the tests" only announces them.
                Meaning::Tests
                    if self.mode != Mode::Outside
                        && self.drafts.last().is_some_and(Draft::is_empty)
                        && self.drafts.len() > 1 =>
                {
                    *self.line() = Draft::default();
                    self.describe();
                }
                Meaning::Then if self.mode == Mode::Outside && at <= 1 => self.mode = Mode::AfterThen,
                _ if self.mode == Mode::Outside => {}
                Meaning::Then | Meaning::Contains | Meaning::Consists if self.mode == Mode::Describing => {
                    if phrase.meaning == Meaning::Then || self.line().is_empty() {
                        self.mode = Mode::Declaring;
                    }
                }
                Meaning::Describes if previous == Meaning::Then && self.line().is_empty() => {}
                Meaning::Describes
                    if phrase.words.is_empty()
                        && self.unnamed > 0
                        && rest.first().is_some_and(|next| next.meaning == Meaning::Terms) => {}
                Meaning::Describes | Meaning::Tests | Meaning::If | Meaning::Permits => self.describe(),
                Meaning::Pause if starts_aside && !self.line().is_empty() => self.describe(),
                Meaning::Prose | Meaning::Is if !self.line().is_empty() => self.describe(),
                Meaning::Terms if previous == Meaning::Length => self.set_length(&phrase.terms()[0]),
                Meaning::Terms if previous == Meaning::Consists && !self.line().is_empty() => {}
                Meaning::Terms => self.terms(phrase.terms(), previous, &limited),
                // "contains the limits on the elements"
                Meaning::Noun(_) if is_vague && phrase.count.is_none() && names.is_empty() => {}
                _ => self.noun(phrase, previous),
            }
            if self.values() > before && (phrase.sort().is_some() || !self.continues(before)) {
                starts.push((at, before));
            }
            is_vague = phrase.meaning == Meaning::Prose
                || (is_vague && phrase.meaning == Meaning::Filler && !phrase.has_any("a an"));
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
        let Some(last) = self.drafts.last_mut() else { return };
        let is_real =
            last.count.as_ref().map_or(last.is_sure, |count| !is_before_test && !count.is_constant());
        match &mut last.slots[..] {
            // Two numbers on each of many lines are a point or an edge.
            [pair]
                if last.count.is_some()
                    && pair.label.name.base.is_empty()
                    && pair.sort != Sort::Characters
                    && pair.shape == Shape::Array(Span::of(Term::Number(2))) =>
            {
                pair.shape = Shape::Single;
                last.slots.extend_from_within(..);
            }
            [] if last.forms.is_empty() && is_real => {
                let label = Label { name: Name::default(), sentence: last.sentence };
                last.slots.push(Slot { label, shape: Shape::RestOfLine, ..Slot::default() });
            }
            [] if last.forms.is_empty() => drop(self.drafts.pop()),
            _ => {}
        }
    }

    /// `is_precise` if the sentence goes on to count what the line holds.
    fn start_line(&mut self, phrase: &Phrase, is_precise: bool) {
        let count = phrase.terms().first().filter(|count| count.constant() != Some(1));
        let is_in_hand = self.mode != Mode::Outside && self.mode != Mode::AfterThen;
        let is_repeated = self.drafts.last().is_some_and(|last| last.count.is_some() || last.lacks_count);
        let repeats_count = count.is_some()
            && self.drafts.last().is_some_and(|last| {
                last.count.as_ref() == count
                    && last.slots.iter().all(|slot| slot.label.name.base.is_empty())
                    && last.forms.is_empty()
                    && (last.is_empty() || !phrase.has_any("next following last"))
            });
        self.mode = Mode::Declaring;
        if (phrase.meaning == Meaning::EachLine && is_repeated) || repeats_count {
            if is_precise && self.line().slots.iter().all(|slot| slot.label.name.base.is_empty()) {
                self.line().slots.clear();
                self.unnamed = 0;
            } else if !self.line().is_empty() {
                self.mode = Mode::Describing;
            }
        } else if !((is_in_hand || phrase.words.first().is_some_and(|word| word == "a"))
            && is_repeated
            && self.line().is_empty()
            && count.is_none()
            && phrase.meaning != Meaning::TestLine)
        {
            self.close_line(phrase.meaning == Meaning::TestLine || phrase.has_any("first"));
            let lacks_count = phrase.meaning == Meaning::EachLine;
            let is_sure = phrase.has_any("line")
                && phrase.has_any("first second third fourth next last only")
                && !is_in_hand;
            self.drafts.push(Draft {
                count: count.cloned(),
                sentence: Some(self.sentence),
                lacks_count,
                is_sure,
                ..Draft::default()
            });
        }
    }

    /// Rewrites "if t = 1, then two integers l and r follow" as the form `1 l r`.
    fn make_forms(&mut self, sentence: &mut Sentence) {
        let Some(line) = self.drafts.last().filter(|line| line.count.is_some() && line.slots.len() <= 1)
        else {
            return;
        };
        let tag = |phrase: &Phrase| match (phrase.meaning, phrase.terms()) {
            (Meaning::If, [Term::Chain(groups, relations)]) if relations == &['='] => spelled(&groups[1][0]),
            (Meaning::If | Meaning::OfKinds, _) => phrase.tags().pop(),
            _ => None,
        };
        let (mut at, mut has_forms) = (0, !line.forms.is_empty());
        while at < sentence.phrases.len() {
            if let Some(tag) = tag(&sentence.phrases[at]) {
                let rest = sentence.phrases[at + 1..]
                    .iter()
                    .take_while(|it| !matches!(it.meaning, Meaning::If | Meaning::Open | Meaning::OfKinds));
                let rest: Vec<&Phrase> = rest.collect();
                let is_counted =
                    |it: &Phrase| matches!(it.sort(), Some(Sort::Number | Sort::Numbers | Sort::Pair));
                let names =
                    rest.windows(2).position(|pair| is_counted(pair[0]) && pair[1].meaning == Meaning::Terms);
                let is_read = rest.iter().any(|it| {
                    matches!(it.meaning, Meaning::Then | Meaning::Contains) || it.meaning.starts_line()
                });
                let terms = names.filter(|_| is_read).map(|noun| (noun + 2, rest[noun + 1].terms().to_vec()));
                if let Some((length, terms)) = terms
                    .or(has_forms.then(|| (0, Vec::new())))
                    .filter(|it| it.0 > 0 || sentence.phrases[at].meaning == Meaning::If)
                {
                    let form = Phrase::new(Meaning::Form, vec![[vec![Term::Text(tag)], terms].concat()]);
                    sentence.phrases.splice(at..=at + length, [form]);
                    has_forms = true;
                }
            }
            at += 1;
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

    fn noun(&mut self, phrase: &Phrase, previous: Meaning) {
        let Some(sort) = phrase.sort().filter(|sort| *sort != Sort::Graph) else { return };
        let (count, sentence) = (phrase.exact_count().cloned(), self.sentence);
        if self.mode == Mode::AfterThen {
            let line = self.line();
            if line.count.is_none()
                || line.slots.len() != 1
                || count
                    .as_ref()
                    .and_then(Term::name)
                    .is_none_or(|count| !line.slots[0].label.name.is_meant_by(count))
            {
                self.close_line(false);
                self.drafts.push(Draft::default());
            }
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
                    || matches!(last.shape, Shape::Array(_))
                    || previous == Meaning::Consists;
            if is_whole
                && (sort == Sort::Characters
                    || (sort == Sort::Sequence && count.is_none())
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
        // `"x y"`
        let unquote = |term: &Term| match term {
            Term::Text(text) if text.contains(' ') => {
                let tokens = token::split(text);
                let mut parser = Parser::new(&tokens, 0);
                std::iter::from_fn(|| parser.atom()).collect()
            }
            _ => vec![term.clone()],
        };
        let parts: Vec<Term> = parts.flat_map(unquote).collect();
        for term in &parts {
            let Some(name) = term.name() else { continue };
            let is_on_line = self.line().slots.iter().any(|slot| slot.label.name.is_meant_by(name));
            let is_new = !self.is_declared(name) && !name.is_counter();
            let is_own_noun = self.drafts.last().and_then(|line| line.slots.last()).is_some_and(|slot| {
                slot.label.sentence == Some(self.sentence) || limited.is_empty() && parts.len() > 1
            });
            let is_direct = self.mode == Mode::Declaring;
            let has_limits =
                limited.iter().any(|other| other.spelling() == name.spelling() || other.base == name.base);
            if is_on_line {
                self.refine(term);
            } else if self.unnamed > 0
                && ((is_new && (has_limits || is_own_noun || (is_direct && previous != Meaning::Prose)))
                    || (is_direct && previous != Meaning::Prose))
            {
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
