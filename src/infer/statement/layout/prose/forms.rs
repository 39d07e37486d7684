//! The kinds of query, such as `1 i x` and `2 l r`.

use super::{Mode, Reader};
use crate::infer::page::Role;
use crate::infer::statement::formula::term::Term;
use crate::infer::statement::layout::Field;
use crate::infer::statement::layout::picture;
use crate::infer::statement::phrases::meaning::{Meaning, Sort};
use crate::infer::statement::phrases::sentence::{Phrase, Sentence};

impl Reader {
    /// Rewrites "if t = 1, then two integers l and r follow" as the form `1 l r`.
    pub(super) fn make_forms(&mut self, sentence: &mut Sentence) {
        let Some(line) = self.drafts.last().filter(|line| line.count.is_some() && line.slots.len() <= 1)
        else {
            return;
        };
        let tag = |phrase: &Phrase| match (phrase.meaning, phrase.terms()) {
            (Meaning::If, [Term::Chain(groups, relations)]) if relations == &['='] => {
                Vec::from_iter(groups[1][0].spelled())
            }
            (Meaning::If | Meaning::OfKinds, _) => phrase.tags(),
            _ => Vec::new(),
        };
        let (mut at, mut has_forms) = (0, !line.forms.is_empty());
        while at < sentence.phrases.len() {
            if let tags @ [_, ..] = &tag(&sentence.phrases[at])[..] {
                let rest = sentence.phrases[at + 1..]
                    .iter()
                    .take_while(|it| !matches!(it.meaning, Meaning::If | Meaning::OfKinds));
                let rest: Vec<&Phrase> = rest.collect();
                let is_counted =
                    |it: &Phrase| matches!(it.sort(), Some(Sort::Number | Sort::Numbers | Sort::Pair));
                let is_read = rest.iter().any(|it| {
                    matches!(it.meaning, Meaning::Then | Meaning::Contains) || it.meaning.starts_line()
                });
                let terms = rest.iter().position(|it| is_read && is_counted(it)).and_then(|noun| {
                    let is_in_list = |it: &&&Phrase| {
                        it.meaning != Meaning::Prose
                            && it.meaning != Meaning::Open
                            && (it.meaning != Meaning::Describes || it.words.is_empty())
                    };
                    let names = rest[noun + 1..]
                        .iter()
                        .take_while(is_in_list)
                        .position(|it| it.meaning == Meaning::Terms && !it.terms()[0].is_constant())?;
                    Some((noun + names + 2, rest[noun + names + 1].terms().to_vec()))
                });
                if let Some((length, terms)) = terms
                    .or(has_forms.then(|| (0, Vec::new())))
                    .filter(|it| it.0 > 0 || sentence.phrases[at].meaning == Meaning::If)
                {
                    let form = |tag: &String| {
                        Phrase::new(Meaning::Form, vec![[&[Term::Text(tag.clone())], &terms[..]].concat()])
                    };
                    sentence.phrases.splice(at..=at + length, tags.iter().map(form));
                    has_forms = true;
                }
            }
            at += 1;
        }
    }

    pub(super) fn form(&mut self, phrase: &Phrase) {
        let sentence = self.sentence;
        let line = self.line();
        let is_unnamed = line.slots.iter().all(|slot| slot.label.name.base.is_empty());
        if line.count.is_some() && (is_unnamed || line.slots.len() == 1) {
            line.slots.clear();
            add_form(&mut line.forms, phrase.terms(), sentence);
            (self.mode, self.unnamed) = (Mode::Outside, 0);
        }
    }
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
