//! Promises that a statement leaves to be understood. Each is kept only if the samples bear it out.

use std::collections::BTreeSet;

use super::conditions::Interpreter;
use super::names::{Scope, Table};
use super::promises::edge_lists;
use super::{Claim, Rule};
use crate::infer::outline::Trait;
use crate::infer::page::Role;
use crate::infer::statement::formula::term::Term;
use crate::infer::statement::formula::token::{self, Kind};
use crate::infer::statement::phrases::meaning::{GraphTrait, Meaning};
use crate::infer::statement::phrases::sentence::{Phrase, Sentence};

pub fn claims(table: &Table, sentences: &[Sentence], stated: &[Claim], is_directed: bool) -> Vec<Claim> {
    let mut claims = Vec::new();
    let mut suggest = |words: &[&str], find: &dyn Fn(&mut Interpreter) -> Option<()>| {
        let Some(sentence) = sentences.iter().position(|it| words.iter().any(|word| it.text.contains(word)))
        else {
            return;
        };
        let scope = Scope::new(table, sentence);
        let mut interpreter = Interpreter { scope, rules: Vec::new(), is_over_tests: false };
        if find(&mut interpreter).is_some() {
            claims.push(Claim { rules: interpreter.rules, sentence, is_hint: true });
        }
    };
    let rules = || stated.iter().flat_map(|claim| &claim.rules);
    // There are n - 1 edges.
    suggest(&["tree", "onnect", "reach", "route", "road"], &|it| {
        it.graph(&[GraphTrait::Tree], false).filter(|()| !matches!(it.rules[..], [Rule::Parents(_)]))
    });
    // Each edge of a tree leads from a parent to its child.
    let is_of_parents = |it: &Sentence| it.role == Role::Input && it.says("parent") && it.says("two pair");
    if sentences.iter().any(is_of_parents) {
        suggest(&["parent"], &|it| it.graph(&[GraphTrait::FromFirst], true));
    }
    for id in table.ids(|entry| entry.is_array() && !entry.is_text()) {
        let reaches_far = |rule: &Rule| matches!(rule, Rule::Bound(own, _, limit) if *own == id && limit.constant() > Some(9));
        if !rules().any(reaches_far) {
            suggest(&["permutation"], &|it| it.permutation(&Term::Value(id), &[]));
        }
    }
    claims.extend(of_graphs(table, sentences, is_directed));
    claims.extend(convex_polygon(table, sentences));
    for id in table.ids(|entry| entry.is_text()) {
        if !rules().any(|rule| matches!(rule, Rule::Class(own, _) | Rule::Words(own, _) if *own == id)) {
            claims.extend(legend(table, id, sentences));
        }
    }
    for id in table.ids(|entry| !entry.is_text()) {
        if !rules().any(|rule| matches!(rule, Rule::Bound(own, ..) | Rule::Among(own, _) if *own == id)) {
            claims.extend(codes(table, id, sentences));
        }
    }
    claims
}

/// Promises about edges come in too many wordings for the table of phrases. One word of each list shows one.
const GRAPH_WORDS: [(&[&str], GraphTrait); 3] = [
    (
        &[EDGES, "pair two between", "twice once most more same", "no not at can't cannot"],
        GraphTrait::NoRepeat,
    ),
    (&[EDGES, "itself", "no not can't cannot"], GraphTrait::NoLoop),
    (
        &["reach reachable reached travel route get go", "any every", "other two", "guaranteed possible can"],
        GraphTrait::Reachable,
    ),
];
const EDGES: &str =
    "edge edges road roads link links passage passages channel channels flight flights bridge bridges";

fn of_graphs(table: &Table, sentences: &[Sentence], is_directed: bool) -> Vec<Claim> {
    let mut claims = Vec::new();
    for (at, sentence) in sentences.iter().enumerate() {
        let is_of_table = |it: &Phrase| matches!(it.meaning, Meaning::Graph(_));
        let is_promise = sentence.role != Role::Story || sentence.has(Meaning::Promise);
        if !is_promise
            || sentence.phrases.iter().any(is_of_table)
            || (sentence.has(Meaning::Permits) && !sentence.has(Meaning::Promise))
            || sentence.has(Meaning::Declared)
        {
            continue;
        }
        for (_, what) in
            GRAPH_WORDS.iter().filter(|(lists, _)| lists.iter().all(|words| sentence.says(words)))
        {
            let mut interpreter =
                Interpreter { scope: Scope::new(table, at), rules: Vec::new(), is_over_tests: false };
            claims.extend(interpreter.graph(&[*what], is_directed).map(|()| Claim {
                rules: interpreter.rules,
                sentence: at,
                is_hint: true,
            }));
        }
    }
    claims
}

/// The first list of points is a convex polygon, if a sentence about the input says "convex".
fn convex_polygon(table: &Table, sentences: &[Sentence]) -> Option<Claim> {
    let sentence = sentences.iter().position(|it| {
        it.says("convex") && !it.says("hull non necessarily") && (it.role != Role::Story || it.says("given"))
    })?;
    let says = |words| sentences.iter().any(|it| it.says(words));
    let direction = if says("counter counterclockwise anti anticlockwise") {
        Some(Trait::Counterclockwise)
    } else {
        says("clockwise").then_some(Trait::Clockwise)
    };
    let (rows, _) = edge_lists(table).into_iter().next()?;
    let rules = [Trait::Convex].into_iter().chain(direction).map(|what| Rule::Block(rows.clone(), what));
    Some(Claim { rules: rules.collect(), sentence, is_hint: true })
}

/// The values of a number with no limits that the text explains one by one, as in "0 is white, and 1 is black".
fn codes(table: &Table, id: usize, sentences: &[Sentence]) -> Option<Claim> {
    let first = table[id].label.sentence?;
    let (_, most) = table[id].value.seen.filter(|&(least, most)| least >= -1 && most <= 3)?;
    let is_of_next_line =
        |sentence: &Sentence| sentence.has(Meaning::Declared) || sentence.role != Role::Input;
    let count = 1 + sentences[first + 1..].iter().take_while(|it| !is_of_next_line(it)).count();
    let phrases = sentences[first..first + count].iter().flat_map(|it| &it.phrases);
    let terms = phrases.flat_map(|phrase| phrase.slots.iter().flatten()).flat_map(|term| match term {
        Term::Chain(groups, relations) if relations == &['='] => groups[1].first(),
        _ => Some(term),
    });
    let codes: BTreeSet<i128> = terms
        .filter_map(|term| term.spelled()?.parse().ok())
        .filter(|code| (-1..=most + 1).contains(code))
        .collect();
    let ranges = codes.iter().map(|&code| (Term::Number(code), Term::Number(code))).collect();
    (codes.len() > 1).then(|| Claim { rules: vec![Rule::Among(id, ranges)], sentence: first, is_hint: true })
}

/// The alphabet of a string whose characters the text explains one by one, as in "`#` is a wall".
fn legend(table: &Table, id: usize, sentences: &[Sentence]) -> Option<Claim> {
    let seen = &table[id].characters().collect::<BTreeSet<_>>();
    let is_alone = table.ids(|entry| entry.is_text()).len() == 1;
    [Role::Input, Role::Story].into_iter().find_map(|role| {
        let (mut quoted, mut first) = (BTreeSet::new(), None);
        for (at, sentence) in sentences.iter().enumerate().filter(|(_, it)| it.role == role) {
            for token in token::split(sentence.text) {
                match token.kind {
                    Kind::Quoted(text) => quoted.insert(text),
                    Kind::Name(text) | Kind::Number(text)
                        if text.parse().is_ok_and(|it| seen.contains(&it)) =>
                    {
                        quoted.insert(text)
                    }
                    _ => continue,
                };
                first.get_or_insert(at);
            }
        }
        let class: BTreeSet<char> = quoted.iter().filter_map(|text| text.parse().ok()).collect();
        let is_made_of_seen = |word: &&String| word.len() > 1 && word.chars().all(|it| seen.contains(&it));
        let words: Vec<String> = quoted.iter().filter(is_made_of_seen).cloned().collect();
        let rule = if class == *seen || (is_alone && role == Role::Input && class.is_superset(seen)) {
            Rule::Class(id, class)
        } else if role == Role::Input && words.len() > 1 {
            Rule::Words(id, words)
        } else {
            return None;
        };
        Some(Claim { rules: vec![rule], sentence: first?, is_hint: true })
    })
}
