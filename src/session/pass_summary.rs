//! Says what a pass is worth: how far the comparison went, what stopped it, and what to try next.

use indicatif::HumanCount;

use crate::format::{Quantity, QuantityKind};
use crate::infer::Basis;
use crate::problem::Plan;
use crate::search::{Ceiling, Counts, Direction, Ladder};
use crate::text::counted;

const STATEMENT_REACHES_FURTHER: &str =
    "With the problem's statement (--statement FILE), the search would reach its real limits.";
const GUESSED_FROM_TESTS: &str = "The format was guessed from the tests. To improve it, edit what `disprove infer PACKAGE` prints, as input.fmt in the package.";

/// What a guess leaves out is the likeliest place for a bug that was missed, so it is shown.
pub fn of_guess(plan: &Plan) -> Vec<String> {
    match plan.generating_guess() {
        None => Vec::new(),
        Some(_) if plan.package.is_some() => vec![GUESSED_FROM_TESTS.into()],
        Some(guess) => {
            let infer = plan.infer_command();
            let heading = match guess.basis {
                Basis::Statement => format!(
                    "The inputs were of this format, as read from the statement. `{infer}` prints it, to edit."
                ),
                _ => format!(
                    "Only inputs of this guessed format were tried. If the statement allows more, edit what `{infer}` prints."
                ),
            };
            let format = guess.text.lines().map(|line| format!("  {line}"));
            let advice = (guess.basis == Basis::Inputs).then(|| STATEMENT_REACHES_FURTHER.into());
            [heading].into_iter().chain(format).chain(advice).collect()
        }
    }
}

pub fn of_upper_bounds(tried: u64, all: u64) -> Option<String> {
    (tried < all).then(|| {
        format!("Tried only {tried} of {} on the upper bounds: the time ran out.", counted(all, "case"))
    })
}

pub fn of_every_input(count: u64, plan: &Plan) -> String {
    let format = if plan.generating_guess().is_some() { "this format allows" } else { "the format allows" };
    let within = if plan.search.set.is_empty() { "" } else { " within --set" };
    format!("Tried every input that {format}{within}: {} in all.", HumanCount(count))
}

pub fn describe(ladders: &[Ladder], quantities: &[Quantity], counts: Counts, plan: &Plan) -> Vec<String> {
    let name =
        |id| quantities.iter().find(|quantity| quantity.id == id).map_or("", |quantity| &quantity.name);
    let sizes: Vec<_> =
        quantities.iter().filter(|it| it.kind == QuantityKind::Size).map(|size| size.name.as_str()).collect();
    let all_sizes = ladders.iter().find(|ladder| ladder.direction == Direction::AllSizes);
    let verb = match plan.reference() {
        Some(_) if !counts.has_dialogues => "Compared",
        _ if counts.has_dialogues || counts.checked_alone > 0 => "Judged",
        _ => "Ran",
    };
    let mut lines = Vec::new();
    for ladder in ladders.iter().filter(|ladder| ladder.reached() > 0) {
        let reached = HumanCount(ladder.reached());
        let extent = match &ladder.direction {
            Direction::AllSizes if sizes.is_empty() => format!("size {reached}"),
            Direction::AllSizes => format!("{} = {reached}", sizes.join(", ")),
            Direction::OneSize(size) if Some(ladder.reached() / 2) > all_sizes.map(Ladder::reached) => {
                format!("{} = {reached} with the other sizes small", name(*size))
            }
            Direction::Values(values) if ladder.ceiling != Some(Ceiling::Bounds) => {
                format!(
                    "about {reached} in {}",
                    values.iter().map(|&value| name(value)).collect::<Vec<_>>().join(" and ")
                )
            }
            Direction::OneSize(_) | Direction::Dense | Direction::Values(_) => continue,
        };
        lines.push(format!("{verb} up to {extent}: {}.", reason(ladder.ceiling, plan)));
    }
    if counts.unanswered > 0 {
        let (cases, slowest) = (counted(counts.unanswered, "case"), counts.slowest.as_secs_f64());
        lines.push(format!("{cases} ran with no answer to compare. The slowest run took {slowest:.2} s."));
    }
    // The checks of a solution against itself say what to try where there is nothing else to judge it.
    if plan.reference().is_none() && plan.interactor.is_none() {
        return lines;
    }
    let is_held_back =
        |ladder: &Ladder| matches!(ladder.ceiling, Some(Ceiling::SlowReference | Ceiling::ReferenceCrash));
    let next = [
        (plan.interactor.is_none() && ladders.iter().any(is_held_back))
            .then_some("a reference that copes with larger inputs"),
        Some("a longer --time"),
        (!plan.building.sanitize).then_some("--sanitize"),
        Some(match plan.interactor {
            Some(_) => "an interactor that adapts its answers",
            None => "reading the statement again, in case both programs misread it",
        }),
    ];
    lines.push(format!(
        "To look further, try {}.",
        next.into_iter().flatten().collect::<Vec<_>>().join(", or ")
    ));
    lines
}

fn reason(ceiling: Option<Ceiling>, plan: &Plan) -> &'static str {
    match ceiling {
        None => "the time ran out",
        Some(Ceiling::Bounds) if plan.search.size.is_some() => {
            "that is as far as --size and the format allow"
        }
        Some(Ceiling::Bounds) => "that is as far as the format allows",
        Some(Ceiling::SlowReference | Ceiling::SlowSolution) if plan.interactor.is_some() => {
            "the dialogue is too slow beyond that to be held often"
        }
        Some(Ceiling::SlowReference) => "the reference is too slow beyond that",
        Some(Ceiling::ReferenceCrash) => "the reference crashes beyond that",
        Some(Ceiling::SlowSolution) => "the solution is too slow beyond that to be run often",
        Some(Ceiling::Unusable) => "nothing larger could be judged",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cases_on_the_upper_bounds_are_mentioned_only_where_some_were_left() {
        assert!(of_upper_bounds(4, 6).unwrap().contains("only 4 of 6 cases"));
        assert_eq!(of_upper_bounds(6, 6), None);
    }
}
