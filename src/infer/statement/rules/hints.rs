//! Promises that a statement leaves to be understood. Each is kept only if the samples bear it out.

use std::collections::BTreeSet;

use super::conditions::Interpreter;
use super::graphs::{edge_lists, is_one_short};
use super::names::{Entry, Table};
use super::{Claim, Context, Force, Rule, Side, open};
use crate::infer::outline::{Expr, Trait};
use crate::infer::page::Role;
use crate::infer::statement::formula::term::Term;
use crate::infer::statement::phrases::meaning::{GraphTrait, Meaning};
use crate::infer::statement::phrases::sentence::Sentence;

/// Adds to the claims of the context.
pub fn add(context: &mut Context) {
    let (table, sentences) = (context.table, context.sentences);
    context.claims.extend(shapes(context));
    context.claims.extend(polygon(table, sentences));
    context.claims.extend(matrix(table, sentences));
    for id in 0..table.entries.len() {
        let has_words = context.rules().any(|rule| matches!(rule, Rule::Words(own, _) if *own == id));
        let has_class = context.rules().any(|rule| matches!(rule, Rule::Class(own, _) if *own == id));
        if table[id].is_text() {
            // It stands in for a stated alphabet that the samples refute.
            let is_wanted = |it: &Claim| {
                !has_words
                    && (!has_class || matches!(it.rules[0], Rule::Class(..)))
                    && (context.is_laid_out || it.force != Force::Guess)
            };
            let alphabet = open::alphabet(context, id).filter(is_wanted);
            context.claims.extend(alphabet);
        } else if context.is_open(id) && context.limit(id, Side::Low).is_none() {
            context.claims.extend(codes(table, id, sentences));
        }
        if context.is_laid_out && (context.is_open(id) || context.limit(id, Side::High).is_some()) {
            context.claims.extend(open::guessed_ends(context, id));
        }
    }
}

/// Trees and permutations, which a single word anywhere may show.
fn shapes(context: &Context) -> Vec<Claim> {
    let (table, sentences, mut claims) = (context.table, context.sentences, Vec::new());
    let mut suggest = |words: &[&str], find: &dyn Fn(&mut Interpreter) -> Option<()>| {
        let Some(at) = sentences.iter().position(|it| words.iter().any(|word| it.text.contains(word))) else {
            return;
        };
        let mut interpreter = Interpreter::of_sentence(table, &sentences[at], at);
        if find(&mut interpreter).is_some() {
            claims.extend(Claim::each(interpreter.rules, at, Force::Hint));
        }
    };
    // There are n - 1 edges.
    suggest(&["tree", "onnect", "reach", "route", "road"], &|it| {
        it.graph(&[GraphTrait::Tree], false).filter(|()| !matches!(it.rules[..], [Rule::Parents(_)]))
    });
    for (rows, u) in edge_lists(table).into_iter().skip(1) {
        suggest(&["trees", "second tree", "form a tree"], &|it| {
            is_one_short(&table[u]).then(|| it.rules.push(Rule::Block(rows.clone(), Trait::Connected)))
        });
    }
    // Each edge of a tree leads from a parent to its child.
    let is_of_parents = |it: &Sentence| it.role == Role::Input && it.says("parent") && it.says("two pair");
    if sentences.iter().any(is_of_parents) {
        suggest(&["parent"], &|it| it.graph(&[GraphTrait::FromFirst], true));
    }
    for id in table.ids(|entry| entry.is_array() && !entry.is_text()) {
        let reaches_far = |rule: &Rule| matches!(rule, Rule::Bound(own, _, limit) if *own == id && limit.constant() > Some(9));
        if !context.rules().any(reaches_far) {
            let is_open = context.limit(id, Side::High).is_none();
            let words: &[&str] = if is_open { &["permutation", "exactly once"] } else { &["permutation"] };
            suggest(words, &|it| it.permutation(&Term::Value(id), &[]));
        }
    }
    // A tree that the input speaks of must be read or quoted, if its rows start with any vertex.
    let starts_with_vertex = |(_, u): &(_, usize)| {
        is_one_short(&table[*u]) && matches!(context.limit(*u, Side::High), Some(Term::Value(_)))
    };
    let told =
        sentences.iter().position(|it| it.role == Role::Input && it.says("tree") && it.has(Meaning::Lines));
    if let (Some(sentence), Some((rows, _))) = (told, edge_lists(table).into_iter().find(starts_with_vertex))
    {
        claims.push(Claim {
            rules: vec![Rule::Block(rows, Trait::Connected)],
            sentence,
            force: Force::Stated,
        });
    }
    claims
}

/// The first list of points is a polygon, if a sentence about the input says "convex", or gives their direction.
fn polygon(table: &Table, sentences: &[Sentence]) -> Option<Claim> {
    let is_given = |it: &Sentence| it.role != Role::Story || it.says("given");
    let convex =
        sentences.iter().position(|it| it.says("convex") && !it.says("hull non necessarily") && is_given(it));
    let is_listed = |it: &Sentence| it.says("polygon") && it.text.contains("clockwise") && is_given(it);
    let sentence = convex.or_else(|| sentences.iter().position(is_listed))?;
    let says = |words| sentences.iter().any(|it| it.says(words));
    let direction = if says("counter counterclockwise anti anticlockwise") {
        Some(Trait::Counterclockwise)
    } else {
        says("clockwise").then_some(Trait::Clockwise)
    };
    let (rows, _) = edge_lists(table).into_iter().next()?;
    let shape = if convex.is_some() { Trait::Convex } else { Trait::Simple };
    let rules = [shape].into_iter().chain(direction).map(|what| Rule::Block(rows.clone(), what));
    Some(Claim { rules: rules.collect(), sentence, force: Force::Hint })
}

/// A table that relates things to each other may be symmetric, and have one value on its diagonal.
fn matrix(table: &Table, sentences: &[Sentence]) -> Vec<Claim> {
    let is_told = |it: &Sentence| {
        it.role != Role::Story
            && (it.says("symmetric diagonal itself himself versa adjacency") || it.text.contains("i \\neq j"))
    };
    let is_table = |entry: &Entry| entry.rows.is_some() && (entry.is_array() != entry.is_text());
    let (Some(sentence), &[id]) = (sentences.iter().position(is_told), &table.ids(is_table)[..]) else {
        return Vec::new();
    };
    let cells: Vec<Expr> = if table[id].is_text() {
        table[id].characters().take(4).map(Expr::Character).collect()
    } else {
        vec![0.into()]
    };
    let traits = cells.into_iter().map(Trait::Diagonal).chain([Trait::Symmetric]);
    traits.map(|what| Claim { rules: vec![Rule::Trait(id, what)], sentence, force: Force::Guess }).collect()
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
    (codes.len() > 1).then(|| Claim {
        rules: vec![Rule::Among(id, ranges)],
        sentence: first,
        force: Force::Hint,
    })
}
