//! Drops the promises that an input need not keep.

use super::trial::Trial;
use crate::infer::outline::{Evidence, Item, Kind, Outline, Promise, Step, Trait};

pub fn drop_unneeded(trial: &mut Trial) {
    let mut position = 0;
    while let Some(wider) = without_one(&trial.outline, position) {
        // The promise after one that is dropped takes its position.
        position += usize::from(!trial.loosen(wider));
    }
}

/// The outline without the guessed promise at this position, if it has so many.
fn without_one(outline: &Outline, position: usize) -> Option<Outline> {
    let (mut outline, mut passed) = (outline.clone(), 0);
    let mut is_chosen = || {
        passed += 1;
        passed == position + 1
    };
    outline.each_block(&mut |steps| {
        steps.retain(|step| !(is_guessed_condition(step) && is_chosen()));
        for step in steps {
            if step.promises_mut().is_some_and(|promises| drop_chosen(promises, &mut is_chosen)) {
                step.evidence = Evidence::Widened;
            }
        }
    });
    for value in outline.values_mut() {
        let is_guessed = !value.evidence.is_stated();
        if drop_chosen(&mut value.promises, &mut is_chosen)
            || value.chain.take_if(|_| is_guessed && is_chosen()).is_some()
        {
            value.evidence = Evidence::Widened;
        }
    }
    (passed > position).then_some(outline)
}

/// Says whether one was dropped.
fn drop_chosen(promises: &mut Vec<Promise>, is_chosen: &mut impl FnMut() -> bool) -> bool {
    let chosen =
        promises.iter().rposition(|it| !it.evidence.is_stated() && only_narrows(&it.what) && is_chosen());
    chosen.map(|at| promises.remove(at)).is_some()
}

fn is_guessed_condition(step: &Step) -> bool {
    !step.evidence.is_stated()
        && (matches!(step.kind, Kind::Sum(_)) || matches!(step.items(), [Item::Require(_)]))
}

/// Without one of the others, inputs that were seen might no longer be read: they allow a value, or give edges a direction.
fn only_narrows(what: &Trait) -> bool {
    !matches!(
        what,
        Trait::Once(_)
            | Trait::Diagonal(_)
            | Trait::Border(_)
            | Trait::FromZero
            | Trait::Directed
            | Trait::StronglyConnected
            | Trait::ReachableFrom(_)
    )
}
