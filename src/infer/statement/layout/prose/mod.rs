//! The layout from sentences such as "Each of the next m lines contains two integers u and v".

mod forms;
mod naming;

pub use self::forms::forms;
use super::{Field, Label, Part, Shape, Slot, Span};
use crate::infer::page::Role;
use crate::infer::statement::formula::term::{Name, Term};
use crate::infer::statement::phrases::meaning::{Meaning, Sort};
use crate::infer::statement::phrases::sentence::{Phrase, Sentence};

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

impl Reader {
    fn read(&mut self, sentence: &mut Sentence) {
        let is_limit = |it: &&Term| it.parts().len() > 2 || it.parts().iter().any(|part| part.is_constant());
        let limited: Vec<Name> =
            sentence.conditions().filter(is_limit).flat_map(Term::names).cloned().collect();
        self.make_forms(sentence);
        // "k integers follow".
        if sentence.phrases.first().is_some_and(|first| first.exact_count().is_some())
            && sentence.has(Meaning::Then)
        {
            self.mode = Mode::AfterThen;
        }
        // Each phrase that declared values, and the first of them.
        let mut starts: Vec<(usize, usize)> = Vec::new();
        let mut is_in_brackets = false;
        for (at, phrase) in sentence.phrases.iter().enumerate() {
            let before = self.values();
            match phrase.meaning {
                Meaning::Open | Meaning::Close => is_in_brackets = phrase.meaning == Meaning::Open,
                Meaning::Condition => self.name_by_limits(&phrase.terms()[0]),
                _ if is_in_brackets => {}
                _ => self.phrase(&sentence.phrases, at, &limited),
            }
            if self.values() > before && (phrase.sort().is_some() || !self.continues(before)) {
                starts.push((at, before));
            }
        }
        let mut end = self.values();
        for &(at, start) in starts.iter().rev() {
            let declared = Phrase::new(Meaning::Declared, vec![(start..end).map(Term::Value).collect()]);
            sentence.phrases.insert(at, declared);
            end = start.min(end);
        }
    }

    fn phrase(&mut self, phrases: &[Phrase], at: usize, limited: &[Name]) {
        let (before, phrase, rest) = (&phrases[..at], &phrases[at], &phrases[at + 1..]);
        let fillers = before.iter().rev().take_while(|it| it.meaning == Meaning::Filler);
        let previous =
            at.checked_sub(fillers.clone().count() + 1).map_or(Meaning::Pause, |at| before[at].meaning);
        let is_vague = matches!(previous, Meaning::Prose | Meaning::Pause)
            && !fillers.clone().any(|it| it.has_any("a an"));
        let precedes_article =
            rest.first().is_some_and(|next| next.has_any("the each") && !next.meaning.starts_line());
        let starts_aside = phrase.has_any("where") || (phrase.words.is_empty() && precedes_article);
        self.notice_new_names(phrases, at, previous, limited);
        match phrase.meaning {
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
            Meaning::Then if self.mode == Mode::Outside && before.len() <= 1 => self.mode = Mode::AfterThen,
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
            Meaning::Terms => self.terms(phrase.terms(), previous, limited),
            // "contains the limits on the elements"
            Meaning::Noun(_) if is_vague && phrase.count.is_none() && names_after(rest).is_empty() => {}
            _ => self.noun(phrase, previous),
        }
    }

    /// A new name that has limits is a value, even where no line was spoken of.
    fn notice_new_names(&mut self, phrases: &[Phrase], at: usize, previous: Meaning, limited: &[Name]) {
        let is_new = |name: &&Name| !self.is_declared(name) && limited.iter().any(|it| it.base == name.base);
        let phrase = &phrases[at];
        // An item of a list: "n — the number of towers (1 ≤ n ≤ 9)".
        if at == 0 && phrase.meaning == Meaning::Terms && !self.drafts.is_empty() {
            if phrase.terms()[0].names().iter().any(|name| is_new(name) && !name.is_counter()) {
                self.mode = Mode::Describing;
            }
        } else if phrase.sort().is_some()
            && names_after(&phrases[at + 1..]).iter().any(is_new)
            && (self.unnamed == 0 || previous == Meaning::Pause)
        {
            // "An edge is given by two integers u and v".
            let is_framing = |it: &Phrase| {
                it.meaning.starts_line()
                    || matches!(it.meaning, Meaning::Promise | Meaning::If | Meaning::OfKinds)
            };
            let is_added = previous == Meaning::Pause
                && phrase.count.is_none()
                && phrases[..at].last().is_some_and(|it| it.has_any("a an"));
            self.mode = match self.mode {
                Mode::Outside | Mode::Describing if self.drafts.last().is_some_and(Draft::is_empty) => {
                    Mode::Declaring
                }
                Mode::Describing if is_added => Mode::Declaring,
                Mode::Outside if !phrases.iter().any(is_framing) => Mode::AfterThen,
                mode => mode,
            };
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
                let label = Label { sentence: last.sentence, ..Label::default() };
                last.slots.push(Slot { label, shape: Shape::RestOfLine, ..Slot::default() });
            }
            [] if last.forms.is_empty() => drop(self.drafts.pop()),
            _ => {}
        }
    }

    /// `is_precise` if the sentence goes on to count what the line holds.
    fn start_line(&mut self, phrase: &Phrase, is_precise: bool) {
        // "The second and third lines".
        let listed =
            Some(Term::Number(phrase.tags().len() as i128)).filter(|_| phrase.meaning == Meaning::Lines);
        let count = phrase.terms().first().or(listed.as_ref()).filter(|count| count.constant() != Some(1));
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
}

/// The first names after a noun.
fn names_after(rest: &[Phrase]) -> Vec<&Name> {
    let names = rest.iter().take(2).find(|next| next.meaning == Meaning::Terms);
    names.map_or(Vec::new(), |next| next.terms()[0].names())
}
