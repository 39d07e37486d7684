//! Reads the claims of a statement's sentences, and keeps those that the samples allow.

use super::edit;
use super::edit::fold;
use super::layout::skeleton::NO_LIMIT;
use super::phrases::sentence::Sentence;
use super::rules::names::Table;
use super::rules::{Claim, Context, Force, Rule, Side, clauses, gist, hints, open};
use crate::infer::check;
use crate::infer::outline::{Evidence, Outline, Trait};
use crate::infer::page::Role;

/// Claims past this count are left unread, since each may cost a reading of the samples.
const MOST_CLAIMS: usize = 150;
/// So many unread sentences get a second reading.
const MOST_GISTS: usize = 20;

pub struct Reading {
    pub claims: Vec<Claim>,
    /// The sentences that were not read whole.
    pub unread: Vec<usize>,
}

impl Reading {
    pub fn new(table: &Table, sentences: &[Sentence], is_laid_out: bool) -> Self {
        let mut context = Context::new(table, sentences, is_laid_out);
        let (mut claims, mut of_subtasks, mut unread) = (Vec::new(), Vec::new(), Vec::new());
        for (at, sentence) in sentences.iter().enumerate() {
            let (found, is_whole) = clauses::read(&context, sentence, at);
            if sentence.role == Role::Subtask {
                of_subtasks.extend(found);
                continue;
            }
            unread.extend((!is_whole).then_some(at));
            claims.extend(found);
        }
        claims.extend(widest(of_subtasks, &claims));
        context.claims = claims;
        for at in (0..sentences.len()).filter(|_| is_laid_out) {
            let (found, is_whole) = open::stray_limits(&context, at);
            unread.retain(|&other| other != at || !is_whole);
            context.claims.extend(found);
        }
        for (count, at) in std::mem::take(&mut unread).into_iter().enumerate() {
            let (found, is_whole) =
                if count < MOST_GISTS { gist::read(&context, at) } else { (Vec::new(), false) };
            unread.extend((!is_whole).then_some(at));
            context.claims.extend(found);
        }
        hints::add(&mut context);
        let mut claims = context.claims;
        // A story's "directed" must not let in the reverse edges that the limits rule out.
        let has = |claim: &Claim, wanted| {
            claim.rules.iter().any(|rule| matches!(rule, Rule::Block(_, what) if *what == wanted))
        };
        if claims
            .iter()
            .any(|claim| !claim.is_hint() && has(claim, Trait::Simple) && !has(claim, Trait::Directed))
        {
            claims.retain(|claim| !(claim.is_hint() && has(claim, Trait::Simple)));
        }
        for (at, later) in claims.iter().enumerate().take(MOST_CLAIMS) {
            // A chain such as `k ≤ Σ a_i ≤ 9` gives a loose bound by the way.
            let is_by_the_way = later.end().is_some()
                && claims.iter().any(|it| it.sentence == later.sentence && it.end().is_none());
            let conflicts = claims[..at].iter().any(|earlier| conflict(earlier, later));
            unread.extend((conflicts && !is_by_the_way).then_some(later.sentence));
        }
        // Where the samples show only `0` and `1`, "digits" most often means those two.
        for id in table
            .ids(|entry| entry.characters().eq(['0', '1']) && entry.value.seen.is_some_and(|it| it.1 > 3))
        {
            let classes =
                claims.iter().flat_map(|claim| claim.rules.iter().map(|rule| (rule, claim.sentence)));
            let sizes = classes.filter_map(|(rule, at)| match rule {
                Rule::Class(own, class) if *own == id => Some((class.len(), at)),
                _ => None,
            });
            unread.extend(sizes.min().filter(|(size, _)| *size == 10).map(|(_, at)| at));
        }
        // Other rules build on the bounds, and what is stated outranks what is suggested.
        // Of two stated alphabets, the smaller one says more.
        let letters = |claim: &Claim| {
            claim.rules.iter().find_map(|rule| match rule {
                Rule::Class(_, class) if !claim.is_hint() => Some(class.len()),
                _ => None,
            })
        };
        claims
            .sort_by_key(|claim| (claim.end().is_none(), claim.force, letters(claim).unwrap_or(usize::MAX)));
        unread.extend(
            claims
                .drain(MOST_CLAIMS.min(claims.len())..)
                .filter(|claim| !claim.is_hint())
                .map(|claim| claim.sentence),
        );
        Self { claims, unread }
    }

    /// The outline with every claim that still lets it read the samples and make cases. The others go to `unread`.
    /// There is none if the samples refute most of the limits, which shows the statement to be of another problem.
    pub fn outline(
        &mut self,
        base: &Outline,
        table: &Table,
        sentences: &[Sentence],
        samples: &[&str],
    ) -> Option<Outline> {
        let build = |claims: &[&Claim]| {
            let evidence = |claim: &Claim| match claim.force {
                Force::Guess => NO_LIMIT,
                _ => Evidence::Phrase(sentences[claim.sentence].quote()),
            };
            let rules =
                claims.iter().flat_map(|claim| claim.rules.iter().map(|rule| (rule, evidence(claim))));
            let mut outline = edit::with_rules(base, table, &rules.collect::<Vec<_>>())?;
            fold::fold(&mut outline);
            Some(outline)
        };
        let reads = |outline: &Outline| {
            check::format_of(outline)
                .is_some_and(|format| samples.iter().all(|it| format.read(it.as_bytes()).is_ok()))
        };
        let is_sound = |outline: &Outline| check::sound_format(outline, samples).is_some();
        // A hint that is no bound needs samples to bear it out.
        let is_tried = |claim: &&Claim| {
            !samples.is_empty()
                || !claim.is_hint()
                || !matches!(
                    claim.rules[0],
                    Rule::Permutation(..) | Rule::Trait(_, Trait::Symmetric | Trait::Diagonal(_))
                )
        };
        let tried: Vec<&Claim> = self.claims.iter().filter(is_tried).collect();
        let mut kept = keep(&tried, &|claims| build(claims).as_ref().is_some_and(reads));
        let limits =
            |claims: &[&Claim]| claims.iter().filter(|it| !it.is_hint() && it.end().is_some()).count();
        if 2 * limits(&kept) < limits(&tried) {
            return None;
        }
        let outline = build(&kept).filter(is_sound).or_else(|| {
            let plain = kept.iter().take_while(|claim| claim.end().is_some()).count();
            let plain = if build(&kept[..plain]).as_ref().is_some_and(is_sound) { plain } else { 0 };
            let (bounds, others) = kept.split_at(plain);
            let others =
                keep(others, &|others| build(&[bounds, others].concat()).as_ref().is_some_and(is_sound));
            kept = [bounds, &others].concat();
            build(&kept).filter(is_sound)
        });
        let is_lost = |claim: &&&Claim| !claim.is_hint() && !kept.iter().any(|it| std::ptr::eq(*it, **claim));
        self.unread.extend(tried.iter().filter(is_lost).map(|claim| claim.sentence));
        outline
    }
}

/// Whether the later claim allows what the earlier one rules out, so that one of them is likely of something else.
fn conflict(earlier: &Claim, later: &Claim) -> bool {
    let differ = |one: &Rule, other: &Rule| match (one, other) {
        (Rule::Class(id, one), Rule::Class(own, other)) => {
            id == own && !one.is_subset(other) && !other.is_subset(one)
        }
        (Rule::Bound(id, Side::High, one), Rule::Bound(own, Side::High, other)) => {
            id == own && one.constant().is_some() && one.constant() < other.constant()
        }
        _ => false,
    };
    !earlier.is_hint()
        && !later.is_hint()
        && earlier.sentence != later.sentence
        && earlier.rules.iter().any(|one| later.rules.iter().any(|other| differ(one, other)))
}

/// All the claims if they pass together, and else each that passes with those kept before it.
fn keep<'c>(claims: &[&'c Claim], passes: &dyn Fn(&[&Claim]) -> bool) -> Vec<&'c Claim> {
    let mut kept = Vec::new();
    // Most claims pass, so a run of them is halved only where it fails.
    let mut runs = vec![claims];
    while let Some(run) = runs.pop() {
        if passes(&[&kept, run].concat()) {
            kept.extend(run);
        } else if run.len() > 1 {
            let (earlier, later) = run.split_at(run.len() / 2);
            runs.extend([later, earlier]);
        }
    }
    kept
}

/// Subtasks narrow the problem, so each end that it leaves open is the widest that a subtask has.
fn widest(of_subtasks: Vec<Claim>, stated: &[Claim]) -> Vec<Claim> {
    let width = |claim: &Claim| match &claim.rules[0] {
        Rule::Bound(_, Side::High, limit) => limit.constant().unwrap_or(i128::MAX),
        Rule::Bound(_, Side::Low, limit) => limit.constant().map_or(i128::MAX, i128::saturating_neg),
        _ => 0,
    };
    let is_stated = |end| stated.iter().any(|claim| !claim.is_hint() && claim.end() == Some(end));
    let mut widest: Vec<Claim> = Vec::new();
    for claim in of_subtasks {
        let Some(end) = claim.end() else { continue };
        let has_end = |other: &Claim| other.end() == Some(end);
        match widest.iter_mut().find(|other| has_end(other)) {
            Some(other) if width(other) <= width(&claim) => *other = claim,
            // A lower bound with no upper one often only follows from another value's, as in `1 ≤ a ≤ n`.
            None if !is_stated(end) || !is_stated((end.0, Side::High)) => widest.push(claim),
            _ => {}
        }
    }
    widest
}
