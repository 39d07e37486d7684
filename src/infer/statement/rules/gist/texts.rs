//! Promises about how values are spelt: their characters, lengths and decimals.

use std::collections::BTreeSet;

use super::{Gist, NEGATION};
use crate::infer::outline::{Expr, Trait};
use crate::infer::statement::formula::term::{Function, Term, ValueId};
use crate::infer::statement::formula::token::ORDINALS;
use crate::infer::statement::rules::Rule;
use crate::infer::statement::rules::clauses::characters;
use crate::infer::statement::rules::conditions::all;
use crate::infer::statement::rules::names::Entry;
use crate::infer::statement::rules::nouns::{self, Words};

/// The text and the character of it that these words stand for, as "a wall" may for `#`.
pub(super) fn explained(gist: &mut Gist, words: &Words) -> Option<(ValueId, Term)> {
    gist.table.ids(Entry::is_text).into_iter().find_map(|id| {
        let (cell, explanation) =
            nouns::explained(gist.context.sentences, &gist.table[id].characters().collect(), words)?;
        for (token, is_used) in gist.tokens.iter().zip(&mut gist.used) {
            *is_used |= !nouns::stems([token]).is_disjoint(&explanation);
        }
        Some((id, Term::Text(cell.into())))
    })
}

/// "The first and last characters are `R` and `L`", and "the cells (1, 1) and (n, m) are free".
pub(super) fn cells(gist: &mut Gist) -> Option<()> {
    gist.is_firm()?;
    (!gist.has("least|most|row|column|all|other")).then_some(())?;
    let relation = if gist.takes(NEGATION) { '≠' } else { '=' };
    let mut places: Vec<Option<Term>> = Vec::new();
    let text = gist.sentence().text.to_lowercase();
    for (at, token) in gist.tokens.iter().enumerate() {
        let ordinal = ORDINALS.iter().position(|it| token.is_word(it));
        let ordinal = ordinal.or(token.is_word("starts begins start begin").then_some(0));
        let is_last = token.is_word("last ends end") || (token.is_word("ith") && text.contains("$n$-th"));
        gist.used[at] |= ordinal.is_some() || is_last;
        places.extend(ordinal.map(|at| Some(Term::Number(at as i128 + 1))).or(is_last.then_some(None)));
    }
    let is_of_grid = places.is_empty();
    if is_of_grid {
        places = gist
            .find_all("{ <e> , <e> }")
            .into_iter()
            .map(|it| Some(Term::Call(Function::Tuple, it)))
            .collect();
    }
    (!places.is_empty()).then_some(())?;
    gist.takes("character~|letter~|digit~|cell~|square~|string|equal~|leftmost");
    let mut cells = gist.find_all("<constants>").concat();
    // "Starts with `abc`" and "the first three characters are `abc`" fix several.
    if let ([Some(Term::Number(1))], '=', Some(Term::Text(prefix))) = (&places[..], relation, cells.last())
        && prefix.len() > 1
    {
        cells = prefix.chars().map(|cell| Term::Text(cell.into())).collect();
        places = (1..=cells.len()).map(|at| Some(Term::Number(at as i128))).collect();
    }
    let words = gist.words();
    let id = if cells.is_empty() {
        let (id, cell) = explained(gist, &words)?;
        cells.push(cell);
        gist.is_rough |= gist.table.ids(Entry::is_text).len() > 1;
        id
    } else {
        gist.one_subject(|entry| entry.is_text() && entry.is_many() == is_of_grid)?
    };
    (gist.table[id].is_many() == is_of_grid && (cells.len() == 1 || cells.len() == places.len()))
        .then_some(())?;
    all(places.iter().zip(cells.iter().cycle()).map(|(place, cell)| {
        let cell: char = cell.spelled()?.parse().ok()?;
        let place = place.clone().unwrap_or(Term::call(Function::Len, Term::Value(id)));
        let element = Term::Element(id, Box::new(gist.interpreter.scope.readings(&place).pop()?));
        if place == Term::Number(1) && relation == '=' {
            return gist.interpreter.characters(&element, &[cell].into(), true);
        }
        gist.interpreter.rules.push(Rule::Require(Term::relation(
            element,
            relation,
            Term::Text(cell.into()),
        )));
        Some(())
    }))
}

/// "The outermost cells are `#`".
pub(super) fn border(gist: &mut Gist) -> Option<()> {
    gist.is_firm()?;
    gist.is_rough =
        gist.takes("outermost|border~|boundary|perimeter|edge~ of the (grid|field|board)|last row~ [,] .. and .. last column~").then_some(true)?;
    let (is_denied, words) = (gist.takes(NEGATION), gist.words());
    let quoted = gist
        .find("<text>")
        .and_then(|mut cell| gist.one_subject(|it| it.is_text() && it.is_many()).zip(cell.pop()));
    let (id, cell) = quoted.or_else(|| explained(gist, &words))?;
    let cell: char = cell.spelled()?.parse().ok()?;
    let [cell] = gist.table[id].characters().filter(|&it| (it == cell) != is_denied).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    gist.interpreter.rules.push(Rule::Trait(id, Trait::Border(Expr::Character(cell))));
    Some(())
}

/// "No characters other than `a` and `b`", "each of `0`, …, `9` exactly once", and "the brackets are balanced".
pub(super) fn alphabet(gist: &mut Gist) -> Option<()> {
    gist.is_firm()?;
    if gist.takes("no leading (zeros|zeroes)") {
        let id = gist.one_subject(Entry::is_text)?;
        gist.interpreter.rules.push(Rule::Head(id, None));
        return Some(());
    }
    if gist.has("bracket~|parentheses") && gist.takes("is [a] (regular|balanced|correct)") {
        let id = gist.one_subject(Entry::is_text)?;
        gist.interpreter.rules.push(Rule::Trait(id, Trait::Balanced));
        return Some(());
    }
    let is_once = gist.has("each of <constants> exactly once") && gist.has("…");
    let listed = match is_once {
        true => gist.find("each of <constants> exactly once")?,
        false => {
            gist.takes(NEGATION).then(|| gist.find("(except|[other] [characters] than) <constants>"))??
        }
    };
    gist.takes("characters|occur~|containing|string|of length <e>");
    let class: BTreeSet<char> = characters(&listed)?.into_iter().collect();
    let id = gist.one_subject(Entry::is_text)?;
    gist.interpreter.rules.extend(is_once.then_some(Rule::Trait(id, Trait::Distinct)));
    gist.interpreter.characters(&Term::Value(id), &class, true)
}

/// "s is lexicographically less than t", and "all rows have the same length".
pub(super) fn lengths_and_order(gist: &mut Gist) -> Option<()> {
    gist.is_firm()?;
    if let Some([one, other]) = gist.find("<e> is lexicographically (less|smaller) than <e>").as_deref() {
        return gist.interpreter.require(&Term::relation(one.clone(), '<', other.clone()));
    }
    ((gist.takes("(same|equal) length~") && gist.has("all"))
        || gist.takes("lengths of .. are (equal|the same)"))
    .then_some(())?;
    gist.takes("non empty");
    let id = gist.one_subject(|entry| entry.is_text() && entry.rows.is_some())?;
    gist.interpreter.rules.push(Rule::SameLength(id));
    Some(())
}

/// "All reals are given to exactly 3 decimal places".
pub(super) fn decimals(gist: &mut Gist) -> Option<()> {
    let is_most = gist.takes("@at_most|till");
    let digits = gist.find(
        "[exactly] <e> (decimal (digits|places)|[decimal] (digits|characters) after [the] [decimal] point)",
    )?;
    let most = digits.first()?.constant()?.try_into().ok()?;
    gist.takes("real|specified|written|precision|representable|using");
    let named = gist.named(Entry::is_real);
    let ids = if named.is_empty() { gist.table.ids(Entry::is_real) } else { named };
    let rules = ids.iter().map(|&id| Rule::Decimals(id, if is_most { 0 } else { most }, most));
    gist.interpreter.rules.extend(rules);
    (!ids.is_empty()).then_some(())
}
