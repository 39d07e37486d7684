//! Picks the fewest cases that fail all the submissions that any case fails.

/// The search for a smaller set than the best so far looks at no more sets than this.
const MOST_STEPS: u32 = 200_000;

/// `fails[case][submission]`. Returns the positions of the chosen cases, and whether no smaller set exists.
/// Of two cases that fail the same submissions, the earlier is preferred.
pub fn least_cover(fails: &[Vec<bool>]) -> (Vec<usize>, bool) {
    let submissions = fails.first().map_or(0, Vec::len);
    let open: Vec<usize> = (0..submissions).filter(|&at| fails.iter().any(|case| case[at])).collect();
    let mut search = Search { fails, best: None, steps: 0 };
    search.extend(&mut Vec::new(), &open);
    let mut chosen = search.best.unwrap_or_default();
    chosen.sort_unstable();
    (chosen, search.steps <= MOST_STEPS)
}

struct Search<'a> {
    fails: &'a [Vec<bool>],
    best: Option<Vec<usize>>,
    steps: u32,
}

impl Search<'_> {
    /// `open` are the submissions that no chosen case fails.
    fn extend(&mut self, chosen: &mut Vec<usize>, open: &[usize]) {
        let fails = self.fails;
        let catching = |submission: usize| (0..fails.len()).filter(move |&case| fails[case][submission]);
        // Every cover holds a case that fails the submission with the fewest such cases, so only those are tried.
        let Some(&hardest) = open.iter().min_by_key(|&&submission| catching(submission).count()) else {
            self.best = Some(chosen.clone());
            return;
        };
        let left_by = |case: usize| open.iter().copied().filter(|&it| !fails[case][it]).collect::<Vec<_>>();
        let mut choices: Vec<_> = catching(hardest).map(|case| (left_by(case), case)).collect();
        choices.sort_by_key(|(left, case)| (left.len(), left.clone(), *case));
        choices.dedup_by(|a, b| a.0 == b.0);
        for (left, case) in choices {
            let least = chosen.len() + 1 + usize::from(!left.is_empty());
            if self.best.as_ref().is_some_and(|best| least >= best.len() || self.steps > MOST_STEPS) {
                return;
            }
            self.steps += 1;
            chosen.push(case);
            self.extend(chosen, &left);
            chosen.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::model::{CaseIndex, Seed};

    #[test]
    fn no_smaller_set_fails_as_many() {
        for index in 0..300 {
            let mut rng = Seed(1).stream(CaseIndex(index));
            let fails: Vec<Vec<bool>> =
                (0..8).map(|_| (0..9).map(|_| rng.random_bool(0.3)).collect()).collect();
            let caught = |set: u32| {
                (0..9).filter(|&at| (0..8).any(|case| set >> case & 1 == 1 && fails[case][at])).count()
            };
            let fewest =
                (0..256).filter(|&set| caught(set) == caught(255)).map(u32::count_ones).min().unwrap();
            let (chosen, is_least) = least_cover(&fails);
            assert_eq!(caught(chosen.iter().map(|case| 1 << case).sum()), caught(255));
            assert_eq!((chosen.len() as u32, is_least), (fewest, true));
        }
    }
}
