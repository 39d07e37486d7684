//! Promises about a whole array: a rearrangement of other values, or the parents of a tree.

use petgraph::unionfind::UnionFind;

use super::study::{Detail, Study};
use crate::infer::outline::{Domain, Range, Root, Trait, Value};
use crate::infer::samples::layout::{Array, Base, Sighting};
use crate::infer::samples::survey::Visible;

fn sorted_texts<'a>(group: &[Sighting<'a>]) -> Vec<&'a str> {
    let mut texts: Vec<_> = group.iter().map(|seen| seen.token.text).collect();
    texts.sort_unstable();
    texts
}

/// `perm of a` or `each 1..n times 2`, if every array is that.
pub fn rearrangement(study: &Study, array: Array, visible: &Visible) -> Option<Value> {
    let trace = study.survey.trace;
    let groups = trace.groups(array.var, array.counter);
    // One value or two may recur by chance.
    let changes =
        groups.iter().map(|group| sorted_texts(group).windows(2).filter(|pair| pair[0] != pair[1]).count());
    (study.detail >= Detail::Order && changes.sum::<usize>() >= study.survey.choose(3, 10)).then_some(())?;
    let is_source = |earlier: &&Array| {
        let sources = trace.groups(earlier.var, earlier.counter);
        sources.len() == groups.len()
            && sources.iter().zip(&groups).all(|(a, b)| sorted_texts(a) == sorted_texts(b))
    };
    if let Some(source) = visible.arrays.iter().find(is_source) {
        return Some(study.value(array.var, Domain::PermutationOf(study.names[source.var].clone()), None));
    }
    let Base::Times(times @ 2.., count) = array.count.base else { return None };
    let is_each = |group: &&[Sighting]| {
        let mut values: Vec<i128> = group.iter().map(Sighting::value).collect();
        values.sort_unstable();
        (0..).zip(values).all(|(at, value)| value == at / times + 1)
    };
    let each = Domain::Each(Box::new(Domain::Integer(Range::new(1, study.name(count)))), times.into());
    (array.count.offset == 0 && study.survey.is_integer(array.var) && groups.iter().all(is_each))
        .then(|| study.value(array.var, each, None))
}

/// `parents` and its root, if every array is the parents of a tree in which some come after their children.
pub fn parents(study: &Study, array: Array) -> Option<Value> {
    let groups = study.survey.trace.groups(array.var, array.counter);
    let values = |group: &&[Sighting]| group.iter().map(Sighting::value).collect();
    let arrays: Vec<Vec<i128>> = groups.iter().map(values).collect();
    let is_omitted = array.count.offset == -1 && matches!(array.count.base, Base::Value(_));
    let is_shown = study.detail >= Detail::Order
        && study.survey.is_integer(array.var)
        && (is_omitted || array.count.offset == 0)
        && arrays.iter().map(Vec::len).sum::<usize>() >= study.survey.choose(6, 50)
        && arrays.iter().any(|array| (1..).zip(array).any(|(at, &parent)| parent > at));
    // With the mark of the root, and the first label.
    let numberings: &[(i128, i128)] =
        if is_omitted { &[(0, 1), (-1, 0)] } else { &[(0, 1), (-1, 1), (-1, 0)] };
    let holds = |&&(mark, first): &&(i128, i128)| {
        arrays.iter().all(|array| {
            let root = is_omitted.then_some(mark);
            is_tree(&root.into_iter().chain(array.iter().copied()).collect::<Vec<_>>(), mark, first)
        })
    };
    let &(mark, first) = numberings.iter().filter(|_| is_shown).find(holds)?;
    let root = if is_omitted { Root::Omitted(first) } else { Root::Marked(mark) };
    Some(study.value(
        array.var,
        Domain::Parents(root),
        (first == 0 && !is_omitted).then_some(Trait::FromZero),
    ))
}

fn is_tree(parents: &[i128], mark: i128, first: i128) -> bool {
    let mut parts = UnionFind::new(parents.len());
    let mut joins = |child: usize, parent: i128| {
        usize::try_from(parent - first).is_ok_and(|parent| parts.try_union(child, parent) == Ok(true))
    };
    parents.iter().filter(|&&parent| parent == mark).count() == 1
        && parents.iter().enumerate().all(|(child, &parent)| parent == mark || joins(child, parent))
}
