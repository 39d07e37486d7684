//! What a submission's verdicts come to in each subtask, and whether that is what its label says.

use super::matrix::Row;
use super::{InGroup, Points};
use crate::problem::package::Package;

impl Row<'_> {
    /// In the subtask of this name, or with no name in all. `None` where the package gives no scores.
    pub fn points(&self, package: &Package, group: Option<&str>) -> Option<Points> {
        let scoring = package.scoring.as_ref()?;
        let score = scoring.score(group, &|test| self.verdicts.get(test) == Some(&None))?;
        Some(Points { earned: score.points, most: scoring.score(group, &|_| true)?.points })
    }

    pub fn in_groups(&self, package: &Package) -> Vec<InGroup> {
        let in_group = |name: &String| {
            let mut tests = package.tests_of(name);
            let caught =
                tests.find_map(|test| Some(((*self.verdicts.get(&*test.name)?)?, test.name.clone())));
            InGroup { name: name.clone(), caught, points: self.points(package, Some(name)) }
        };
        package.subtasks.iter().map(in_group).collect()
    }

    /// How its score breaks its label, if it does. The words follow its name.
    pub fn missed_score(&self, package: &Package) -> Option<String> {
        let (scoring, expectation) = (package.scoring.as_ref()?, &self.submission.expectation);
        if expectation.is_partial && self.failure.is_some() {
            let score = scoring.score(None, &|test| self.verdicts.get(test) == Some(&None))?;
            let Points { earned, most } = self.points(package, None)?;
            if !score.is_accepted || earned == most {
                let result = if score.is_accepted {
                    format!("gets the full score of {most}")
                } else {
                    "is rejected".into()
                };
                return Some(format!("is labelled partially accepted, but {result}"));
            }
        }
        expectation.scores.iter().find_map(|(group, range)| {
            let earned = self.points(package, group.as_deref())?.earned;
            let (least, most) = (range.start(), range.end());
            let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
            let place = group.as_ref().map_or(String::new(), |group| format!(" in {group}"));
            let is_within = (least - 1e-6..=most + 1e-6).contains(&earned);
            (!is_within).then(|| format!("is meant to score {wanted}{place}, but scores {earned}"))
        })
    }
}
